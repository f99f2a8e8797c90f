// The names by which editors and engines mark walls and costs.
import { describe } from '../../common/check.js';
import { BLOCKED, MAX_COST, MIN_COST } from '../../common/constants.js';
import type { Point } from '../../common/types.js';
import { COST_RANGE, isCostOrWall } from '../costs.js';
import { isRecord } from '../input/json.js';
import type { Warnings } from '../input/problem.js';
import { cellNumber, keyOf, toBoolean, toNumber } from '../input/values.js';
import type { Properties, PropertyValue } from '../level.js';

const WALL_PROPERTY =
  /^(is)?(collides?|collision|collider|collidable|gecollide|solid|blocked|wall|obstacle|impassable)$/;
export const OPEN_PROPERTY = /^(is)?(walkable|passable)$/;
const COST_PROPERTY = /^(ge|move|movement|walk|terrain)?cost$/;
const ONE_WAY_PROPERTY = /^((ge)?(collides?|cost)(up|down|left|right|top|bottom){1,2}|oneway)$/;
const SIDE_PROPERTY = /^(?:ge)?collides?(up|down|left|right|top|bottom)$/;
const SIDES: Record<string, Point> = {
  up: { x: 0, y: -1 },
  top: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  bottom: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

const COLLISION_WORD =
  /^(colli(sions?|ders?|des?|dables?)|obstacles?|block(ed|ing|ers?)|impassable|unwalkable)$/;
const SOLID_WORD = /^solids?$/;
const WALL_WORD = /^walls?$/;
const NEGATION = /^(no|non|not|without)$/;
const BACKDROP = /^(bg|back|background|colou?rs?)$/;
const DECORATION = /^(tops?|mid|shadows?|decor\w*|deco|details?|overlays?|art|electric|torch(es)?|lights?)$/;
const SENSOR = /^(is)?(sensor|trigger)$/;

export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2}))/g, '$1 ')
    .toLowerCase()
    .split(/[^a-z]+/)
    .map((word) => word.replace(/(layer|map|mask|tiles)$/, ''))
    .filter(Boolean);
}

/** What a name such as 'MainCollisions', 'stone_wall' or 'Wall tops' says about blocking. */
export function senseOfName(name: string): 'collision' | 'wall' | undefined {
  const words = wordsOf(name);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(NEGATION)) return undefined;
  if (has(COLLISION_WORD)) return 'collision';
  if (has(SOLID_WORD) && !has(BACKDROP)) return 'collision';
  return has(WALL_WORD) && !has(DECORATION) && !has(BACKDROP) ? 'wall' : undefined;
}

/** Whether `marksOf` makes a wall, a cost, a terrain or an edge of a property with this name. */
export function marksMovement(name: string): boolean {
  const key = keyOf(name);
  const patterns = [WALL_PROPERTY, OPEN_PROPERTY, COST_PROPERTY, ONE_WAY_PROPERTY];
  return key === 'terrain' || key === 'opaque' || patterns.some((pattern) => pattern.test(key));
}

/** Properties together with the members of those that are classes. */
export function flatten(properties: Properties): [string, PropertyValue][] {
  return Object.entries(properties).flatMap(([name, value]): [string, PropertyValue][] =>
    isRecord(value) ? flatten(value as Properties) : [[name, value]],
  );
}

/** Whether a tile's collision shape only detects what touches it, by its class or its properties. */
export function isSensor(type: string, properties: Properties): boolean {
  return (
    SENSOR.test(keyOf(type)) ||
    flatten(properties).some(([name, value]) => {
      const key = keyOf(name);
      if (WALL_PROPERTY.test(key)) return toBoolean(value) === false;
      return (SENSOR.test(key) || OPEN_PROPERTY.test(key)) && toBoolean(value) === true;
    })
  );
}

/** What some properties state about movement. */
export interface Marks {
  wall?: { property: string; blocks: boolean };
  cost?: { property: string; value: number };
  terrain?: string;
  opaque?: boolean;
  /** The steps to the neighbours from which a tile cannot be entered. It can still be left towards them. */
  closedSides?: Point[];
}

/** Whether the properties that close a tile's sides are read, could be if asked for, or mean nothing here. */
export type SideRule = 'read' | 'unasked' | 'unsupported';

function costFrom(value: PropertyValue, subject: string, warnings: Warnings): number | undefined {
  const given = cellNumber(value) === Infinity ? BLOCKED : toNumber(value);
  if (isCostOrWall(given)) return given;
  const cost = given < 0 ? BLOCKED : Math.min(MAX_COST, Math.max(MIN_COST, given));
  const outcome = Number.isNaN(cost) ? 'was ignored' : `was read as ${cost === BLOCKED ? 'a wall' : cost}`;
  warnings.add(`${subject} is ${describe(value)}, not ${COST_RANGE}, and ${outcome}.`, 'cost');
  return Number.isNaN(cost) ? undefined : cost;
}

function flagFrom(value: PropertyValue, subject: string, warnings: Warnings): boolean | undefined {
  const truth = toBoolean(value);
  if (truth === undefined)
    warnings.add(`${subject} is ${describe(value)}, not true or false, and was ignored.`, 'flag');
  return truth;
}

export function marksOf(
  properties: Properties,
  owner: string,
  warnings: Warnings,
  sides: SideRule = 'unsupported',
): Marks {
  const marks: Marks = {};
  for (const [property, value] of flatten(properties)) {
    if (value === null || value === '') continue;
    const key = keyOf(property);
    const subject = `The property ${describe(property)} of ${owner}`;
    if (COST_PROPERTY.test(key)) {
      const cost = costFrom(value, subject, warnings);
      if (cost !== undefined) marks.cost = { property, value: cost };
    } else if (WALL_PROPERTY.test(key) || OPEN_PROPERTY.test(key)) {
      const truth = flagFrom(value, subject, warnings);
      if (truth !== undefined && !marks.wall?.blocks)
        marks.wall = { property, blocks: truth !== OPEN_PROPERTY.test(key) };
    } else if (key === 'terrain') {
      if (typeof value === 'string' || typeof value === 'number')
        marks.terrain = String(value).trim() || undefined;
      else warnings.add(`${subject} is ${describe(value)}, not a name, and was ignored.`, 'terrain');
    } else if (key === 'opaque') marks.opaque = flagFrom(value, subject, warnings);
    else if (ONE_WAY_PROPERTY.test(key) && toBoolean(value) !== false) {
      const side = sides === 'unsupported' ? undefined : SIDE_PROPERTY.exec(key)?.[1];
      const outcome = side
        ? 'and was ignored. Read it with the edges option'
        : 'which is not supported, and was ignored';
      if (side && sides === 'read') (marks.closedSides ??= []).push(SIDES[side]);
      else
        warnings.add(`${subject} depends on the direction of travel, ${outcome}.`, side ? 'side' : 'one-way');
    }
  }
  // Tiled saves only the members that differ from their class's defaults, which are in the project file.
  const unsettled = Object.keys(properties).find(
    (name) => isRecord(properties[name]) && WALL_PROPERTY.test(keyOf(name)),
  );
  if (unsettled && !marks.wall) {
    warnings.add(
      `The property ${describe(unsettled)} of ${owner} is a class, not true or false, and was ignored.`,
      'flag',
    );
  }
  return marks;
}
