import { checkGridSize, checkList, checkOptions, isList, reject } from '../../common/check.js';
import { BLOCKED } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import { allocateResult } from '../engine/status.js';
import { checkCost, isCost, type Size } from './cells.js';
import type { GridOptions } from './options.js';

/** What the values in rows mean. There is no default, because libraries disagree on 0, 1 and -1. */
export type RowOptions<T> = GridOptions &
  (
    | {
        /** The values that are walls, or a test for them. The rest cost 1. */
        blocked: readonly T[] | ((value: T, x: number, y: number) => boolean);
        cost?: undefined;
      }
    | {
        /** Gives each value's cost, or `BLOCKED`. */
        cost: (value: T, x: number, y: number) => number;
        blocked?: undefined;
      }
  );

function costFunction<T>(options: RowOptions<T> | undefined): (value: T, x: number, y: number) => number {
  const { blocked, cost } = checkOptions<Partial<RowOptions<T>>>('options', options ?? {}, [
    'blocked',
    'cost',
    'topology',
  ]);
  if ((blocked === undefined) === (cost === undefined)) {
    const message =
      'fromRows needs exactly one of options.blocked and options.cost, such as { blocked: [1] }.';
    throw new GridstrikeError('invalid-argument', message);
  }
  if (cost !== undefined) return typeof cost === 'function' ? cost : reject('cost', cost, 'a function');
  if (typeof blocked === 'function') return (value, x, y) => (blocked(value, x, y) ? BLOCKED : 1);
  if (!isList(blocked)) reject('blocked', blocked, 'an array of values or a function');
  const walls = new Set(blocked);
  // Numbers read from text are often still strings, and would give a map with no walls.
  const lookalikes = new Set<unknown>(
    Array.from(walls, (wall) =>
      typeof wall === 'string' ? Number.parseFloat(wall) : typeof wall === 'number' ? String(wall) : wall,
    ),
  );
  return (value, x, y) => {
    if (walls.has(value)) return BLOCKED;
    return lookalikes.has(value)
      ? reject(`rows[${y}][${x}]`, value, 'of the same type as its twin in blocked')
      : 1;
  };
}

export function costsOfRows<T>(
  rows: ArrayLike<ArrayLike<T>>,
  options: RowOptions<T>,
): Size & { costs: Float32Array } {
  const height = checkList('rows', rows).length;
  const costOf = costFunction(options);
  if (height === 0) reject('rows', rows, 'an array of at least one row');
  // By code point, so that an emoji is one cell.
  const rowAt = (y: number) =>
    (typeof rows[y] === 'string' ? Array.from(rows[y]) : checkList(`rows[${y}]`, rows[y])) as ArrayLike<T>;
  const width = rowAt(0).length;
  checkGridSize(width, height);

  const costs = allocateResult('the costs', () => new Float32Array(width * height));
  for (let y = 0; y < height; y++) {
    const row = rowAt(y);
    if (row.length !== width)
      reject(`The length of rows[${y}]`, row.length, `${width}, like that of rows[0]`);
    for (let x = 0; x < width; x++) {
      const value = row[x];
      if (value === undefined || Number.isNaN(value)) reject(`rows[${y}][${x}]`, value, "a cell's value");
      const cost = costOf(value, x, y);
      costs[y * width + x] = isCost(cost) ? cost : checkCost(`The cost of rows[${y}][${x}]`, cost);
    }
  }
  return { width, height, costs };
}
