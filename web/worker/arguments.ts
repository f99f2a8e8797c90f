// A request may wait its turn, so its arguments are checked and copied when it is made. The copies are plain:
// an engine's vectors and sprites cannot be sent to a worker.
import { checkList, checkOptions, reject } from '../common/check.js';
import type { Point } from '../common/types.js';
import { checkCell } from '../lib/grid/cells.js';
import type { PathOptions, PathRequest } from '../lib/grid/options.js';
import { copyGoal, copyOptions, copyRequest } from '../lib/grid/copies.js';
import { Request } from '../lib/grid/request.js';
import type { Board } from '../lib/grid/shared-grid.js';
import type { BatchControl } from './pool.js';

type Goal = Point | readonly Point[];

const checker = new Request();

/** Copies arguments, and throws for a bad one just as the grid would. */
export class Arguments {
  readonly #board: Board;
  readonly options: PathOptions;

  constructor(board: Board, options: PathOptions | undefined, known: readonly string[]) {
    this.#board = board;
    this.options = copyOptions(options, known, board);
    checker.setOptions(board, this.options, known);
  }

  start(start: Point): Point {
    return checkCell('start', start, this.#board);
  }

  goal(goal: Goal): Goal {
    return copyGoal('goal', goal, this.#board);
  }

  requests(requests: readonly PathRequest[]): PathRequest[] {
    return Array.from(checkList('requests', requests) as readonly PathRequest[], (request, index) =>
      copyRequest(`requests[${index}]`, request, this.#board),
    );
  }
}

export function checkControl(control: BatchControl, known: string[]): BatchControl {
  const { signal, onProgress } = checkOptions('control', control, known);
  if (signal !== undefined && typeof (signal as AbortSignal | null)?.addEventListener !== 'function') {
    reject('signal', signal, 'an AbortSignal');
  }
  if (onProgress !== undefined && typeof onProgress !== 'function')
    reject('onProgress', onProgress, 'a function');
  return { signal, onProgress };
}
