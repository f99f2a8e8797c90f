// The grid without the world. The build binds these modules to a smaller engine: see secondEngine in toolchain/plugins.js.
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
export { circle, rect, sector } from '../lib/combat/shapes.js';
export { space, type Space, type SpaceOptions } from '../lib/combat/space.js';
export type { Pose } from '../lib/combat/zone.js';
export { init } from '../lib/engine/init.js';
export { memoryUsage, type MemoryUsage } from '../lib/engine/usage.js';
export * from '../lib/grid/index.js';
