export { EVENT_TYPES, type EventArrays, type EventType, type WorldEvent } from './events.js';
export type { Frame } from './frame.js';
export type {
  AttackMoveOptions,
  FollowOptions,
  GuardOptions,
  MoveOptions,
  OrderOptions,
  UnitIds,
} from './orders.js';
export type { Poses } from './poses.js';
export type { SelectOptions } from './select.js';
export type { ProjectileArrays, UnitArrays } from './state.js';
export { ACTIVITIES, type Activity, type Footprint, type Unit, type UnitSettings } from './unit.js';
export type { Priority, Weapon } from './weapon.js';
export { World, type WorldOptions } from './world.js';
