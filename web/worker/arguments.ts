// A request may wait its turn, so its arguments are checked and copied when it is made. The copies are plain:
// an engine's vectors and sprites cannot be sent to a worker.
import { checkList, checkObject, checkOptions, reject } from '../common/check.js';
import type { Point } from '../common/types.js';
import type { Size } from '../lib/grid/cells.js';
import type { Cells, PathOptions, PathRequest } from '../lib/grid/options.js';
import { Request } from '../lib/grid/request.js';

type Goal = Point | readonly Point[];

const plainPoint = ({ x, y }: Point): Point => ({ x, y });

const plainCells = (cells: Cells): Cells =>
  Array.isArray(cells) ? cells.map(plainPoint) : (cells as Int32Array).slice();

const checker = new Request();

/** Copies arguments, and throws for a bad one just as the grid would. */
export class Arguments {
  readonly #size: Size;
  readonly options: PathOptions;

  constructor(size: Size, options: PathOptions | undefined, known: readonly string[]) {
    checker.setOptions(size, options, known);
    const values = known.map((name) => [name, options?.[name as keyof PathOptions]]);
    this.#size = size;
    this.options = Object.fromEntries(
      values.map(([name, value]) => [name, typeof value === 'object' ? plainCells(value) : value]),
    );
  }

  start(start: Point, name?: string): Point {
    checker.setStart(this.#size, start, name);
    return plainPoint(start);
  }

  goal(goal: Goal, name?: string): Goal {
    checker.setGoal(this.#size, goal, name);
    return Array.isArray(goal) ? goal.map(plainPoint) : plainPoint(goal as Point);
  }

  requests(requests: readonly PathRequest[]): PathRequest[] {
    return Array.from(checkList('requests', requests) as readonly PathRequest[], (request, index) => {
      const name = `requests[${index}]`;
      const { start, goal } = checkObject(name, request, 'an object with start and goal');
      return { start: this.start(start, `${name}.start`), goal: this.goal(goal, `${name}.goal`) };
    });
  }
}

export function checkControl(control: { signal?: unknown; onProgress?: unknown }, known: string[]): void {
  const { signal, onProgress } = checkOptions('control', control, known);
  if (signal !== undefined && typeof (signal as AbortSignal | null)?.addEventListener !== 'function') {
    reject('signal', signal, 'an AbortSignal');
  }
  if (onProgress !== undefined && typeof onProgress !== 'function')
    reject('onProgress', onProgress, 'a function');
}
