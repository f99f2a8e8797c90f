import * as L from '../../../build/wasm/layout.js';
import { checkOptions } from '../../common/check.js';
import { stepsBetween } from '../../common/topology.js';
import type { Point } from '../../common/types.js';
import { checkCell, isPlace } from './cells.js';
import type { StepOptions } from './options.js';
import { checkDiagonalCost, checkDiagonals } from './steps.js';
import type { Board } from './shared-grid.js';

/** Measures from one cell to another on open ground. */
function measureFor(
  board: Board,
  options: StepOptions,
  countsSteps = false,
): (from: Point, to: Point) => number {
  const { diagonals, diagonalCost } = checkOptions('options', options, ['diagonals', 'diagonalCost']);
  checkDiagonalCost(board, diagonalCost);
  const cutsCorners = checkDiagonals(board, diagonals) !== L.Diagonals_Never && board.topology === 'square';
  return (from, to) => {
    const corners = cutsCorners ? Math.min(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) : 0;
    return (
      stepsBetween(board.topology, from, to) - 2 * corners + corners * (countsSteps ? 1 : (diagonalCost ?? 1))
    );
  };
}

export function distance(board: Board, from: Point, to: Point, options: StepOptions): number {
  return measureFor(board, options)(checkCell('from', from, board), checkCell('to', to, board));
}

export function neighbors(board: Board, cell: Point, options: StepOptions): Point[] {
  const measure = measureFor(board, options, true);
  const middle = checkCell('cell', cell, board);
  return [-1, 0, 1]
    .flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: middle.x + dx, y: middle.y + dy })))
    .filter(
      (other) =>
        isPlace(other.x, board.width) && isPlace(other.y, board.height) && measure(middle, other) === 1,
    );
}
