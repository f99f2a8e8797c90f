// Libraries disagree on what 0, 1 and -1 mean, so a bare table is read by the values that it holds.
import { BLOCKED } from '../../common/constants.js';
import { COST_RANGE, isCost, isCostOrWall } from '../costs.js';
import { fail, listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { cellNumber } from '../input/values.js';
import { senseOfName, wordsOf } from '../layers/conventions.js';
import type { Level } from '../level.js';
import { plainLevel, wallValuesOf, type Table } from './table.js';

interface Meaning {
  rule: string;
  isWall(value: number): boolean;
  /** Other values are costs; if not, they all cost 1. */
  areCosts: boolean;
}

type Fact = 'zero' | 'one' | 'minusOne' | 'infinity' | 'other' | 'fraction' | 'notCost';

function factsOf(values: Float64Array): Partial<Record<Fact, boolean>> {
  const facts: Partial<Record<Fact, boolean>> = {};
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value === 0) facts.zero = true;
    else if (value === 1) facts.one = true;
    else if (value === -1) facts.minusOne = true;
    else if (value === Infinity) facts.infinity = true;
    else {
      facts.other = true;
      facts.fraction ||= !Number.isInteger(value);
      facts.notCost ||= !isCost(value);
    }
  }
  return facts;
}

const BARRIER_WORD = /^(blocks?|barriers?|boundary|boundaries)$/;

/** Tiled names a layer's CSV file after the map and the layer, as in map_Collisions. "City walls" names a level. */
function namesWallLayer(stem: string): boolean {
  const layer = stem.slice(stem.indexOf('_') + 1);
  const [sense, words] = [senseOfName(layer) ?? senseOfName(stem), wordsOf(layer)];
  if (sense === 'collision') return true;
  return (layer !== stem || words.length === 1) && (!!sense || BARRIER_WORD.test(words.at(-1) ?? ''));
}

/** The first few different values, for a message. */
function sampleOf(values: Float64Array): string {
  const seen = new Set<number>();
  for (let at = 0; at < values.length && seen.size <= 8; at++)
    if (values[at] !== values[at - 1]) seen.add(values[at]);
  const shown = [...seen].slice(0, 8).sort((a, b) => a - b);
  return `${shown.join(', ')}${seen.size > 8 ? ' and more' : ''}`;
}

function guessMeaning(table: Table, reading: Reading): Meaning {
  const { zero, one, minusOne, infinity, other, fraction, notCost } = factsOf(table.values);
  const { numbers } = reading.options;
  const wallName = infinity ? (minusOne ? '-1 or infinity' : 'infinity') : '-1';
  const isMarked = (value: number): boolean => value === BLOCKED || value === Infinity;
  const costs: Meaning = {
    rule: `The numbers are costs, and ${wallName} is a wall.`,
    isWall: isMarked,
    areCosts: true,
  };
  const marked: Meaning = {
    rule: `The numbers are tiles: ${wallName} is a wall, and every other is open.`,
    isWall: isMarked,
    areCosts: false,
  };
  const filled = (empty: number): Meaning => ({
    rule: `The numbers are tiles: ${empty} is open, and every other is a wall.`,
    isWall: (value) => value !== empty,
    areCosts: false,
  });
  const zeroDecides = zero && !minusOne && !infinity;
  // Tiled writes whole numbers, and -1 where there is no tile. No cost is 0, and most maps of costs have a 1.
  const couldBeTiled = minusOne && !infinity && (zero || !(one || table.hasDecimals));

  let meaning: Meaning;
  if (numbers === 'costs' || (fraction && numbers !== 'tiles')) {
    meaning = zeroDecides
      ? { ...costs, rule: 'The numbers are costs, and 0 is a wall.', isWall: (value) => value === 0 }
      : costs;
  } else if (couldBeTiled && namesWallLayer(reading.stem)) meaning = filled(-1);
  else if (zeroDecides) meaning = filled(0);
  else meaning = zero || notCost || numbers === 'tiles' ? marked : costs;

  const isCertain = meaning.areCosts && (numbers === 'costs' || ((fraction || infinity) && !zero));
  if (!isCertain && (one || minusOne || other)) {
    reading.warnings.add(
      `A table of numbers can hold tile ids or costs, and this one, of ${sampleOf(table.values)}, does not say. ${meaning.rule} If that is wrong, list the numbers of walls in walls.values, and set numbers to 'costs' or 'tiles'.`,
    );
  }
  return meaning;
}

function chosenMeaning(table: Table, chosen: readonly (number | string)[], reading: Reading): Meaning {
  const walls = new Set(chosen.map((value) => cellNumber(String(value))));
  if (walls.has(NaN))
    fail(reading.file, `it holds numbers, but walls.values has ${listOf(chosen)}`, 'invalid-argument');
  if (walls.size > 0 && !table.values.some((value) => walls.has(value)))
    reading.warnings.add('No cell holds any of walls.values.');
  const { numbers } = reading.options;
  const areCosts = numbers ? numbers === 'costs' : !!factsOf(table.values).fraction;
  const rest = areCosts ? 'The other numbers are costs.' : 'Every other cell costs 1.';
  return {
    rule: `Walls: the values ${listOf(walls)}, as the walls option asks. ${rest}`,
    isWall: (value) => value === Infinity || walls.has(value),
    areCosts,
  };
}

export function readNumbers(table: Table, format: 'csv' | 'matrix' | 'text', reading: Reading): Level {
  const { width, height, values } = table;
  const chosen = wallValuesOf(reading);
  const { rule, isWall, areCosts } = chosen
    ? chosenMeaning(table, chosen, reading)
    : guessMeaning(table, reading);
  const costs = new Float32Array(values.length);
  for (let cell = 0; cell < costs.length; cell++) {
    const cost = isWall(values[cell]) ? BLOCKED : areCosts ? values[cell] : 1;
    if (!isCostOrWall(cost)) {
      fail(
        table.placeOf(cell % width, Math.floor(cell / width)),
        `${cost} is not ${COST_RANGE}. If it is a wall, list it in walls.values`,
      );
    }
    costs[cell] = cost;
  }
  return plainLevel(reading, { format, width, height, costs, rule });
}
