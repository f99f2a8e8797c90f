import { checkGridSize, checkList, checkObject, reject } from '../common/check.js';
import { BLOCKED } from '../common/constants.js';
import { COST_RANGE, isCostOrWall } from './costs.js';
import { isRecord } from './input/json.js';
import { failTooDeep, MAX_DEPTH } from './input/limits.js';
import type { Level, LevelInput, Properties } from './level.js';
import { parseBoard } from './own/board.js';
import { parseDetails } from './own/schema.js';

function copyCosts(given: ArrayLike<number> | undefined, cells: number): Float32Array {
  if (given === undefined) return new Float32Array(cells).fill(1);
  if (checkList('level.costs', given).length !== cells)
    reject('level.costs', given, `${cells} long (width × height)`);
  const costs = new Float32Array(cells);
  for (let cell = 0; cell < cells; cell++) {
    const cost = given[cell];
    if (typeof cost !== 'number' || !isCostOrWall(cost)) {
      reject(`level.costs[${cell}]`, cost, `BLOCKED (${BLOCKED}) or ${COST_RANGE}`);
    }
    costs[cell] = cost;
  }
  return costs;
}

/** Copies what JSON can hold and refuses the rest, which would change in silence when written. */
function copyJson<T>(name: string, value: T, depth: number): T {
  if (typeof value !== 'object' || value === null) {
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value;
    return reject(name, value, 'text, a finite number, true, false, null, an array or a plain object');
  }
  if (depth > MAX_DEPTH) failTooDeep(name.slice(0, 60));
  if (Array.isArray(value))
    return Array.from(value, (item, at) => copyJson(`${name}[${at}]`, item, depth + 1)) as T;
  if (Object.prototype.toString.call(value) !== '[object Object]')
    reject(name, value, 'a plain object or an array');
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(
    members.map(([key, member]) => [
      key,
      copyJson(`${name}.${key}`, member, Array.isArray(member) ? depth : depth + 1),
    ]),
  ) as T;
}

function extraOf({ extra }: { extra?: unknown }): Properties | undefined {
  return extra === undefined || isRecord(extra) ? (extra as Properties) : reject('extra', extra, 'an object');
}

/** A whole, checked level from as little as a size. It shares nothing with its input. */
export function createLevel(level: LevelInput): Level {
  const { width, height } = checkObject('level', level);
  checkGridSize(width, height);
  const costs = copyCosts(level.costs, width * height);
  const details = copyJson('level', parseDetails('level', level, 'invalid-argument', extraOf), 1);
  const board = parseBoard(
    'level',
    level,
    { ...details, width, height },
    'invalid-argument',
    ({ cells }) => cells,
  );
  return {
    ...details,
    width,
    height,
    costs,
    ...board,
    format: 'gridstrike',
    rule: 'The level states every wall and cost.',
    warnings: [],
    layers: [],
    levels: [details.name],
  };
}
