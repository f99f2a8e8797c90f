export type { Attacker, Attacker3D, Attackers, Attackers3D } from './attackers.js';
export type { BatchHits, Hits } from './hits.js';
export { circle, rect, sector } from './shapes.js';
export { space, type Space, type SpaceOptions } from './space.js';
export { TargetIndex, type Targets, type Targets3D } from './target-index.js';
export type { Point3D } from './vectors.js';
export { zoneOf, zoneOf3D, type Pose, type Pose3D, type Target, type Target3D, type Zone } from './zone.js';
