import * as v from 'valibot';
import { describe } from '../../common/check.js';
import { BLOCKED } from '../../common/constants.js';
import { COST_RANGE, isCostOrWall } from '../costs.js';
import { roleOf } from '../entities/roles.js';
import { checkMapSize } from '../input/limits.js';
import { fail } from '../input/problem.js';
import { numeric, parseWith, rawList, rawRecord, toNumber, whole } from '../input/values.js';
import type { Reading } from '../input/reading.js';
import type { Level, Properties, Size } from '../level.js';
import { parseBoard } from './board.js';
import { NEWEST_VERSION, parseDetails, partFields, TERRAIN_SYMBOLS, unknownFields } from './schema.js';

const NUMERIC_PROPERTIES = [
  'team',
  'health',
  'speed',
  'bodyRadius',
  'damage',
  'cooldown',
  'turnSpeed',
  'sweep',
  'count',
  'interval',
];

const versionSchema = v.object({ version: v.pipe(numeric, v.minValue(1, 'at least 1')) });
const cellsSchema = v.object({
  width: whole,
  height: whole,
  legend: v.optional(rawRecord, { '.': 1, '#': BLOCKED }),
  rows: rawList,
});
const terrainSchema = v.object({ names: rawList, rows: rawList });
const extraSchema = v.object({ extra: v.nullish(rawRecord) });

function costOf(value: unknown, place: () => string): number {
  const cost = toNumber(value);
  return isCostOrWall(cost)
    ? cost
    : fail(place(), `${describe(value)} must be ${BLOCKED} for a wall, or ${COST_RANGE}`);
}

/** Visits the cells of rows, each of which is text or a list. */
function eachCell(
  owner: string,
  rows: unknown[],
  { width, height }: Size,
  visit: (cell: number, row: string | unknown[], x: number, place: string) => void,
): void {
  if (rows.length !== height) fail(owner, `it has ${rows.length} rows, but its height is ${height}`);
  rows.forEach((row, y) => {
    const place = `${owner}, rows[${y}]`;
    if (typeof row !== 'string' && !Array.isArray(row))
      fail(place, `it is ${describe(row)}, not text or a list`);
    if (row.length !== width) fail(place, `it has ${row.length} cells, but the width is ${width}`);
    for (let x = 0; x < width; x++) visit(y * width + x, row, x, place);
  });
}

function readCosts(
  file: string,
  { width, height, legend, rows }: v.InferOutput<typeof cellsSchema>,
): Float32Array {
  checkMapSize(file, width, height);
  const costByCode: number[] = [];
  for (const [symbol, value] of Object.entries(legend)) {
    if (symbol.length !== 1) fail(`${file}, legend`, `${describe(symbol)} must be one character`);
    costByCode[symbol.charCodeAt(0)] = costOf(value, () => `${file}, legend ${describe(symbol)}`);
  }
  const costs = new Float32Array(width * height);
  eachCell(file, rows, { width, height }, (cell, row, x, place) => {
    costs[cell] =
      typeof row === 'string'
        ? (costByCode[row.charCodeAt(x)] ??
          fail(`${place}[${x}]`, `${describe(row[x])} is not in the legend`))
        : costOf(row[x], () => `${place}[${x}]`);
  });
  return costs;
}

function readTerrain(owner: string, terrain: object, size: Size): Uint8Array {
  const { names, rows } = parseWith(terrainSchema, owner, terrain);
  const cells = new Uint8Array(size.width * size.height);
  eachCell(owner, rows, size, (cell, row, x, place) => {
    const value = typeof row === 'string' ? TERRAIN_SYMBOLS.indexOf(row[x]) : toNumber(row[x]);
    cells[cell] = value;
    if (cells[cell] !== value || value > names.length)
      fail(`${place}[${x}]`, `${describe(row[x])} stands for none of the ${names.length} names`);
  });
  return cells;
}

/** The unknown fields of a level of version 2. */
function usersFields(file: string, level: object): Properties | undefined {
  const { extra } = parseWith(extraSchema, file, level);
  return unknownFields({ ...partFields(unknownFields(level, false)).free, ...extra }, false);
}

/** A tool that saves every value as text must not turn a tower's damage back to the default. */
function restoreNumbers(properties: Properties): void {
  for (const name of NUMERIC_PROPERTIES) {
    if (Number.isFinite(toNumber(properties[name]))) properties[name] = toNumber(properties[name]);
  }
}

export function readOwn(data: object, { file, options, warnings }: Reading): Level {
  if (options.walls)
    warnings.add('The walls option was ignored, because a gridstrike file states every wall.');
  const { version } = parseWith(versionSchema, file, data);
  if (version > NEWEST_VERSION || !Number.isInteger(version)) {
    const cause = `it is a gridstrike level of version ${version}, and this release reads up to version ${NEWEST_VERSION}`;
    fail(file, `${cause}. Update gridstrike`, 'newer-version');
  }
  const cells = parseWith(cellsSchema, file, data);
  const costs = readCosts(file, cells);
  const details = parseDetails(file, data, 'invalid-file', (owner, isEntity) =>
    isEntity || version === 1 ? unknownFields(owner, isEntity) : usersFields(file, owner),
  );
  const board =
    version > 1 &&
    parseBoard(file, data, { ...details, ...cells }, 'invalid-file', (terrain, place) =>
      readTerrain(place, terrain, cells),
    );
  for (const entity of details.entities.filter(roleOf)) restoreNumbers(entity.properties);
  return {
    ...details,
    width: cells.width,
    height: cells.height,
    costs,
    ...board,
    format: 'gridstrike',
    rule: 'The file states every wall and cost.',
    warnings: [],
    layers: [],
    levels: [details.name],
  };
}
