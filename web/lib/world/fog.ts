import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import { checkInteger, reject } from '../../common/check.js';
import { MAX_TEAM } from '../combat/columns.js';
import { heap } from '../engine/module.js';
import { resized } from '../engine/results.js';
import { stage } from '../engine/staging.js';
import type { SharedGrid } from '../grid/shared-grid.js';

/** The engine writes each row in whole blocks of this many cells. */
const BLOCK = 64;

export const checkTeam = (team: number): number => checkInteger('team', team, 0, MAX_TEAM);

export function readFog(
  native: NativeWorld,
  grid: SharedGrid,
  team: number,
  out: Uint8Array | undefined,
): Uint8Array {
  checkTeam(team);
  if (out !== undefined && !(out instanceof Uint8Array))
    reject('out', out, 'an earlier result, or another Uint8Array');
  const count = grid.width * grid.height;
  const cells = resized<Uint8Array>(Uint8Array, out, count);
  const address = stage(count + BLOCK);
  native.readFog(team, address);
  cells.set(heap().u8.subarray(address, address + count));
  return cells;
}
