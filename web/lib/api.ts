// Everything public but `init`, which is all that differs between `gridstrike` and `gridstrike/slim`.
export { BLOCKED } from '../common/constants.js';
export { GridstrikeError, type ErrorCode } from '../common/error.js';
export type {
  CircleShape,
  Edge,
  EdgeOptions,
  Point,
  RectShape,
  SectorShape,
  Shape,
  TerrainMap,
  Topology,
} from '../common/types.js';
export { memoryUsage, type MemoryUsage } from './engine/usage.js';
export * from './analysis/index.js';
export * from './combat/index.js';
export * from './grid/index.js';
export * from './world/index.js';
