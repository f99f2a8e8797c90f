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
import { checkShape, readShape, writeShape } from '../combat/shapes.js';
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

// Mirror cpp/world/unit.hpp. The numbers are words of WeaponSpec.
const PRIORITIES = ['nearest', 'weakest', 'strongest', 'first'] as const;
const LAYERS = ['all', 'ground', 'flying'] as const;
const NEVER_ATTACKS = -1;
const SHORTEST_COOLDOWN = 0.001;
const SHAPE = 4;
const PRIORITY = 9;
const TARGETS = 10;
const TEAMS = 11;
const MAX_TRACKED = 12;
const RELEASE_MARGIN = 13;
const TURN_RATE = 14;
const SWEEP = 15;
const FLAGS = 16;

function cooldownOf({ cooldown, damage }: Weapon): number {
  if (cooldown === undefined) return damage === undefined ? NEVER_ATTACKS : 1;
  if (checkCoordinate('weapon.cooldown', cooldown, 0) === 0 || cooldown >= SHORTEST_COOLDOWN) return cooldown;
  return reject('weapon.cooldown', cooldown, `0, or at least ${SHORTEST_COOLDOWN} seconds`);
}

export function writeWeapon(heap: Heap, at: number, weapon: Weapon): void {
  const { u8, u32, f32, f64 } = heap;
  const {
    shape,
    damage = 0,
    priority = 'nearest',
    targets = 'all',
    teams,
    maxTracked = 64,
  } = checkOptions('weapon', weapon, SETTINGS);
  const { releaseMargin = 0, turnRate = 0, sweep = 0, lineOfSight = false, area = false } = weapon;
  writeShape(heap, at + SHAPE, checkShape('weapon.shape', shape));
  f64[at / 2] = checkNumber('weapon.damage', damage, 0, Infinity);
  f64[at / 2 + 1] = cooldownOf(weapon);
  u32[at + PRIORITY] = checkChoice('weapon.priority', priority, PRIORITIES);
  u32[at + TARGETS] = checkChoice('weapon.targets', targets, LAYERS);
  u32[at + TEAMS] = teams === undefined ? 0 : checkTeamMask('weapon.teams', teams);
  u32[at + MAX_TRACKED] = checkInteger('weapon.maxTracked', maxTracked, 1, MAX_UNITS);
  f32[at + RELEASE_MARGIN] = checkCoordinate('weapon.releaseMargin', releaseMargin, 0);
  f32[at + TURN_RATE] = checkCoordinate('weapon.turnRate', turnRate, 0);
  f32[at + SWEEP] = checkCoordinate('weapon.sweep', sweep);
  const flags = (at + FLAGS) * 4;
  u8[flags] = +(teams !== undefined);
  u8[flags + 1] = +checkBoolean('weapon.lineOfSight', lineOfSight);
  u8[flags + 2] = +checkBoolean('weapon.area', area);
}

export function readWeapon(heap: Heap, at: number): Weapon {
  const { u8, u32, f32, f64 } = heap;
  const flags = (at + FLAGS) * 4;
  const cooldown = f64[at / 2 + 1];
  return {
    shape: readShape(heap, at + SHAPE),
    ...(cooldown !== NEVER_ATTACKS && { damage: f64[at / 2], cooldown }),
    priority: PRIORITIES[u32[at + PRIORITY]],
    lineOfSight: u8[flags + 1] === 1,
    targets: LAYERS[u32[at + TARGETS]],
    ...(u8[flags] === 1 && { teams: u32[at + TEAMS] }),
    area: u8[flags + 2] === 1,
    releaseMargin: f32[at + RELEASE_MARGIN],
    maxTracked: u32[at + MAX_TRACKED],
    turnRate: f32[at + TURN_RATE],
    sweep: f32[at + SWEEP],
  };
}
