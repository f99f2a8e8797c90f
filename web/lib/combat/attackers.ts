import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkObject, checkOptions, reject } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import type { Point, Shape } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkColumn, countPoints, settled } from '../../common/lists.js';
import {
  blameCoordinates,
  checkSetting,
  MAX_TEAM,
  rewriteDirection,
  writeFloats,
  writeIntegers,
  writeTeamBits,
} from './columns.js';
import { checkShape, isRound, writeShape, type ShapeSpec } from './shapes.js';
import { checkDirection, checkPoint, writePoint } from './vectors.js';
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

// `1 << 31` and `~mask` are negative in JavaScript.
const LEAST_MASK = -(2 ** 31);
const GREATEST_MASK = 2 ** 32 - 1;

export function checkTeamMask(name: string, mask: unknown): number {
  return checkInteger(name, mask, LEAST_MASK, GREATEST_MASK);
}

/** Stages an empty batch with room for its shapes and columns after it, and returns its first word. */
function stageBatch(count: number, shapeCount: number, words: number): number {
  const batch = stage((L.Batch_WORDS + words) * 4) >> 2;
  const { u32 } = heap();
  for (let word = 0; word < L.Batch_WORDS; word++) u32[batch + word] = 0;
  u32[batch + L.Batch_attackers + L.Attackers_count] = count;
  u32[batch + L.Batch_shapes] = (batch + L.Batch_WORDS) << 2;
  u32[batch + L.Batch_shapeCount] = shapeCount;
  return batch;
}

/** Points a field of the batch's attackers at a column. */
function place(batch: number, field: number, at: number): number {
  heap().u32[batch + L.Batch_attackers + field] = at << 2;
  return at;
}

function keepTeams(batch: number): void {
  heap().u8[(batch + L.Batch_attackers) * 4 + L.Attackers_keepTeams_u8] = 1;
}

/** Reads an attacker, then stages it as a batch of one. */
export function stageAttacker(shape: Shape, attacker: Attacker): number {
  const spec = checkShape('shape', shape);
  const position = checkPoint('attacker', attacker);
  const forward: Point | undefined = isRound(spec)
    ? undefined
    : checkDirection('attacker.forward', attacker.forward);
  const { team, teams, exclude = -1 } = attacker;
  const teamBit = team === undefined ? 0 : 1 << checkInteger('attacker.team', team, 0, MAX_TEAM);
  const mask = teams === undefined ? teamBit : checkTeamMask('attacker.teams', teams);
  checkInteger('attacker.exclude', exclude, -1, 2 ** 32 - 1);

  const batch = stageBatch(1, 1, L.LoneAttacker_WORDS);
  const { u32, f32 } = heap();
  const at = batch + L.Batch_WORDS;
  u32[batch + L.Batch_shapes] = (at + L.LoneAttacker_shape) << 2;
  writeShape(heap(), at + L.LoneAttacker_shape, spec);
  writePoint(f32, place(batch, L.Attackers_positions, at + L.LoneAttacker_position), position);
  const forwardAt = place(batch, L.Attackers_forwards, at + L.LoneAttacker_forward);
  if (forward) writePoint(f32, forwardAt, forward);
  u32[place(batch, L.Attackers_teams, at + L.LoneAttacker_teams)] = mask;
  u32[place(batch, L.Attackers_excluded, at + L.LoneAttacker_excluded)] = exclude;
  if (teams !== undefined) keepTeams(batch);
  return batch;
}

/** Attackers with no getter left. The entries of their columns are checked as they are staged. */
export interface CheckedAttackers extends Attackers {
  shapes: ShapeSpec[];
  count: number;
}

export function checkAttackers(shapes: Shape | readonly Shape[], attackers: Attackers): CheckedAttackers {
  const {
    xy,
    forward,
    team,
    teams,
    exclude,
    shapeIndex,
    count: given,
  } = checkOptions('attackers', attackers, SETTINGS);
  const count = countPoints('attackers.xy', xy, given);
  const exact = given === undefined;
  const many = Array.isArray(checkObject('shape', shapes, 'a shape or an array of shapes'));
  const length = many ? (shapes as Shape[]).length : 1;
  if (length === 0 && count > 0) reject('shapes', shapes, 'at least one shape');
  if (length > MAX_UNITS) reject('shapes', shapes, `at most ${MAX_UNITS} shapes`, 'limit');
  const specs = many
    ? Array.from({ length }, (_, i) => checkShape(`shapes[${i}]`, (shapes as Shape[])[i]))
    : [checkShape('shape', shapes as Shape)];
  const directed = !specs.every(isRound);
  const forwards =
    directed || forward !== undefined
      ? checkColumn('attackers.forward', forward, count * 2, exact)
      : undefined;
  return {
    shapes: specs,
    count,
    xy: settled(xy, count * 2),
    forward: directed ? forwards : undefined,
    team: team === undefined ? team : checkSetting('attackers.team', team, count, exact),
    teams: teams === undefined ? teams : checkSetting('attackers.teams', teams, count, exact),
    exclude:
      exclude === undefined || typeof exclude === 'boolean'
        ? exclude
        : checkSetting('attackers.exclude', exclude, count, exact),
    shapeIndex:
      length > 1 || shapeIndex !== undefined
        ? checkSetting('attackers.shapeIndex', shapeIndex, count, exact)
        : undefined,
  };
}

export function stageAttackers(attackers: CheckedAttackers): number {
  const { shapes, count, xy, forward, team, teams, exclude, shapeIndex } = attackers;
  const shapeWords = shapes.length * L.ShapeSpec_WORDS;
  const batch = stageBatch(count, shapes.length, shapeWords + count * 7);
  const at = batch + L.Batch_WORDS + shapeWords;
  for (let i = 0; i < shapes.length; i++)
    writeShape(heap(), batch + L.Batch_WORDS + i * L.ShapeSpec_WORDS, shapes[i]);
  writeFloats(place(batch, L.Attackers_positions, at), 'attackers.xy', xy, count * 2);
  if (forward)
    writeFloats(place(batch, L.Attackers_forwards, at + count * 2), 'attackers.forward', forward, count * 2);
  if (team !== undefined)
    writeTeamBits(place(batch, L.Attackers_teams, at + count * 4), 'attackers.team', team, count);
  if (teams !== undefined) {
    const to = place(batch, L.Attackers_teams, at + count * 4);
    writeIntegers(to, 'attackers.teams', teams, count, LEAST_MASK, GREATEST_MASK);
    keepTeams(batch);
  }
  if (exclude !== undefined && exclude !== false) {
    const to = place(batch, L.Attackers_excluded, at + count * 5);
    const { u32 } = heap();
    if (exclude === true) for (let a = 0; a < count; a++) u32[to + a] = a;
    else writeIntegers(to, 'attackers.exclude', exclude, count, -1, 2 ** 32 - 1);
  }
  if (shapeIndex !== undefined) {
    const to = place(batch, L.Attackers_shapeIndices, at + count * 6);
    writeIntegers(to, 'attackers.shapeIndex', shapeIndex, count, 0, shapes.length - 1);
  }
  return batch;
}

/** After the engine refused a batch: throws for the value at fault, unless rescaling the forwards mends it. */
export function mendAttackers(batch: number, { shapes, count, xy, forward }: CheckedAttackers): void {
  const { u32 } = heap();
  blameCoordinates('attackers.xy', xy, count * 2);
  const indices = u32[batch + L.Batch_attackers + L.Attackers_shapeIndices] >> 2;
  const forwards = u32[batch + L.Batch_attackers + L.Attackers_forwards] >> 2;
  for (let a = 0; a < count; a++) {
    if (!isRound(shapes[indices && u32[indices + a]]))
      rewriteDirection(forwards, 'attackers.forward', forward!, a);
  }
}
