import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkList, checkOptions, isList, reject } from '../../common/check.js';
import { MAX_HITS, MAX_UNITS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { checkColumn, settled } from '../../common/lists.js';
import { rewriteDirection, writeFloats, writeIntegers } from '../combat/columns.js';
import { writePoint } from '../combat/vectors.js';
import { heap } from '../engine/module.js';
import type { Handle } from '../engine/resource.js';
import { stage } from '../engine/staging.js';
import { BAD_DATA, checkAllocated, LIMIT } from '../engine/status.js';
import { checkPosition } from '../grid/cells.js';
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

export function summaryOf(native: NativeWorld, which: number): number {
  const at = native.summary() >> 3;
  return heap().f64[at + which];
}

/** A unit's place in the engine, or -1 if it is gone. An id that this world never gave is a mistake. */
export function placeOf(native: NativeWorld, name: string, id: number): number {
  const place = typeof id === 'number' && id === id >>> 0 ? native.find(id) : -1;
  if (place >= 0 || (Number.isInteger(id) && id >= 1 && id <= summaryOf(native, L.WorldSummary_lastId_f64)))
    return place;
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
  /** The id of the unit to chase. */
  target?: number;
}

function checkStops({ kind, goal, waypoints }: Command, grid: SharedGrid): Point[] {
  if (!waypoints)
    return kind === L.OrderKind_Move || kind === L.OrderKind_AttackMove
      ? [checkPosition('goal', goal!, grid)]
      : [];
  const length = checkCount('waypoints', waypoints.length);
  return Array.from({ length }, (_, i) => checkPosition(`waypoints[${i}]`, waypoints[i], grid));
}

export function giveOrder(
  world: Handle<NativeWorld>,
  grid: SharedGrid,
  units: UnitIds,
  command: Command,
): void {
  world.checkAlive();
  if (typeof units !== 'number' && !isList(units)) reject('ids', units, 'an id or an array of ids');
  const count = typeof units === 'number' ? 1 : checkCount('ids', units.length);
  const ids = typeof units === 'number' ? units : settled(units, count);
  const stops = checkStops(command, grid);

  const { native } = world;
  const { loops = false } = command;
  const quarry = command.kind === L.OrderKind_Chase ? placeOf(native, 'target', command.target!) : -1;
  const kind = command.kind === L.OrderKind_Chase && quarry < 0 ? L.OrderKind_None : command.kind;
  const at = stage((count + 2 * stops.length) * 4) >> 2;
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
  for (let i = 0; i < stops.length; i++) writePoint(f32, at + count + 2 * i, stops[i]);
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

export function setPoses(world: Handle<NativeWorld>, grid: SharedGrid, poses: Poses): void {
  world.checkAlive();
  const { id: ids, xy: points, forward: facings, count: given } = checkOptions('poses', poses, POSE_SETTINGS);
  const exact = given === undefined;
  const { length } = checkList('poses.id', ids);
  const count = checkCount('poses.id', exact ? length : checkInteger('poses.count', given, 0, length));
  const id = settled(ids, count);
  const xy = points === undefined ? points : checkColumn('poses.xy', points, count * 2, exact);
  const forward = facings === undefined ? facings : checkColumn('poses.forward', facings, count * 2, exact);

  const { native } = world;
  const at = stage(count * 20) >> 2;
  const xyAt = xy === undefined ? 0 : at + count;
  const forwardAt = forward === undefined ? 0 : at + count * 3;
  if (id instanceof Uint32Array && length === count) heap().u32.set(id, at);
  else writeIntegers(at, 'poses.id', id, count, 1, 2 ** 32 - 1);
  if (xy) writeFloats(xyAt, 'poses.xy', xy, count * 2);
  if (forward) writeFloats(forwardAt, 'poses.forward', forward, count * 2);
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
