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
export { createLevel } from './create.js';
export { roleOf, type Role } from './entities/roles.js';
export { unitOf, type EntityUnit } from './entities/unit.js';
export type * from './level.js';
export { listLevels, readLevel, readScenarios } from './read.js';
export type { Scenario } from './tables/moving-ai.js';
export { spaceOf } from './space.js';
export { writeLevel } from './write.js';
