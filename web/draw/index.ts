export {
  drawBlocking,
  drawCoverage,
  drawFitting,
  drawUnreachable,
  type CoverageView,
  type CoverageViewOptions,
  type MaskView,
} from './analysis.js';
export type { FilterOptions } from './bodies.js';
export { drawCells, drawFieldOfView, type CellsOptions, type CellsView } from './cells.js';
export { drawEdges, type EdgeSource } from './edges.js';
export { drawFlowField, type FlowView } from './flow.js';
export { drawFog } from './fog.js';
export type { Context, DrawOptions, Size } from './frame.js';
export { drawGrid, type CostMap, type GridViewOptions } from './grid.js';
export { drawHealth, type HealthOptions, type HealthView } from './health.js';
export type { ScaleOptions } from './heat.js';
export { legendOf, type Legend, type LegendName } from './legend.js';
export { drawMarker, type MarkerKind, type MarkerOptions } from './marker.js';
export { drawPath, type LineOptions } from './path.js';
export { drawProjectiles, type ProjectilesOptions, type ProjectilesView } from './projectiles.js';
export { drawSearch, type SearchCells, type SearchView } from './search.js';
export { drawShape, type ShapeOptions, type ShapeState } from './shape.js';
export type { SightSource } from './sight.js';
export type { TerrainSource } from './terrain.js';
export { darkTheme, lightTheme, type Theme } from './theme.js';
export { drawUnits, type UnitsView } from './units.js';
