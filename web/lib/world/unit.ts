import {
  checkBoolean,
  checkCoordinate,
  checkInteger,
  checkNumber,
  checkOptions,
} from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { MAX_TEAM } from '../combat/columns.js';
import { writeDirection } from '../combat/vectors.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkPlace } from '../grid/cells.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { readWeapon, writeWeapon, type Weapon } from './weapon.js';

/** A new unit. Its position is in cells, on the grid. */
export interface UnitSettings extends Point {
  /** The size of its body. With the default, 0, it is a point that nothing bumps into. */
  radius?: number;
  /** From 0 to 31. A unit with none is a foe to all. */
  team?: number | null;
  /** Of any length but zero. Defaults to `{ x: 1, y: 0 }`. */
  forward?: Point;
  /** Cells a second on ground of cost 1. With the default, 0, it is never moved and may stand on a wall. */
  speed?: number;
  /** Defaults to `Infinity`. */
  health?: number;
  /** Whether it ignores walls, costs and ground units. */
  flying?: boolean;
  weapon?: Weapon | null;
}

/** What a unit is doing. `'waiting'` is for a route, and `'holding'` is standing with a target in range. */
export type Activity = 'idle' | 'waiting' | 'moving' | 'holding' | 'blocked' | 'arrived';

/** The names of the numbers in `UnitArrays.activity`. */
export const ACTIVITIES: readonly Activity[] = Object.freeze([
  'idle',
  'waiting',
  'moving',
  'holding',
  'blocked',
  'arrived',
]);

/** A copy of one unit's state. */
export interface Unit extends Point {
  id: number;
  radius: number;
  team: number | undefined;
  forward: Point;
  speed: number;
  health: number;
  flying: boolean;
  weapon: Weapon | undefined;
  /** The id of the unit that its weapon has picked. */
  target: number | undefined;
  activity: Activity;
  /** The cost of the rest of its order: a guess while it waits for a route, `Infinity` with no order or no route. */
  wayLeft: number;
}

const SETTINGS = ['x', 'y', 'radius', 'team', 'forward', 'speed', 'health', 'flying', 'weapon'];
// These are let through, so that what `get` returns, and a 3D point, can be passed back in.
const KNOWN = [...SETTINGS, 'z', 'id', 'target', 'activity', 'wayLeft'];

// The words of UnitRecord in cpp/bindings/world.cpp.
const X = 2;
const Y = 3;
const FORWARD = 4;
const RADIUS = 6;
const SPEED = 7;
const TEAM_BIT = 8;
const FLAGS = 9;
const WEAPON = 10;
const TARGET = 28;
const ACTIVITY = 29;
const WAY_LEFT = 30;
const RECORD_WORDS = 32;

/** The address of a record that holds the defaults. */
export function stageUnit(): number {
  const address = stage(RECORD_WORDS * 4);
  const { f32, f64 } = heap();
  f32.fill(0, address >> 2, (address >> 2) + RECORD_WORDS);
  f64[address >> 3] = Infinity;
  f32[(address >> 2) + FORWARD] = 1;
  return address;
}

/** Writes the settings that are given over a record. A new unit must have a position. */
export function writeUnit(
  address: number,
  name: string,
  unit: Partial<UnitSettings>,
  grid: SharedGrid,
  isNew: boolean,
): void {
  // As in checkOptions, a getter of the caller's class is no setting. The first test spares most calls the copy.
  if ((unit as { properties?: unknown })?.properties && 'properties' in { ...unit }) {
    const message = `${name} has no setting "properties". For a level's entity, pass unitOf(entity).`;
    throw new GridstrikeError('invalid-argument', message);
  }
  const { x, y, radius, team, forward, speed, health, flying, weapon } = checkOptions(name, unit, KNOWN);
  const { u8, u32, f32, f64 } = heap();
  const at = address >> 2;
  if (isNew || x !== undefined) f32[at + X] = onGrid(`${name}.x`, x, grid.width);
  if (isNew || y !== undefined) f32[at + Y] = onGrid(`${name}.y`, y, grid.height);
  if (forward !== undefined) writeDirection(f32, at + FORWARD, `${name}.forward`, forward);
  if (radius !== undefined) f32[at + RADIUS] = checkCoordinate(`${name}.radius`, radius, 0);
  if (speed !== undefined) f32[at + SPEED] = checkCoordinate(`${name}.speed`, speed, 0);
  if (health !== undefined) f64[at / 2] = checkNumber(`${name}.health`, health, 0, Infinity);
  if (team !== undefined)
    u32[at + TEAM_BIT] = team === null ? 0 : 1 << checkInteger(`${name}.team`, team, 0, MAX_TEAM);
  if (flying !== undefined) u8[(at + FLAGS) * 4] = +checkBoolean(`${name}.flying`, flying);
  if (weapon === undefined) return;
  u8[(at + FLAGS) * 4 + 1] = +(weapon !== null);
  if (weapon !== null) writeWeapon(heap(), at + WEAPON, weapon);
}

export function onGrid(name: string, value: unknown, side: number): number {
  checkPlace(name, value, side);
  return value as number;
}

export function readUnit(address: number, id: number): Unit {
  const { u8, u32, f32, f64 } = heap();
  const at = address >> 2;
  return {
    id,
    x: f32[at + X],
    y: f32[at + Y],
    radius: f32[at + RADIUS],
    team: u32[at + TEAM_BIT] === 0 ? undefined : 31 - Math.clz32(u32[at + TEAM_BIT]),
    forward: { x: f32[at + FORWARD], y: f32[at + FORWARD + 1] },
    speed: f32[at + SPEED],
    health: f64[at / 2],
    flying: u8[(at + FLAGS) * 4] === 1,
    weapon: u8[(at + FLAGS) * 4 + 1] === 1 ? readWeapon(heap(), at + WEAPON) : undefined,
    target: u32[at + TARGET] || undefined,
    activity: ACTIVITIES[u32[at + ACTIVITY]],
    wayLeft: f32[at + WAY_LEFT],
  };
}
