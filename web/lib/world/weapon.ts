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
import {
  checkGroup,
  readGroup,
  valueAt,
  WEAPON_OPTIONS,
  writeOptions,
  type CheckedOptions,
} from './options.js';

/** Which target a weapon picks. `'first'` is the one with the least way left to its goal, and `'last'` the most. */
export type Priority = 'nearest' | 'weakest' | 'strongest' | 'first' | 'last';

/** What a unit senses and attacks with. With neither `damage` nor `cooldown` it is a plain sensor. */
export interface Weapon {
  shape: Shape;
  /** The health that each attack takes. */
  damage?: number;
  /** Seconds between attacks; 0 is once a tick. Defaults to 1 if there is `damage`, `heal`, a projectile, splash or an effect. */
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
  /** How many of the nearest targets it tracks, or `Infinity`. Defaults to 64. */
  maxTracked?: number;
  /** The unit turns toward its target, or the nearest one in any direction, at this many degrees a second. */
  turnRate?: number;
  /** The unit turns steadily at this many degrees a second, from x toward y. */
  sweep?: number;
  /** Whether it chooses again before each attack, and not only when its target is lost. */
  retarget?: boolean | null;
  /** What its sizes count from. Defaults to `'centre'`. */
  rangeFrom?: 'centre' | 'body' | null;
  /** A factor for each category of unit. With 0 it ignores that category. */
  damageAgainst?: Record<number, number> | null;
  /** Whether it senses only what its team sees. */
  needsVision?: boolean | null;
  /** An attack launches it, and the damage comes with a `hit`. `speed` is in cells a second. A homing one follows its target, a lobbed one
   * flies over everything to where that was, and any other flies straight there and hits what is in its way. */
  projectile?: { speed: number; homing?: boolean; lobbed?: boolean } | null;
  /** A hit also strikes every foe within `radius`. Damage falls linearly to `1 - falloff` of it at the rim. */
  splash?: { radius: number; falloff?: number } | null;
  /** It is put on whoever is hit. `speed` is a factor. */
  effect?: { seconds: number; speed?: number; damagePerSecond?: number } | null;
  /** The health that each attack gives to a wounded friend, in place of `damage`. */
  heal?: number | null;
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
  ...Object.keys(WEAPON_OPTIONS.fields),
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
  options: CheckedOptions;
}

const ATTACKS = [
  L.WeaponOptions_heal_f64,
  L.WeaponOptions_projectileSpeed_f64,
  L.WeaponOptions_splashRadius_f64,
  L.WeaponOptions_effectSeconds_f64,
];

function cooldownOf(cooldown: number | undefined, attacks: boolean): number {
  if (cooldown === undefined) return attacks ? 1 : L.NEVER_ATTACKS;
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
  const options = checkGroup('weapon', weapon, WEAPON_OPTIONS);
  if (damage !== undefined && valueAt(options, L.WeaponOptions_heal_f64) >= 0)
    reject('weapon.damage', damage, 'left out of a weapon that has heal');
  if (valueAt(options, L.WeaponOptions_homing_f64) + valueAt(options, L.WeaponOptions_lobbed_f64) === 2)
    reject('weapon.projectile.lobbed', true, 'left out of a projectile that is homing');
  return {
    shape: checkShape('weapon.shape', shape),
    damage: damage === undefined ? 0 : checkNumber('weapon.damage', damage, 0, Infinity),
    cooldown: cooldownOf(cooldown, damage !== undefined || ATTACKS.some((at) => valueAt(options, at) >= 0)),
    priority: checkChoice('weapon.priority', priority, L.Priority_NAMES),
    layers: checkChoice('weapon.targets', targets, L.Layers_NAMES),
    teams: teams === undefined ? teams : checkTeamMask('weapon.teams', teams),
    maxTracked:
      maxTracked === Infinity ? L.TRACKS_ALL : checkInteger('weapon.maxTracked', maxTracked, 1, MAX_UNITS),
    releaseMargin: checkCoordinate('weapon.releaseMargin', releaseMargin, 0),
    turnRate: checkCoordinate('weapon.turnRate', turnRate, 0),
    sweep: checkCoordinate('weapon.sweep', sweep),
    lineOfSight: checkBoolean('weapon.lineOfSight', lineOfSight),
    area: checkBoolean('weapon.area', area),
    options,
  };
}

/** `unit` is the place of a UnitSpec, as it is for `readWeapon`. */
export function writeWeapon(heap: Heap, unit: number, weapon: WeaponSpec): void {
  const { u8, u32, f32, f64 } = heap;
  const at = unit + L.UnitSpec_weapon;
  const hasOptions = weapon.options.some((value, i) => i % 2 === 1 && value !== L.NOT_GIVEN);
  u8[at * 4 + L.WeaponSpec_hasOptions_u8] = +hasOptions;
  if (hasOptions) {
    const first = (unit + L.UnitSpec_weaponOptions) / 2;
    writeOptions(f64.fill(L.NOT_GIVEN, first, first + L.WeaponOptions_WORDS / 2), first, weapon.options);
  }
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

export function readWeapon(heap: Heap, unit: number): Weapon {
  const { u8, u32, f32, f64 } = heap;
  const at = unit + L.UnitSpec_weapon;
  const maxTracked = u32[at + L.WeaponSpec_maxTracked];
  const cooldown = f64[at / 2 + L.WeaponSpec_cooldown_f64];
  const weapon: Weapon = {
    shape: readShape(heap, at + L.WeaponSpec_shape),
    ...(cooldown !== L.NEVER_ATTACKS && { damage: f64[at / 2 + L.WeaponSpec_damage_f64], cooldown }),
    priority: L.Priority_NAMES[u32[at + L.WeaponSpec_priority]],
    lineOfSight: u8[at * 4 + L.WeaponSpec_lineOfSight_u8] === 1,
    targets: L.Layers_NAMES[u32[at + L.WeaponSpec_layers]],
    ...(u8[at * 4 + L.WeaponSpec_hasTeams_u8] === 1 && { teams: u32[at + L.WeaponSpec_teams] }),
    area: u8[at * 4 + L.WeaponSpec_area_u8] === 1,
    releaseMargin: f32[at + L.WeaponSpec_releaseMargin],
    maxTracked: maxTracked === L.TRACKS_ALL ? Infinity : maxTracked,
    turnRate: f32[at + L.WeaponSpec_turnRate],
    sweep: f32[at + L.WeaponSpec_sweep],
  };
  if (u8[at * 4 + L.WeaponSpec_hasOptions_u8] === 0) return weapon;
  Object.assign(weapon, readGroup(f64, (unit + L.UnitSpec_weaponOptions) / 2, WEAPON_OPTIONS));
  if (weapon.heal !== undefined) delete weapon.damage;
  return weapon;
}
