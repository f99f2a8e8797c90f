export type { FlowField, FlowSamples } from './flow-field.js';
export { Grid } from './grid.js';
export type { Link, LinkOptions } from './links.js';
export type { MovementRange } from './movement-range.js';
export type {
  Cells,
  Diagonals,
  FlowFieldOptions,
  MovementRangeOptions,
  MoverOptions,
  PathOptions,
  PathRequest,
} from './options.js';
export type { Path } from './path.js';
export type { RayHit } from './raycast.js';
export type { RowOptions } from './rows.js';
export type { Search, SearchNode, SearchNodes } from './search.js';
