import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkCoordinate,
  checkInteger,
  checkNumber,
  checkOptions,
  reject,
} from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { MAX_TEAM } from '../combat/columns.js';
import { checkDirection, writePoint } from '../combat/vectors.js';
import { engine, heap } from '../engine/module.js';
import { pointAt } from '../engine/results.js';
import { stage } from '../engine/staging.js';
import { checkPlace } from '../grid/cells.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { checkGroup, readGroup, UNIT_OPTIONS, writeOptions, type CheckedOptions } from './options.js';
import { checkWeapon, readWeapon, writeWeapon, type Weapon, type WeaponSpec } from './weapon.js';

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
  /** Who gives way to whom. Defaults to the body's area, and `null` goes back to that. */
  mass?: number | null;
  /** Cells a second². By default, and with `null`, it needs none. */
  acceleration?: number | null;
  /** Defaults to `Infinity`. */
  health?: number;
  /** A name given to the grid's `defineMover`. By default, and with `null`, it ignores terrain and heights. */
  mover?: string | null;
  /** Whether it ignores walls, edges, costs and ground units. */
  flying?: boolean;
  weapon?: Weapon | null;
  /** It makes a building of so many whole cells, which are walls while it stands. It cannot have speed or fly. */
  footprint?: Footprint | null;
  /** The most that healing gives it. By default, and with `null`, the health that it was added with. */
  maxHealth?: number | null;
  /** From 0, the default, to 31, for a weapon's `damageAgainst`. */
  category?: number | null;
  /** The game's own number, from 0 to 2³² − 1, which its `hit` and `death` events carry. */
  tag?: number | null;
  /** How far it lifts its team's fog, up to 64. */
  visionRadius?: number | null;
}

/** The cells of a building, from `floor(x - width / 2 + 0.5)`, and likewise for y. */
export interface Footprint {
  width: number;
  height: number;
}

/** What a unit is doing. `'waiting'` is for a route or for room, and `'holding'` is standing with a target in range. */
export type Activity = 'idle' | 'waiting' | 'moving' | 'holding' | 'blocked' | 'arrived';

/** The names of the numbers in `UnitArrays.activity`. */
export const ACTIVITIES: readonly Activity[] = Object.freeze(L.Activity_NAMES);

/** A copy of one unit's state. */
export interface Unit extends Point {
  id: number;
  radius: number;
  team: number | undefined;
  forward: Point;
  speed: number;
  /** Only if one was given. */
  mass?: number;
  /** Only if one was given. */
  acceleration?: number;
  /** Only if one was given. */
  mover?: string;
  /** Only if one was given. */
  footprint?: Footprint;
  /** Only if one was given. */
  maxHealth?: number;
  /** Only if one was given. */
  category?: number;
  /** Only if one was given. */
  tag?: number;
  /** Only if one was given. */
  visionRadius?: number;
  /** Only if it is armed: whether `maxTracked` left a target out in the last tick. */
  saturated?: boolean;
  /** Cells a second, as moved in the last tick. */
  velocity: Point;
  health: number;
  flying: boolean;
  weapon: Weapon | undefined;
  /** The id of the unit that its weapon has picked. */
  target: number | undefined;
  activity: Activity;
  /** The cost of the rest of its order: a guess while it waits for a route, `Infinity` with no order or no route. */
  wayLeft: number;
}

const SETTINGS = [
  'x',
  'y',
  'radius',
  'team',
  'forward',
  'speed',
  'mass',
  'acceleration',
  'health',
  'mover',
  'flying',
  'weapon',
  ...Object.keys(UNIT_OPTIONS.fields),
];
// These are let through, so that what `get` returns, and a 3D point, can be passed back in.
const KNOWN = [...SETTINGS, 'z', 'id', 'target', 'activity', 'wayLeft', 'velocity', 'saturated'];

/** Checked settings, with no getter left. Those that were not given are undefined. */
export type CheckedUnit = Partial<Omit<UnitSettings, 'weapon' | 'mover'>> & {
  mover?: number;
  weapon?: WeaponSpec | null;
  options: CheckedOptions;
};

/** The address of room for a UnitRecord. */
export const stageUnit = (): number => stage(L.UnitRecord_WORDS * 4);

export function stageDefaultUnit(): number {
  const address = stageUnit();
  engine().writeDefaultUnit(address);
  return address;
}

/** A size above 0, which is how the engine knows that none was given. */
function checkOptional(name: string, value: number | null | undefined): number | null | undefined {
  if (value === undefined || value === null) return value;
  if (typeof value !== 'number' || !(Math.fround(value) > 0))
    reject(name, value, 'a number above 0, or null');
  return checkCoordinate(name, value, 0);
}

/** A new unit must have a position. */
export function checkUnit(
  name: string,
  unit: Partial<UnitSettings>,
  grid: SharedGrid,
  isNew: boolean,
): CheckedUnit {
  // As in checkOptions, a getter of the caller's class is no setting. The first test spares most calls the copy.
  if ((unit as { properties?: unknown })?.properties && 'properties' in { ...unit }) {
    const message = `${name} has no setting "properties". For a level's entity, pass unitOf(entity).`;
    throw new GridstrikeError('invalid-argument', message);
  }
  const { x, y, radius, team, forward, speed, mass, acceleration, health, mover, flying, weapon } =
    checkOptions(name, unit, KNOWN);
  return {
    x: isNew || x !== undefined ? onGrid(`${name}.x`, x, grid.width) : x,
    y: isNew || y !== undefined ? onGrid(`${name}.y`, y, grid.height) : y,
    forward: forward === undefined ? forward : checkDirection(`${name}.forward`, forward),
    radius: radius === undefined ? radius : checkCoordinate(`${name}.radius`, radius, 0),
    speed: speed === undefined ? speed : checkCoordinate(`${name}.speed`, speed, 0),
    mass: checkOptional(`${name}.mass`, mass),
    acceleration: checkOptional(`${name}.acceleration`, acceleration),
    health: health === undefined ? health : checkNumber(`${name}.health`, health, 0, Infinity),
    team: team === undefined || team === null ? team : checkInteger(`${name}.team`, team, 0, MAX_TEAM),
    mover: mover === undefined ? mover : grid.legend.checkMover(`${name}.mover`, mover),
    flying: flying === undefined ? flying : checkBoolean(`${name}.flying`, flying),
    weapon: weapon === undefined || weapon === null ? weapon : checkWeapon(weapon),
    options: checkGroup(name, unit, UNIT_OPTIONS),
  };
}

/** Writes the settings that were given over a record, and refuses those that do not go together. */
export function writeUnit(address: number, unit: CheckedUnit): void {
  const { x, y, radius, team, forward, speed, mass, acceleration, health, mover, flying, weapon } = unit;
  const { u8, u32, f32, f64 } = heap();
  const at = (address >> 2) + L.UnitRecord_spec;
  if (x !== undefined) f32[at + L.UnitSpec_position] = x;
  if (y !== undefined) f32[at + L.UnitSpec_position + 1] = y;
  if (forward !== undefined) writePoint(f32, at + L.UnitSpec_forward, forward);
  if (radius !== undefined) f32[at + L.UnitSpec_radius] = radius;
  if (speed !== undefined) f32[at + L.UnitSpec_speed] = speed;
  if (mass !== undefined) f32[at + L.UnitSpec_mass] = mass ?? 0;
  if (acceleration !== undefined) f32[at + L.UnitSpec_acceleration] = acceleration ?? 0;
  if (health !== undefined) f64[at / 2 + L.UnitSpec_health_f64] = health;
  if (team !== undefined) u32[at + L.UnitSpec_teamBit] = team === null ? 0 : 1 << team;
  if (mover !== undefined) u32[at + L.UnitSpec_mover] = mover;
  if (flying !== undefined) u8[at * 4 + L.UnitSpec_flying_u8] = +flying;
  if (weapon !== undefined) u8[at * 4 + L.UnitSpec_armed_u8] = +(weapon !== null);
  if (weapon) writeWeapon(heap(), at, weapon);
  const options = (at + L.UnitSpec_options) / 2;
  writeOptions(f64, options, unit.options);
  if (f64[options + L.UnitOptions_width_f64] === L.NOT_GIVEN) return;
  if (f32[at + L.UnitSpec_speed] > 0)
    reject('speed', speed ?? f32[at + L.UnitSpec_speed], '0 for a unit with a footprint');
  if (u8[at * 4 + L.UnitSpec_flying_u8]) reject('flying', true, 'false for a unit with a footprint');
}

export function onGrid(name: string, value: unknown, side: number): number {
  checkPlace(name, value, side);
  return value as number;
}

export function readUnit(address: number, id: number, grid: SharedGrid): Unit {
  const { u8, u32, f32, f64 } = heap();
  const record = address >> 2;
  const at = record + L.UnitRecord_spec;
  const unit: Unit = {
    id,
    x: f32[at + L.UnitSpec_position],
    y: f32[at + L.UnitSpec_position + 1],
    radius: f32[at + L.UnitSpec_radius],
    team: u32[at + L.UnitSpec_teamBit] === 0 ? undefined : 31 - Math.clz32(u32[at + L.UnitSpec_teamBit]),
    forward: pointAt(f32, at + L.UnitSpec_forward),
    speed: f32[at + L.UnitSpec_speed],
    health: f64[at / 2 + L.UnitSpec_health_f64],
    flying: u8[at * 4 + L.UnitSpec_flying_u8] === 1,
    weapon: u8[at * 4 + L.UnitSpec_armed_u8] === 1 ? readWeapon(heap(), at) : undefined,
    target: u32[record + L.UnitRecord_target] || undefined,
    activity: ACTIVITIES[u8[address + L.UnitRecord_activity_u8]],
    wayLeft: f32[record + L.UnitRecord_wayLeft],
    velocity: pointAt(f32, record + L.UnitRecord_velocity),
  };
  if (f32[at + L.UnitSpec_mass] > 0) unit.mass = f32[at + L.UnitSpec_mass];
  if (f32[at + L.UnitSpec_acceleration] > 0) unit.acceleration = f32[at + L.UnitSpec_acceleration];
  if (u32[at + L.UnitSpec_mover] > 0) unit.mover = grid.legend.movers[u32[at + L.UnitSpec_mover] - 1];
  if (unit.weapon) unit.saturated = u8[address + L.UnitRecord_saturated_u8] === 1;
  return Object.assign(unit, readGroup(f64, (at + L.UnitSpec_options) / 2, UNIT_OPTIONS));
}
