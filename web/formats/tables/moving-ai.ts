// The maps and scenarios of the Moving AI pathfinding benchmarks.
import { describe } from '../../common/check.js';
import { BLOCKED, MAX_UNITS } from '../../common/constants.js';
import type { Point } from '../../common/types.js';
import { checkMapSize } from '../input/limits.js';
import { fail, listOf } from '../input/problem.js';
import { joinPath, type Reading } from '../input/reading.js';
import { toNumber } from '../input/values.js';
import type { Entity, Level } from '../level.js';
import { linesOf, plainLevel, wallValuesOf, warnOfSkipped } from './table.js';

/** One search of a Moving AI benchmark. */
export interface Scenario {
  bucket: number;
  /** The map's file, as the scenario names it. */
  map: string;
  width: number;
  height: number;
  start: Point;
  goal: Point;
  /** The cheapest path's cost under `diagonals: 'no-corners'`, rounded. */
  length: number;
}

export const isMovingAiMap = (text: string): boolean =>
  /^[ \t]*type[ \t]+octile\b/im.test(text.slice(0, 2000));

export const isScenarioFile = (text: string): boolean =>
  /^[ \t]*version[ \t]+[\d.]+\s+\d+[ \t]+\S*[a-z]/im.test(text.slice(0, 2000));

export function readMovingAiMap(file: string, text: string, reading: Reading): Level {
  const lines = linesOf(file, text);
  const start = lines.findIndex((line) => /^\s*map$/i.test(line.text)) + 1;
  if (start === 0) fail(file, 'its header does not end in a line that says "map"');
  const [width, height] = ['width', 'height'].map((side) => {
    const words = lines.slice(0, start).map((line) => line.text.trim().split(/\s+/, 2));
    const value = toNumber(words.find(([name]) => name.toLowerCase() === side)?.[1]);
    return Number.isNaN(value) ? fail(file, `its header gives no ${side}`) : value;
  });
  checkMapSize(file, width, height);
  for (const line of lines.slice(0, start - 1))
    if (!/^\s*(type|width|height)\s/i.test(line.text)) warnOfSkipped(line, 'a caption', reading.warnings);
  const rows = lines.slice(start);
  if (rows.length !== height)
    fail(file, `it has ${rows.length} rows, but its header gives a height of ${height}`);

  const walls = wallValuesOf(reading)?.map(String) ?? [...'@OTW'];
  const costByCode: number[] = [];
  for (const symbol of '.GS@OTW') costByCode[symbol.charCodeAt(0)] = 1;
  for (const symbol of walls) costByCode[symbol.charCodeAt(0)] = BLOCKED;
  const costs = new Float32Array(width * height);
  rows.forEach((line, y) => {
    const row = line.text.trimStart();
    const place = `${file}, line ${line.number}`;
    if (row.length !== width)
      fail(place, `it has ${row.length} cells, but the header gives a width of ${width}`);
    for (let x = 0; x < width; x++) {
      costs[y * width + x] =
        costByCode[row.charCodeAt(x)] ??
        fail(`${place}, column ${x + 1}`, `${describe(row[x])} is none of . G S @ O T W`);
    }
  });
  return plainLevel(reading, {
    format: 'moving-ai',
    width,
    height,
    costs,
    rule: `Walls: the characters ${listOf(walls)}. Every other cell costs 1.`,
  });
}

export function parseScenarios(file: string, text: string): Scenario[] {
  const lines = linesOf(file, text, MAX_UNITS);
  const start = lines.findIndex((line) => /^\s*version\s/i.test(line.text)) + 1;
  if (start === 0) fail(file, 'it is not a Moving AI scenario file, which opens with "version 1"');
  return lines.slice(start).map((line) => {
    const fields = line.text.trim().split(/\s+/, 100);
    const numbers = [fields[0], ...fields.slice(-7)].map(toNumber);
    if (
      fields.length < 9 ||
      !numbers.every((value, at) => value >= 0 && (at === 7 ? value < Infinity : Number.isInteger(value)))
    ) {
      fail(
        `${file}, line ${line.number}`,
        'it must give a bucket, a map, its width and height, start x and y, goal x and y, and a length',
      );
    }
    const [bucket, width, height, startX, startY, goalX, goalY, length] = numbers;
    return {
      bucket,
      map: fields.slice(1, -7).join(' '),
      width,
      height,
      start: { x: startX, y: startY },
      goal: { x: goalX, y: goalY },
      length,
    };
  });
}

export const scenarioName = (_: unknown, at: number): string => `Scenario ${at}`;

/** A scenario as a level: its map, with a spawn and a goal. */
export async function readScenario(text: string, reading: Reading): Promise<Level> {
  const { file } = reading;
  const scenarios = parseScenarios(file, text);
  const levels = scenarios.map(scenarioName);
  const index = reading.chooseLevel(levels.map((name) => [name]));
  const { map, start, goal, length } = scenarios[index];
  // The benchmarks name a map by its folder in their own archive, but usually keep it beside its scenarios.
  const path = joinPath(file, map.split(/[\\/]/).at(-1)!);
  const mapText = await reading.load(path, file, 'map').catch((error: unknown) => {
    if (joinPath(file, map) === path) throw error;
    return reading.load(joinPath(file, map), file, 'map');
  });
  const level = readMovingAiMap(path, mapText, reading);
  const marker = (type: string, { x, y }: Point): Entity => {
    if (x >= level.width || y >= level.height)
      fail(`${file}, scenario ${index}`, `its ${type} (${x}, ${y}) lies outside ${path}`);
    return { type, name: '', x: x + 0.5, y: y + 0.5, forward: { x: 1, y: 0 }, properties: {} };
  };
  return {
    ...level,
    name: levels[index],
    levels,
    entities: [marker('spawn', start), marker('goal', goal)],
    properties: { length },
  };
}
