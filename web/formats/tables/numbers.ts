// Libraries disagree on what 0, 1 and -1 mean, so a bare table is read by the values that it holds.
import { BLOCKED } from '../../common/constants.js';
import { COST_RANGE, isCost, isCostOrWall } from '../costs.js';
import { fail, listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { toNumber } from '../input/values.js';
import { senseOfName } from '../layers/conventions.js';
import type { Level } from '../level.js';
import { plainLevel, wallValuesOf, type Table } from './table.js';

interface Meaning {
  rule: string;
  isWall(value: number): boolean;
  /** Other values are costs; if not, they all cost 1. */
  areCosts: boolean;
}

function factsOf(
  values: Float64Array,
): Record<'zero' | 'one' | 'minusOne' | 'other' | 'fraction' | 'notCost', boolean> {
  const facts = { zero: false, one: false, minusOne: false, other: false, fraction: false, notCost: false };
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value === 0) facts.zero = true;
    else if (value === 1) facts.one = true;
    else if (value === -1) facts.minusOne = true;
    else {
      facts.other = true;
      facts.fraction ||= !Number.isInteger(value);
      facts.notCost ||= !isCost(value);
    }
  }
  return facts;
}

function guessMeaning(table: Table, reading: Reading): Meaning {
  const { zero, one, minusOne, other, fraction, notCost } = factsOf(table.values);
  const { numbers } = reading.options;
  const costs = (wall: number): Meaning => ({
    rule: `The numbers are costs, and ${wall} is a wall.`,
    isWall: (value) => value === wall,
    areCosts: true,
  });
  const filled = (empty: number): Meaning => ({
    rule: `The numbers are tiles: ${empty} is open, and every other is a wall.`,
    isWall: (value) => value !== empty,
    areCosts: false,
  });
  const minusOneBlocks: Meaning = {
    rule: 'The numbers are tiles: -1 is a wall, and every other is open.',
    isWall: (value) => value === -1,
    areCosts: false,
  };

  let meaning: Meaning;
  if (numbers === 'costs' || (fraction && numbers !== 'tiles'))
    meaning = costs(zero && !minusOne ? 0 : BLOCKED);
  // Tiled's CSV export is named after its layer, and writes -1 where there is no tile.
  else if (minusOne && other && (zero || !one) && senseOfName(reading.stem)) meaning = filled(-1);
  else if (zero && !minusOne) meaning = filled(0);
  else meaning = zero || notCost || numbers === 'tiles' ? minusOneBlocks : costs(BLOCKED);

  const isCertain = meaning.areCosts && (numbers === 'costs' || (fraction && !zero));
  if (!isCertain && (one || minusOne || other)) {
    reading.warnings.add(
      `A table of numbers can hold tile ids or costs, and this one does not say. ${meaning.rule} If that is wrong, set walls.values, and set numbers to 'costs' or 'tiles'.`,
    );
  }
  return meaning;
}

function chosenMeaning(table: Table, chosen: readonly (number | string)[], reading: Reading): Meaning {
  const walls = new Set(chosen.map(toNumber));
  if (walls.has(NaN))
    fail(reading.file, `it holds numbers, but walls.values has ${listOf(chosen)}`, 'invalid-argument');
  if (walls.size > 0 && !table.values.some((value) => walls.has(value)))
    reading.warnings.add('No cell holds any of walls.values.');
  const { numbers } = reading.options;
  const areCosts = numbers ? numbers === 'costs' : factsOf(table.values).fraction;
  const rest = areCosts ? 'The other numbers are costs.' : 'Every other cell costs 1.';
  return {
    rule: `Walls: the values ${listOf(walls)}, as the walls option asks. ${rest}`,
    isWall: (value) => walls.has(value),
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
