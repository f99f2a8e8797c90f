export type { CellList } from './cell-list.js';
export type { Area } from './cells.js';
export type { FlowField, FlowSamples } from './flow-field.js';
export type { GridLevel } from './from-level.js';
export { Grid } from './grid.js';
export type { MoverSettings } from './legend.js';
export type { Link, LinkOptions } from './links.js';
export type { MovementRange } from './movement-range.js';
export type {
  Cells,
  Diagonals,
  FlowFieldOptions,
  GridOptions,
  MovementRangeOptions,
  MoverOptions,
  PathOptions,
  PathRequest,
  PrepareOptions,
  StepOptions,
} from './options.js';
export type { Path } from './path.js';
export type { RayHit } from './raycast.js';
export type { Route, RouteOptions } from './route.js';
export type { RowOptions } from './rows.js';
export type { Search, SearchNode, SearchNodes } from './search.js';
