// Checks the options that say which steps there are, and gives them as the engine takes them.
import * as L from '../../../build/wasm/layout.js';
import { checkChoice, checkInteger, checkNumber } from '../../common/check.js';
import { MAX_SIDE } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Diagonals } from './options.js';
import type { Board } from './shared-grid.js';

/** `what` names an option or a call. */
export function refuseOnHexes({ topology }: Board, what: string): void {
  if (topology === 'square') return;
  throw new GridstrikeError(
    'invalid-argument',
    `${what} is only for square cells, and this grid is '${topology}'.`,
  );
}

/** To the engine, two of a hex's six neighbours are diagonal. */
export function checkDiagonals(board: Board, diagonals: Diagonals | undefined): number {
  if (diagonals === undefined) return board.topology === 'square' ? L.Diagonals_Never : L.Diagonals_Always;
  refuseOnHexes(board, 'diagonals');
  return checkChoice('diagonals', diagonals, L.Diagonals_NAMES);
}

export function checkDiagonalCost(board: Board, cost: number | undefined): number {
  if (cost === undefined) return board.topology === 'square' ? Math.SQRT2 : 1;
  refuseOnHexes(board, 'diagonalCost');
  return checkNumber('diagonalCost', cost, 1, 2);
}

export function checkSize(board: Board, size: unknown): number {
  if (checkInteger('size', size, 1, MAX_SIDE) > 1) refuseOnHexes(board, 'A size above 1');
  return size as number;
}
