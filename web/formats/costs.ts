import { BLOCKED, MAX_COST, MIN_COST } from '../common/constants.js';

export const COST_RANGE = `a cost from ${MIN_COST} to ${MAX_COST}`;

// The float32 nearest the least cost lies just below it.
const LEAST_COST = Math.fround(MIN_COST);

export const isCost = (value: number): boolean => value >= LEAST_COST && value <= MAX_COST;

export const isCostOrWall = (value: number): boolean => value === BLOCKED || isCost(value);

/** The shortest decimal that reads back as the same float32: 0.1, not 0.10000000149. */
export function shortCost(cost: number): number {
  if (Number.isInteger(cost)) return cost;
  for (let digits = 6; ; digits++) {
    const short = Number(cost.toPrecision(digits));
    if (Math.fround(short) === cost) return short;
  }
}

/** The different costs in ascending order, or undefined if there are more than `most`. */
export function distinctCosts(costs: Float32Array, most: number): number[] | undefined {
  const seen = new Set<number>();
  for (let cell = 0; cell < costs.length; cell++) {
    if (costs[cell] !== costs[cell - 1] && seen.add(costs[cell]).size > most) return undefined;
  }
  return [...seen].sort((a, b) => a - b);
}

export function mapRows<Cells extends Float32Array | Uint8Array, Row>(
  cells: Cells,
  width: number,
  convert: (row: Cells) => Row,
): Row[] {
  return Array.from({ length: cells.length / width }, (_, y) =>
    convert(cells.subarray(y * width, (y + 1) * width) as Cells),
  );
}
