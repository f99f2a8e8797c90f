import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkChoice,
  checkCoordinate,
  checkInteger,
  checkNumber,
  checkOptions,
  reject,
} from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import type { Shape } from '../../common/types.js';
import { checkTeamMask } from '../combat/attackers.js';
import { checkShape, readShape, writeShape, type ShapeSpec } from '../combat/shapes.js';
import type { Heap } from '../engine/module.js';

/** Which target a weapon picks. `'first'` is the one with the least way left to its goal. */
export type Priority = 'nearest' | 'weakest' | 'strongest' | 'first';

/** What a unit senses and attacks with. With neither `damage` nor `cooldown` it is a plain sensor. */
export interface Weapon {
  shape: Shape;
  /** The health that each attack takes. */
  damage?: number;
  /** Seconds between attacks; 0 is once a tick. Defaults to 1 if there is `damage`. */
  cooldown?: number;
  /** Defaults to `'nearest'`. */
  priority?: Priority;
  /** Whether it ignores targets that it cannot see. */
  lineOfSight?: boolean;
  /** Defaults to `'all'`. */
  targets?: 'all' | 'ground' | 'flying';
  /** The teams to target, as a mask, in place of all but the unit's own. */
  teams?: number;
  /** Whether an attack hits every tracked target in range, and not just one. */
  area?: boolean;
  /** A target stays in a zone until it is this far beyond it. */
  releaseMargin?: number;
  /** How many of the nearest targets it tracks. Defaults to 64. */
  maxTracked?: number;
  /** The unit turns toward its target, or the nearest one in any direction, at this many degrees a second. */
  turnRate?: number;
  /** The unit turns steadily at this many degrees a second, from x toward y. */
  sweep?: number;
}

const SETTINGS = [
  'shape',
  'damage',
  'cooldown',
  'priority',
  'lineOfSight',
  'targets',
  'teams',
  'area',
  'releaseMargin',
  'maxTracked',
  'turnRate',
  'sweep',
];

/** A checked weapon, as the engine holds it. */
export interface WeaponSpec {
  shape: ShapeSpec;
  damage: number;
  cooldown: number;
  priority: number;
  layers: number;
  teams: number | undefined;
  maxTracked: number;
  releaseMargin: number;
  turnRate: number;
  sweep: number;
  lineOfSight: boolean;
  area: boolean;
}

function cooldownOf(cooldown: number | undefined, damage: number | undefined): number {
  if (cooldown === undefined) return damage === undefined ? L.NEVER_ATTACKS : 1;
  if (checkCoordinate('weapon.cooldown', cooldown, 0) === 0 || cooldown >= L.SHORTEST_COOLDOWN)
    return cooldown;
  return reject('weapon.cooldown', cooldown, `0, or at least ${L.SHORTEST_COOLDOWN} seconds`);
}

export function checkWeapon(weapon: Weapon): WeaponSpec {
  const {
    shape,
    damage,
    cooldown,
    priority = 'nearest',
    targets = 'all',
    teams,
    maxTracked = L.DEFAULT_MAX_TRACKED,
  } = checkOptions('weapon', weapon, SETTINGS);
  const { releaseMargin = 0, turnRate = 0, sweep = 0, lineOfSight = false, area = false } = weapon;
  return {
    shape: checkShape('weapon.shape', shape),
    damage: damage === undefined ? 0 : checkNumber('weapon.damage', damage, 0, Infinity),
    cooldown: cooldownOf(cooldown, damage),
    priority: checkChoice('weapon.priority', priority, L.Priority_NAMES),
    layers: checkChoice('weapon.targets', targets, L.Layers_NAMES),
    teams: teams === undefined ? teams : checkTeamMask('weapon.teams', teams),
    maxTracked: checkInteger('weapon.maxTracked', maxTracked, 1, MAX_UNITS),
    releaseMargin: checkCoordinate('weapon.releaseMargin', releaseMargin, 0),
    turnRate: checkCoordinate('weapon.turnRate', turnRate, 0),
    sweep: checkCoordinate('weapon.sweep', sweep),
    lineOfSight: checkBoolean('weapon.lineOfSight', lineOfSight),
    area: checkBoolean('weapon.area', area),
  };
}

export function writeWeapon(heap: Heap, at: number, weapon: WeaponSpec): void {
  const { u8, u32, f32, f64 } = heap;
  writeShape(heap, at + L.WeaponSpec_shape, weapon.shape);
  f64[at / 2 + L.WeaponSpec_damage_f64] = weapon.damage;
  f64[at / 2 + L.WeaponSpec_cooldown_f64] = weapon.cooldown;
  u32[at + L.WeaponSpec_priority] = weapon.priority;
  u32[at + L.WeaponSpec_layers] = weapon.layers;
  u32[at + L.WeaponSpec_maxTracked] = weapon.maxTracked;
  f32[at + L.WeaponSpec_releaseMargin] = weapon.releaseMargin;
  f32[at + L.WeaponSpec_turnRate] = weapon.turnRate;
  f32[at + L.WeaponSpec_sweep] = weapon.sweep;
  u32[at + L.WeaponSpec_teams] = weapon.teams ?? 0;
  u8[at * 4 + L.WeaponSpec_hasTeams_u8] = +(weapon.teams !== undefined);
  u8[at * 4 + L.WeaponSpec_lineOfSight_u8] = +weapon.lineOfSight;
  u8[at * 4 + L.WeaponSpec_area_u8] = +weapon.area;
}

export function readWeapon(heap: Heap, at: number): Weapon {
  const { u8, u32, f32, f64 } = heap;
  const cooldown = f64[at / 2 + L.WeaponSpec_cooldown_f64];
  return {
    shape: readShape(heap, at + L.WeaponSpec_shape),
    ...(cooldown !== L.NEVER_ATTACKS && { damage: f64[at / 2 + L.WeaponSpec_damage_f64], cooldown }),
    priority: L.Priority_NAMES[u32[at + L.WeaponSpec_priority]],
    lineOfSight: u8[at * 4 + L.WeaponSpec_lineOfSight_u8] === 1,
    targets: L.Layers_NAMES[u32[at + L.WeaponSpec_layers]],
    ...(u8[at * 4 + L.WeaponSpec_hasTeams_u8] === 1 && { teams: u32[at + L.WeaponSpec_teams] }),
    area: u8[at * 4 + L.WeaponSpec_area_u8] === 1,
    releaseMargin: f32[at + L.WeaponSpec_releaseMargin],
    maxTracked: u32[at + L.WeaponSpec_maxTracked],
    turnRate: f32[at + L.WeaponSpec_turnRate],
    sweep: f32[at + L.WeaponSpec_sweep],
  };
}
