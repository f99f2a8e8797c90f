import { describe } from '../../common/check.js';
import { fail } from './problem.js';
import { toNumber } from './values.js';

const MAX_ID = 2 ** 32 - 1;

function checkCount(place: string, found: number, needed: number): void {
  if (found !== needed) fail(place, `its data holds ${found} cells, but its size needs ${needed}`);
}

function failAtCell(place: string, cell: number, width: number, value: unknown): never {
  const at = `${place}, cell (${cell % width}, ${Math.floor(cell / width)})`;
  return fail(at, `${describe(value)} must be a whole number from 0 to ${MAX_ID}`);
}

/** A layer's tile ids or values from a JSON list. */
export function cellsFromList(
  place: string,
  list: ArrayLike<unknown>,
  width: number,
  height: number,
): Uint32Array {
  checkCount(place, list.length, width * height);
  const cells = new Uint32Array(list.length);
  for (let cell = 0; cell < cells.length; cell++) {
    const value = toNumber(list[cell]);
    cells[cell] = value;
    if (cells[cell] !== value) failAtCell(place, cell, width, list[cell]);
  }
  return cells;
}

/** The same from numbers between commas and spaces, without making a string of each. */
export function cellsFromText(place: string, text: string, width: number, height: number): Uint32Array {
  const cells = new Uint32Array(width * height);
  let count = 0;
  let value = -1;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if (code >= 48 && code <= 57) value = Math.max(value, 0) * 10 + code - 48;
    else if (code !== 44 && code > 32 && code !== 160) failAtCell(place, count, width, text[at]);
    else if (value >= 0) {
      if (value > MAX_ID) failAtCell(place, count, width, value);
      if (count < cells.length) cells[count] = value;
      count++;
      value = -1;
    }
  }
  checkCount(place, count, cells.length);
  return cells;
}
