import { describe } from '../../common/check.js';
import { isRecord } from '../input/json.js';
import { checkMapSize } from '../input/limits.js';
import { fail, listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { cellNumber, keyOf, toNumber } from '../input/values.js';
import type { Level } from '../level.js';
import { readNumbers } from './numbers.js';
import { isCrowdedPicture, isPicture, readDigits, readPicture } from './picture.js';

const USUAL_NAMES = [
  'costs',
  'collision',
  'collisions',
  'walls',
  'grid',
  'matrix',
  'map',
  'tiles',
  'cells',
  'data',
  'rows',
  'level',
];

function readCells(
  place: string,
  width: number,
  height: number,
  cellAt: (x: number, y: number) => unknown,
  reading: Reading,
): Level {
  const placeOf = (x: number, y: number): string => `${place}, row ${y + 1}, column ${x + 1}`;
  const values = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = cellAt(x, y);
      const value = typeof cell === 'boolean' ? Number(cell) : cellNumber(cell);
      if (Number.isNaN(value)) fail(placeOf(x, y), `${describe(cell)} is not a number`);
      values[y * width + x] = value;
    }
  }
  return readNumbers({ width, height, values, placeOf }, 'matrix', reading);
}

function readRows(place: string, rows: unknown[], reading: Reading): Level | undefined {
  const [first] = rows;
  if (typeof first !== 'string' && !Array.isArray(first)) return undefined;
  checkMapSize(place, first.length, rows.length);
  const isSymbol = (cell: unknown): boolean => typeof cell === 'string' && cell.length === 1;
  if (rows.every((row) => typeof row === 'string' || (Array.isArray(row) && row.every(isSymbol)))) {
    const lines = (rows as (string | string[])[]).map((row, y) => ({
      text: typeof row === 'string' ? row : row.join(''),
      number: y + 1,
    }));
    const level =
      readDigits(lines, reading) ??
      (isPicture(lines, reading) || isCrowdedPicture(lines) ? readPicture(lines, reading) : undefined);
    if (level || typeof first === 'string') return level && { ...level, format: 'matrix' };
  }
  rows.forEach((row, y) => {
    if (!Array.isArray(row)) fail(`${place}, row ${y + 1}`, `it is ${describe(row)}, but must be a list`);
    if (row.length !== first.length)
      fail(`${place}, row ${y + 1}`, `it has ${row.length} cells, but the first has ${first.length}`);
  });
  return readCells(place, first.length, rows.length, (x, y) => (rows[y] as unknown[])[x], reading);
}

/** A list of rows, alone or in an object; there, a flat list also serves if a width stands beside it. */
export function readMatrix(data: unknown, reading: Reading): Level | undefined {
  const { file } = reading;
  if (Array.isArray(data)) return readRows(file, data, reading);
  if (!isRecord(data)) return undefined;
  const members = new Map(Object.entries(data).map(([name, value]) => [keyOf(name), value]));
  const lists = [...members].filter(
    (member): member is [string, unknown[]] => Array.isArray(member[1]) && !isRecord(member[1][0]),
  );
  const matrices = lists.filter(([, list]) => Array.isArray(list[0]));
  const chosen =
    USUAL_NAMES.flatMap((usual) => lists.filter(([name]) => name === usual))[0] ??
    (matrices.length === 1 ? matrices[0] : undefined);
  if (!chosen) return undefined;
  const [name, list] = chosen;
  const ignored = [...members].filter(
    ([other, value]) => other !== name && typeof value === 'object' && value !== null,
  );
  if (ignored.length > 0)
    reading.warnings.add(`Only ${describe(name)} was read, not ${listOf(ignored.map(([other]) => other))}.`);
  const place = `${file}, ${describe(name)}`;
  const width = toNumber(members.get('width') ?? members.get('columns') ?? members.get('cols'));
  if (
    Array.isArray(list[0]) ||
    Number.isNaN(width) ||
    (typeof list[0] === 'string' &&
      list[0].length === width &&
      list.length === toNumber(members.get('height') ?? list.length))
  ) {
    const level = readRows(place, list, reading);
    if (level && !Number.isNaN(width) && level.width !== width)
      reading.warnings.add(
        `The file gives its width as ${width}, but its rows have ${level.width} cells. If they are columns, the map is now transposed.`,
      );
    const stated = toNumber(members.get('height'));
    if (level && !Number.isNaN(stated) && level.height !== stated)
      reading.warnings.add(`The file gives its height as ${stated}, but it has ${level.height} rows.`);
    return level;
  }
  const height = toNumber(members.get('height') ?? Math.ceil(list.length / width));
  checkMapSize(file, width, height);
  if (list.length !== width * height)
    fail(place, `it has ${list.length} cells, but a map of ${width} × ${height} needs ${width * height}`);
  return readCells(place, width, height, (x, y) => list[y * width + x], reading);
}
