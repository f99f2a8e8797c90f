import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkObject, checkOptions, reject } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import type { Shape } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkColumn, countPoints, settled } from '../../common/lists.js';
import {
  blameCoordinates,
  checkPlaces,
  checkSetting,
  MAX_TEAM,
  rewriteDirection,
  writeFloats,
  writeIntegers,
  writeTeamBits,
} from './columns.js';
import { checkPose, writePose } from './pose.js';
import { checkShape, isRound, writeShape, type ShapeSpec } from './shapes.js';
import { checkUp } from './vectors.js';
import type { Pose, Pose3D } from './zone.js';

/** One attacker, and whom it may hit. */
export interface Attacker extends Pose {
  /** From 0 to 31. The attacker skips targets of its own team. */
  team?: number;
  /** The teams to hit instead, as a mask: `1 << 2 | 1 << 5` is teams 2 and 5. */
  teams?: number;
  /** A target to leave out, such as the attacker itself. */
  exclude?: number;
}

/** One attacker in three dimensions, and whom it may hit. */
export interface Attacker3D extends Pose3D, Omit<Attacker, keyof Pose> {}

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

/** Many attackers in three dimensions. */
export interface Attackers3D extends Omit<Attackers, 'xy'> {
  /** x0, y0, z0, x1, … */
  xyz: ArrayLike<number>;
  /** In triples too. Spheres and cones of 360° ignore theirs, and need none. */
  forward?: ArrayLike<number>;
  /** In triples too. Only rects need theirs. */
  right?: ArrayLike<number>;
}

const SETTINGS = [
  'xy',
  'xyz',
  'forward',
  'right',
  'team',
  'teams',
  'exclude',
  'shapeIndex',
  'count',
  'radius',
];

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

/** Points the batch at its attackers' positions and forwards, and in three dimensions their rights. */
function placePoses(batch: number, in3D: boolean, positions: number, forwards: number, rights: number): void {
  place(batch, in3D ? L.Attackers_poses + L.Poses3D_positions : L.Attackers_positions, positions);
  place(batch, in3D ? L.Attackers_poses + L.Poses3D_forwards : L.Attackers_forwards, forwards);
  place(batch, L.Attackers_poses + L.Poses3D_rights, rights);
}

function keepTeams(batch: number): void {
  heap().u8[(batch + L.Batch_attackers) * 4 + L.Attackers_keepTeams_u8] = 1;
}

/** Reads an attacker, then stages it as a batch of one. */
export function stageAttacker(shape: Shape, attacker: Attacker, in3D = false): number {
  const spec = checkShape('shape', shape);
  const pose = checkPose(spec, attacker, in3D);
  const { team, teams, exclude = -1 } = attacker;
  const teamBit = team === undefined ? 0 : 1 << checkInteger('attacker.team', team, 0, MAX_TEAM);
  const mask = teams === undefined ? teamBit : checkTeamMask('attacker.teams', teams);
  checkInteger('attacker.exclude', exclude, -1, 2 ** 32 - 1);

  const batch = stageBatch(1, 1, L.LoneAttacker_WORDS);
  const { u32, f32 } = heap();
  const at = batch + L.Batch_WORDS;
  u32[batch + L.Batch_shapes] = (at + L.LoneAttacker_shape) << 2;
  writeShape(heap(), at + L.LoneAttacker_shape, spec);
  const poseAt = at + L.LoneAttacker_pose;
  writePose(f32, poseAt, spec, pose);
  placePoses(batch, in3D, poseAt + L.Pose3D_position, poseAt + L.Pose3D_forward, poseAt + L.Pose3D_right);
  if (in3D) f32[place(batch, L.Attackers_halfHeights, at + L.LoneAttacker_halfHeight)] = spec.halfHeight;
  u32[place(batch, L.Attackers_teams, at + L.LoneAttacker_teams)] = mask;
  u32[place(batch, L.Attackers_excluded, at + L.LoneAttacker_excluded)] = exclude;
  if (teams !== undefined) keepTeams(batch);
  return batch;
}

/** Attackers with no getter left. The entries of their columns are checked as they are staged. */
export interface CheckedAttackers extends Omit<Attackers3D, 'xyz'> {
  shapes: ShapeSpec[];
  count: number;
  /** `xy` or `xyz`, its name, and how many numbers a point has. */
  points: ArrayLike<number>;
  name: string;
  parts: number;
}

export function checkAttackers(
  shapes: Shape | readonly Shape[],
  attackers: Attackers | Attackers3D,
): CheckedAttackers {
  const {
    xy,
    xyz,
    forward,
    right,
    team,
    teams,
    exclude,
    shapeIndex,
    count: given,
  } = checkOptions('attackers', attackers as Attackers & Attackers3D, SETTINGS);
  const [name, points, parts] = checkPlaces('attackers', xy, xyz);
  const count = countPoints(name, points, given, parts);
  if (parts === 2 && right !== undefined) reject('attackers.right', right, 'left out when xy is given');
  const exact = given === undefined;
  const many = Array.isArray(checkObject('shape', shapes, 'a shape or an array of shapes'));
  const length = many ? (shapes as Shape[]).length : 1;
  if (length === 0 && count > 0) reject('shapes', shapes, 'at least one shape');
  if (length > MAX_UNITS) reject('shapes', shapes, `at most ${MAX_UNITS} shapes`, 'limit');
  const specs = many
    ? Array.from({ length }, (_, i) => checkShape(`shapes[${i}]`, (shapes as Shape[])[i]))
    : [checkShape('shape', shapes as Shape)];
  const directions = (name: string, values: unknown, needed: boolean): ArrayLike<number> | undefined => {
    const column =
      needed || values !== undefined ? checkColumn(name, values, count * parts, exact) : undefined;
    return needed ? column : undefined;
  };
  return {
    shapes: specs,
    count,
    name,
    parts,
    forward: directions('attackers.forward', forward, !specs.every(isRound)),
    right: directions(
      'attackers.right',
      right,
      parts === 3 && specs.some(({ kind }) => kind === L.ShapeKind_Rect),
    ),
    points: settled(points, count * parts),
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
  const { shapes, count, name, parts, points, forward, right, team, teams, exclude, shapeIndex } = attackers;
  const length = count * parts;
  const shapeWords = shapes.length * L.ShapeSpec_WORDS;
  const batch = stageBatch(count, shapes.length, shapeWords + shapes.length + count * 3 + length * parts);
  const heights = batch + L.Batch_WORDS + shapeWords;
  const at = heights + shapes.length;
  const poses = at + count * 3;
  for (let i = 0; i < shapes.length; i++) {
    writeShape(heap(), batch + L.Batch_WORDS + i * L.ShapeSpec_WORDS, shapes[i]);
    heap().f32[heights + i] = shapes[i].halfHeight;
  }
  if (parts === 3) place(batch, L.Attackers_halfHeights, heights);
  placePoses(batch, parts === 3, poses, poses + length, poses + 2 * length);
  writeFloats(poses, name, points, length);
  if (forward) writeFloats(poses + length, 'attackers.forward', forward, length);
  if (right) writeFloats(poses + 2 * length, 'attackers.right', right, length);
  if (team !== undefined) writeTeamBits(place(batch, L.Attackers_teams, at), 'attackers.team', team, count);
  if (teams !== undefined) {
    const to = place(batch, L.Attackers_teams, at);
    writeIntegers(to, 'attackers.teams', teams, count, LEAST_MASK, GREATEST_MASK);
    keepTeams(batch);
  }
  if (exclude !== undefined && exclude !== false) {
    const to = place(batch, L.Attackers_excluded, at + count);
    const { u32 } = heap();
    if (exclude === true) for (let a = 0; a < count; a++) u32[to + a] = a;
    else writeIntegers(to, 'attackers.exclude', exclude, count, -1, 2 ** 32 - 1);
  }
  if (shapeIndex !== undefined) {
    const to = place(batch, L.Attackers_shapeIndices, at + count * 2);
    writeIntegers(to, 'attackers.shapeIndex', shapeIndex, count, 0, shapes.length - 1);
  }
  return batch;
}

/** After the engine refused a batch: throws for the value at fault, unless rescaling the directions mends it. */
export function mendAttackers(batch: number, attackers: CheckedAttackers): void {
  const { shapes, count, name, parts, points, forward, right } = attackers;
  const { u32, f32 } = heap();
  blameCoordinates(name, points, count * parts);
  const indices = u32[batch + L.Batch_attackers + L.Attackers_shapeIndices] >> 2;
  const rights = u32[batch + L.Batch_attackers + L.Attackers_poses + L.Poses3D_rights] >> 2;
  const forwards = rights - count * parts;
  for (let a = 0; a < count; a++) {
    const shape = shapes[indices && u32[indices + a]];
    if (!isRound(shape)) rewriteDirection(forwards, 'attackers.forward', forward!, a, parts);
    if (!right || shape.kind !== L.ShapeKind_Rect) continue;
    rewriteDirection(rights, 'attackers.right', right, a, parts);
    if (shape.halfHeight < Infinity)
      checkUp(`attackers.right of attacker ${a}`, f32, forwards + 3 * a, rights + 3 * a);
  }
}
