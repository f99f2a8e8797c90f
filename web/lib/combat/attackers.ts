import { checkInteger, checkObject, checkOptions, reject } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import type { Shape } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkLength, countPoints } from '../../common/lists.js';
import {
  blameCoordinates,
  MAX_TEAM,
  rewriteDirection,
  writeFloats,
  writeIntegers,
  writeTeamBits,
} from './columns.js';
import { checkShape, isRound, SHAPE_WORDS, writeShape } from './shapes.js';
import { writeDirection, writePoint } from './vectors.js';
import type { Pose } from './zone.js';

/** One attacker, and whom it may hit. */
export interface Attacker extends Pose {
  /** From 0 to 31. The attacker skips targets of its own team. */
  team?: number;
  /** The teams to hit instead, as a mask: `1 << 2 | 1 << 5` is teams 2 and 5. */
  teams?: number;
  /** A target to leave out, such as the attacker itself. */
  exclude?: number;
}

/** Many attackers. Where a setting takes an array or a number, the number stands for all. */
export interface Attackers {
  /** x0, y0, x1, y1, … */
  xy: ArrayLike<number>;
  /** fx0, fy0, fx1, fy1, … Circles and sectors of 360° ignore theirs, and need none. */
  forward?: ArrayLike<number>;
  /** From 0 to 31. An attacker skips targets of its own team. */
  team?: ArrayLike<number> | number;
  /** The teams to hit instead, as masks. */
  teams?: ArrayLike<number> | number;
  /** A target for each to leave out, or -1. With `true`, attacker `a` leaves out target `a`. */
  exclude?: ArrayLike<number> | number | boolean;
  /** Which of an array of shapes each attacker has. */
  shapeIndex?: ArrayLike<number> | number;
  /** How many attackers there are, when the arrays are longer than their contents. */
  count?: number;
}

const SETTINGS = ['xy', 'forward', 'team', 'teams', 'exclude', 'shapeIndex', 'count', 'radius'];

// The words of Batch in cpp/bindings/combat.cpp.
const COUNT = 0;
const POSITIONS = 1;
const FORWARDS = 2;
const TEAMS = 3;
const KEEP_TEAMS = 4;
const EXCLUDED = 5;
const SHAPE_INDICES = 6;
const SHAPES = 7;
const SHAPE_COUNT = 8;
export const OFFSETS = 9;
export const TARGETS = 10;
export const WARNINGS = 11;
const BATCH_WORDS = 12;

// `1 << 31` and `~mask` are negative in JavaScript.
const LEAST_MASK = -(2 ** 31);
const GREATEST_MASK = 2 ** 32 - 1;

export function checkTeamMask(name: string, mask: unknown): number {
  return checkInteger(name, mask, LEAST_MASK, GREATEST_MASK);
}

/** Stages an empty batch with room for its shapes and columns, and returns its first word. */
function stageBatch(count: number, shapeCount: number, wordsEach: number): number {
  const batch = stage((BATCH_WORDS + shapeCount * SHAPE_WORDS + count * wordsEach) * 4) >> 2;
  const { u32 } = heap();
  for (let word = 0; word < BATCH_WORDS; word++) u32[batch + word] = 0;
  u32[batch + COUNT] = count;
  u32[batch + SHAPES] = (batch + BATCH_WORDS) << 2;
  u32[batch + SHAPE_COUNT] = shapeCount;
  return batch;
}

/** Stages a batch of one. */
export function stageAttacker(shape: Shape, attacker: Attacker): number {
  const batch = stageBatch(1, 1, 6);
  const { u32, f32 } = heap();
  const at = batch + BATCH_WORDS + SHAPE_WORDS;
  writeShape(heap(), batch + BATCH_WORDS, checkShape('shape', shape));
  writePoint(f32, at, 'attacker', attacker);
  if (!isRound(shape)) writeDirection(f32, at + 2, 'attacker.forward', attacker.forward);
  const { team, teams, exclude } = attacker;
  u32[at + 4] = team === undefined ? 0 : 1 << checkInteger('attacker.team', team, 0, MAX_TEAM);
  if (teams !== undefined) u32[at + 4] = checkTeamMask('attacker.teams', teams);
  u32[at + 5] = exclude === undefined ? -1 : checkInteger('attacker.exclude', exclude, -1, 2 ** 32 - 1);
  u32[batch + POSITIONS] = at << 2;
  u32[batch + FORWARDS] = (at + 2) << 2;
  u32[batch + TEAMS] = (at + 4) << 2;
  u32[batch + KEEP_TEAMS] = teams === undefined ? 0 : 1;
  u32[batch + EXCLUDED] = (at + 5) << 2;
  return batch;
}

/** Points a word of the batch at a column. */
function place(batch: number, word: number, at: number): number {
  heap().u32[batch + word] = at << 2;
  return at;
}

/** Writes the shapes, and returns whether any needs a forward direction. */
function writeShapes(at: number, shapes: Shape | readonly Shape[]): boolean {
  if (!Array.isArray(shapes)) {
    writeShape(heap(), at, checkShape('shape', shapes as Shape));
    return !isRound(shapes as Shape);
  }
  let directed = false;
  for (let i = 0; i < shapes.length; i++) {
    writeShape(heap(), at + i * SHAPE_WORDS, checkShape(`shapes[${i}]`, shapes[i]));
    directed ||= !isRound(shapes[i]);
  }
  return directed;
}

export function stageAttackers(shapes: Shape | readonly Shape[], attackers: Attackers): number {
  const { xy, forward, team, teams, exclude, shapeIndex } = checkOptions('attackers', attackers, SETTINGS);
  const count = countPoints('attackers.xy', xy, attackers.count);
  const exact = attackers.count === undefined;
  const shapeCount = Array.isArray(checkObject('shape', shapes, 'a shape or an array of shapes'))
    ? (shapes as Shape[]).length
    : 1;
  if (shapeCount === 0 && count > 0) reject('shapes', shapes, 'at least one shape');
  if (shapeCount > MAX_UNITS) reject('shapes', shapes, `at most ${MAX_UNITS} shapes`, 'limit');

  const batch = stageBatch(count, shapeCount, 7);
  const at = batch + BATCH_WORDS + shapeCount * SHAPE_WORDS;
  const directed = writeShapes(batch + BATCH_WORDS, shapes);
  writeFloats(place(batch, POSITIONS, at), 'attackers.xy', xy, count * 2);
  if (directed || forward !== undefined) checkLength('attackers.forward', forward, count * 2, exact);
  if (directed) writeFloats(place(batch, FORWARDS, at + count * 2), 'attackers.forward', forward!, count * 2);

  if (team !== undefined)
    writeTeamBits(place(batch, TEAMS, at + count * 4), 'attackers.team', team, count, exact);
  if (teams !== undefined) {
    const to = place(batch, TEAMS, at + count * 4);
    writeIntegers(to, 'attackers.teams', teams, count, exact, LEAST_MASK, GREATEST_MASK);
    heap().u32[batch + KEEP_TEAMS] = 1;
  }
  if (exclude !== undefined && exclude !== false) {
    const to = place(batch, EXCLUDED, at + count * 5);
    const { u32 } = heap();
    if (exclude === true) for (let a = 0; a < count; a++) u32[to + a] = a;
    else writeIntegers(to, 'attackers.exclude', exclude, count, exact, -1, 2 ** 32 - 1);
  }
  if (shapeCount > 1 || shapeIndex !== undefined) {
    const to = place(batch, SHAPE_INDICES, at + count * 6);
    writeIntegers(to, 'attackers.shapeIndex', shapeIndex!, count, exact, 0, shapeCount - 1);
  }
  return batch;
}

/** After the engine refused a batch: throws for the value at fault, unless rescaling the forwards mends it. */
export function mendAttackers(batch: number, shapes: Shape | readonly Shape[], attackers: Attackers): void {
  const { u32 } = heap();
  const count = u32[batch + COUNT];
  blameCoordinates('attackers.xy', attackers.xy, count * 2);
  const indices = u32[batch + SHAPE_INDICES] >> 2;
  for (let a = 0; a < count; a++) {
    const shape: Shape = Array.isArray(shapes) ? shapes[indices && u32[indices + a]] : shapes;
    if (isRound(shape)) continue;
    rewriteDirection(u32[batch + FORWARDS] >> 2, 'attackers.forward', attackers.forward!, a);
  }
}
