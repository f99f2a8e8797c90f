import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import { checkInteger, checkList, checkObject, checkOptions, isList, reject } from '../../common/check.js';
import { MAX_HITS, MAX_UNITS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { checkLength } from '../../common/lists.js';
import { rewriteDirection, writeFloats, writeIntegers } from '../combat/columns.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { BAD_DATA, checkAllocated, LIMIT } from '../engine/status.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { onGrid } from './unit.js';

/** One unit's id, or several. Those that are gone are skipped. */
export type UnitIds = number | ArrayLike<number>;

/** Positions and facings for units that a game moves itself. */
export interface Poses {
  id: ArrayLike<number>;
  /** x0, y0, x1, y1, … */
  xy?: ArrayLike<number>;
  /** fx0, fy0, fx1, fy1, … */
  forward?: ArrayLike<number>;
  /** How many units there are, when the arrays are longer than their contents. */
  count?: number;
}

// Mirrors OrderKind in cpp/world/unit.hpp.
export const STOP = 0;
export const MOVE = 1;
export const ATTACK_MOVE = 2;
export const CHASE = 3;

export function summaryOf(native: NativeWorld, which: number): number {
  const at = native.summary() >> 3;
  return heap().f64[at + which];
}
export const TICK_RATE = 0;
export const TICK = 1;
export const COUNT = 2;
export const LAST_ID = 3;

/** A unit's place in the engine, or -1 if it is gone. An id that this world never gave is a mistake. */
export function placeOf(native: NativeWorld, name: string, id: number): number {
  const place = typeof id === 'number' && id === id >>> 0 ? native.find(id) : -1;
  if (place >= 0 || (Number.isInteger(id) && id >= 1 && id <= summaryOf(native, LAST_ID))) return place;
  return reject(name, id, "an id that this world's add() returned");
}

function checkCount(name: string, count: number): number {
  return count <= MAX_UNITS ? count : reject(`The count of ${name}`, count, `at most ${MAX_UNITS}`, 'limit');
}

export interface Command {
  kind: number;
  /** One point called goal, or a list called waypoints. */
  goal?: Point;
  waypoints?: ArrayLike<Point>;
  loops?: boolean;
  quarry?: number;
}

export function giveOrder(native: NativeWorld, grid: SharedGrid, ids: UnitIds, command: Command): void {
  const { kind, goal, waypoints, loops = false, quarry = -1 } = command;
  if (typeof ids !== 'number' && !isList(ids)) reject('ids', ids, 'an id or an array of ids');
  const count = typeof ids === 'number' ? 1 : checkCount('ids', ids.length);
  const stops = waypoints ?? (kind === MOVE || kind === ATTACK_MOVE ? [goal!] : []);
  const at = stage((count + 2 * checkCount('waypoints', stops.length)) * 4) >> 2;
  const { u32, f32 } = heap();
  for (let i = 0; i < count; i++) {
    const id = typeof ids === 'number' ? ids : ids[i];
    if (
      placeOf(native, typeof ids === 'number' ? 'id' : 'One of ids', id) === quarry &&
      quarry >= 0 &&
      count === 1
    ) {
      reject('target', id, 'another unit than the chaser');
    }
    u32[at + i] = id;
  }
  for (let i = 0; i < stops.length; i++) {
    const name = waypoints ? `waypoints[${i}]` : 'goal';
    const { x, y } = checkObject(name, stops[i], 'an object with x and y');
    f32[at + count + 2 * i] = onGrid(`${name}.x`, x, grid.width);
    f32[at + count + 2 * i + 1] = onGrid(`${name}.y`, y, grid.height);
  }
  const status = native.command(at << 2, count, kind, (at + count) << 2, stops.length, loops, quarry);
  if (status === LIMIT) {
    throw new GridstrikeError(
      'limit',
      `Units × waypoints is above ${MAX_HITS}. Give the order to fewer units.`,
    );
  }
  checkAllocated(status, 'the order');
}

// What `units()` returns can be edited and passed back.
const POSE_SETTINGS = [
  'id',
  'xy',
  'forward',
  'count',
  'target',
  'radius',
  'health',
  'team',
  'activity',
  'flying',
];

export function setPoses(native: NativeWorld, grid: SharedGrid, poses: Poses): void {
  const { id, xy, forward } = checkOptions('poses', poses, POSE_SETTINGS);
  const exact = poses.count === undefined;
  const { length } = checkList('poses.id', id);
  const count = checkCount('poses.id', exact ? length : checkInteger('poses.count', poses.count, 0, length));
  const at = stage(count * 20) >> 2;
  const xyAt = xy === undefined ? 0 : at + count;
  const forwardAt = forward === undefined ? 0 : at + count * 3;
  if (id instanceof Uint32Array && length === count) heap().u32.set(id, at);
  else writeIntegers(at, 'poses.id', id, count, exact, 1, 2 ** 32 - 1);
  if (xy !== undefined) {
    checkLength('poses.xy', xy, count * 2, exact);
    writeFloats(xyAt, 'poses.xy', xy, count * 2);
  }
  if (forward !== undefined) {
    checkLength('poses.forward', forward, count * 2, exact);
    writeFloats(forwardAt, 'poses.forward', forward, count * 2);
  }
  if (native.setPoses(count, at << 2, xyAt << 2, forwardAt << 2) !== BAD_DATA) return;

  // Either some value is at fault, or rounding to float32 took a good one out of range.
  for (let i = 0; i < count; i++) {
    placeOf(native, `poses.id[${i}]`, id[i]);
    if (forward) rewriteDirection(forwardAt, 'poses.forward', forward, i);
    for (let k = 2 * i; xy && k < 2 * i + 2; k++) {
      const side = k % 2 ? grid.height : grid.width;
      heap().f32[xyAt + k] = Math.min(onGrid(`poses.xy[${k}]`, xy[k], side), side * (1 - 2 ** -23));
    }
  }
  native.setPoses(count, at << 2, xyAt << 2, forwardAt << 2);
}
