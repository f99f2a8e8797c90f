import { checkInteger, checkList, reject } from './check.js';
import { MAX_UNITS } from './constants.js';

/** How many points of `parts` numbers `xy` holds: `count` if that is given, else all. */
export function countPoints(name: string, xy: unknown, count: number | undefined, parts = 2): number {
  const { length } = checkList(name, xy);
  if (count === undefined && length % parts > 0)
    reject(name, xy, parts === 2 ? 'x and y pairs, so of an even length' : 'x, y and z triples');
  const points = count === undefined ? length / parts : checkInteger('count', count, 0, Infinity);
  if (points > MAX_UNITS) reject(`The count of ${name}`, points, `at most ${MAX_UNITS}`, 'limit');
  checkLength(name, xy, points * parts, count === undefined);
  return points;
}

/** Without a `count`, arrays must match exactly: a longer one is likelier a mistake than spare room. */
export function checkLength(name: string, values: unknown, length: number, exact: boolean): void {
  const actual = checkList(name, values).length;
  if (actual < length) reject(name, values, `an array of ${exact ? '' : 'at least '}${length}`);
  if (exact && actual > length)
    reject(name, values, `an array of ${length}. Pass count to use only its start`);
}

/**
 * A list whose first `length` entries can be read without running a getter. A typed array is one already, and a
 * plain one is copied.
 */
export function settled<T>(values: ArrayLike<T>, length: number): ArrayLike<T> {
  return Array.isArray(values) ? values.slice(0, length) : values;
}

/** Checks a list's length, as `checkLength` does, and settles it. */
export function checkColumn(
  name: string,
  values: unknown,
  length: number,
  exact: boolean,
): ArrayLike<number> {
  checkLength(name, values, length, exact);
  return settled(values as ArrayLike<number>, length);
}
