import { checkBoolean, checkChoice, checkInteger, checkOptions, reject } from '../common/check.js';
import type { ReadOptions, WallChoice } from './level.js';

function checkItems(name: string, list: unknown, types: string[], expected: string): void {
  if (list === undefined) return;
  if (!Array.isArray(list)) reject(name, list, `an array of ${expected}`);
  for (const [at, item] of list.entries())
    if (!types.includes(typeof item)) reject(`${name}[${at}]`, item, `one of the ${expected}`);
}

function checkText(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'string') reject(name, value, 'a string');
}

function checkWalls(walls: WallChoice): void {
  const { layers, property, values } = checkOptions('options.walls', walls, ['layers', 'property', 'values']);
  checkItems('options.walls.layers', layers, ['string'], 'names of layers');
  checkItems('options.walls.values', values, ['string', 'number'], 'numbers or names in the file');
  checkText('options.walls.property', property);
  if ((layers ?? property ?? values) === undefined)
    reject('options.walls', walls, 'given layers, a property or values');
}

export function checkReadOptions(options: ReadOptions): ReadOptions {
  const { name, resolve, project, level, walls, numbers, edges, hex } = checkOptions('options', options, [
    'name',
    'resolve',
    'project',
    'level',
    'walls',
    'numbers',
    'edges',
    'hex',
  ]);
  checkText('options.name', name);
  if (resolve !== undefined && typeof resolve !== 'function')
    reject('options.resolve', resolve, 'a function');
  if (typeof level === 'number') checkInteger('options.level', level, 0, Infinity);
  else checkText('options.level', level);
  if (walls !== undefined) checkWalls(walls);
  if (numbers !== undefined) checkChoice('options.numbers', numbers, ['costs', 'tiles']);
  if (edges !== undefined) checkBoolean('options.edges', edges);
  if (hex !== undefined) checkBoolean('options.hex', hex);
  return { name, resolve, project, level, walls, numbers, edges, hex };
}
