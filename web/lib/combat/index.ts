export type { Attacker, Attackers } from './attackers.js';
export type { BatchHits, Hits } from './hits.js';
export { circle, rect, sector } from './shapes.js';
export { space, type Space, type SpaceOptions } from './space.js';
export { TargetIndex, type Targets } from './target-index.js';
export type { Point3D } from './vectors.js';
export { zoneOf, zoneOf3D, type Pose, type Pose3D, type Target, type Zone } from './zone.js';
