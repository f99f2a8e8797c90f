import { checkInteger, checkList, checkObject, describe, reject } from '../../common/check.js';
import { BLOCKED, MAX_COST, MIN_COST } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

// As a float32 the lowest cost is a little under 0.01, and what getCost returns must be accepted back.
const LOWEST_COST = Math.fround(MIN_COST);

export function isPlace(value: unknown, side: number): value is number {
  return typeof value === 'number' && value >= 0 && value < side;
}

/** The column or row that contains a coordinate. */
export function checkPlace(name: string, value: unknown, side: number): number {
  if (isPlace(value, side)) return value | 0;
  if (!Number.isFinite(value)) reject(name, value, 'a finite number');
  return reject(name, value, `on the grid: at least 0 and below ${side}, in cells`, 'out-of-bounds');
}

/** A copy of a point that is on the grid. */
export function checkPosition(name: string, point: Point, size: Size): Point {
  const { x, y } = checkObject(name, point, 'an object with x and y');
  if (!isPlace(x, size.width)) checkPlace(`${name}.x`, x, size.width);
  if (!isPlace(y, size.height)) checkPlace(`${name}.y`, y, size.height);
  return { x, y };
}

/** The cell that contains a point. */
export function checkCell(name: string, point: Point, size: Size): Point {
  const { x, y } = checkObject(name, point, 'an object with x and y');
  if (isPlace(x, size.width) && isPlace(y, size.height)) return { x: x | 0, y: y | 0 };
  return { x: checkPlace(`${name}.x`, x, size.width), y: checkPlace(`${name}.y`, y, size.height) };
}

/** Checks that a run of `length` cells from a column or row stays on the grid, and returns that column or row. */
function checkSpan(names: [string, string], start: number, length: number, side: number): number {
  const first = checkPlace(names[0], start, side);
  if (first + checkInteger(names[1], length, 0, Infinity) > side) {
    reject(names[1], length, `at most ${side - first} to stay on the grid`, 'out-of-bounds');
  }
  return first;
}

/** A rectangle of cells. */
export interface Area extends Point {
  width: number;
  height: number;
}

/** A rectangle that lies on the grid, from the cell that contains its corner. */
export function checkArea(x: number, y: number, width: number, height: number, size: Size): Area {
  return {
    x: checkSpan(['x', 'width'], x, width, size.width),
    y: checkSpan(['y', 'height'], y, height, size.height),
    width,
    height,
  };
}

export function isCost(value: unknown): value is number {
  return typeof value === 'number' && (value === BLOCKED || (value >= LOWEST_COST && value <= MAX_COST));
}

export function checkCost(name: string, value: unknown): number {
  return isCost(value)
    ? value
    : reject(name, value, `BLOCKED (-1) or a cost from ${MIN_COST} to ${MAX_COST}`);
}

export function checkLinkCost(value: unknown): number {
  if (value === 0 || (isCost(value) && value !== BLOCKED)) return Math.abs(value);
  return reject('cost', value, `0 or from ${MIN_COST} to ${MAX_COST}`);
}

export function checkCellCount(name: string, values: unknown, width: number, height: number): void {
  if (checkList(name, values).length === width * height) return;
  const message = `${name} is ${describe(values)}, but ${width} × ${height} cells need ${width * height}, row by row.`;
  throw new GridstrikeError('invalid-argument', message);
}
