export { BLOCKED } from '../common/constants.js';
export { GridstrikeError, type ErrorCode } from '../common/error.js';
export type { CircleShape, Point, RectShape, SectorShape, Shape } from '../common/types.js';
export { createLevel } from './create.js';
export { roleOf, type Role } from './entities/roles.js';
export { unitOf, type EntityUnit } from './entities/unit.js';
export type * from './level.js';
export { readLevel } from './read.js';
export { writeLevel } from './write.js';
