import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkList, checkOptions } from '../../common/check.js';
import { checkColumn, settled } from '../../common/lists.js';
import { rewriteDirection, writeFloats, writeIntegers } from '../combat/columns.js';
import { heap } from '../engine/module.js';
import type { Handle } from '../engine/resource.js';
import { stage } from '../engine/staging.js';
import { BAD_DATA, checkAllocated } from '../engine/status.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { checkCount, placeOf } from './ids.js';
import { onGrid } from './unit.js';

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

// What `units()` returns can be edited and passed back.
const POSE_SETTINGS = ['count', ...L.UnitRow_COLUMNS.map(([name]) => name)];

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
  const apply = (): number => {
    const status = native.setPoses(count, at << 2, xyAt << 2, forwardAt << 2);
    if (status !== BAD_DATA) checkAllocated(status, 'the buildings');
    grid.noteEdit();
    return status;
  };
  if (apply() !== BAD_DATA) return;

  // Either some value is at fault, or rounding to float32 took a good one out of range.
  for (let i = 0; i < count; i++) {
    placeOf(native, `poses.id[${i}]`, id[i]);
    if (forward) rewriteDirection(forwardAt, 'poses.forward', forward, i);
    for (let k = 2 * i; xy && k < 2 * i + 2; k++) {
      const side = k % 2 ? grid.height : grid.width;
      heap().f32[xyAt + k] = Math.min(onGrid(`poses.xy[${k}]`, xy[k], side), side * (1 - 2 ** -23));
    }
  }
  apply();
}
