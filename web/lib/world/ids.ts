import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { reject } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import { heap } from '../engine/module.js';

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

export function checkCount(name: string, count: number): number {
  return count <= MAX_UNITS ? count : reject(`The count of ${name}`, count, `at most ${MAX_UNITS}`, 'limit');
}
