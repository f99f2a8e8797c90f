// Checked, plain copies of a search's arguments, for calls that use them more than once or later.
import { checkList, checkObject, checkOptions, isList, reject } from '../../common/check.js';
import { MAX_CELLS } from '../../common/constants.js';
import type { Point } from '../../common/types.js';
import { checkCell, isPlace, type Size } from './cells.js';
import type { PathOptions, PathRequest } from './options.js';

function copyCells(name: string, cells: readonly Point[], size: Size): Point[] {
  const { length } = cells;
  if (length > MAX_CELLS) reject(`The count of ${name}`, length, `at most ${MAX_CELLS}`, 'limit');
  return Array.from({ length }, (_, at) => {
    const cell = cells[at];
    const [x, y] = [cell?.x, cell?.y];
    return isPlace(x, size.width) && isPlace(y, size.height)
      ? { x, y }
      : checkCell(`${name}[${at}]`, cell, size);
  });
}

export function copyGoal(name: string, goal: PathRequest['goal'], size: Size): PathRequest['goal'] {
  if (!Array.isArray(goal)) return checkCell(name, goal as Point, size);
  const cells = copyCells(name, goal, size);
  return cells.length > 0 ? cells : reject(name, goal, 'a cell or an array of at least one');
}

export function copyRequests(requests: readonly PathRequest[], size: Size): PathRequest[] {
  const copies: PathRequest[] = [];
  for (let index = 0, { length } = checkList('requests', requests); index < length; index++) {
    const name = `requests[${index}]`;
    const request = checkObject(name, requests[index], 'an object with start and goal');
    if ('options' in request) reject(`${name}.options`, 'set', 'left out: options are the second argument');
    copies.push(copyRequest(name, request, size));
  }
  return copies;
}

export function copyRequest(name: string, request: PathRequest, size: Size): PathRequest {
  const { start, goal } = checkObject(name, request, 'an object with start and goal');
  return { start: checkCell(`${name}.start`, start, size), goal: copyGoal(`${name}.goal`, goal, size) };
}

/** The values are left for a `Request` to check. */
export function copyOptions(options: PathOptions = {}, known: readonly string[], size: Size): PathOptions {
  const given: Record<string, unknown> = checkOptions('options', options as Record<string, unknown>, known);
  const copy = (name: string, value: unknown): unknown => {
    if (!['avoid', 'noStop', 'endsMove'].includes(name) || !isList(value)) return value;
    return Array.isArray(value) ? copyCells(name, value, size) : (value as Int32Array).slice();
  };
  return Object.fromEntries(known.map((name) => [name, copy(name, given[name])]));
}
