// Arrays with one entry, pair or triple for each of many units: checked, and copied in and out of the heap.
import { checkCoordinate, checkInteger, reject } from '../../common/check.js';
import { checkColumn } from '../../common/lists.js';
import { heap } from '../engine/module.js';
import { directionScale } from './vectors.js';

export const MAX_TEAM = 31;

/** As `checkColumn`, where one number may stand for all. */
export function checkSetting(
  name: string,
  values: unknown,
  count: number,
  exact: boolean,
): ArrayLike<number> | number {
  return typeof values === 'number' ? values : checkColumn(name, values, count, exact);
}

/** Copies numbers to a word of the heap. The engine checks their range, far faster than a loop here. */
export function writeFloats(at: number, name: string, values: ArrayLike<number>, length: number): void {
  const { f32 } = heap();
  if (ArrayBuffer.isView(values) && typeof values[0] === 'number') {
    f32.set(values.length === length ? values : (values as Float32Array).subarray(0, length), at);
    return;
  }
  for (let i = 0; i < length; i++) {
    const value = values[i];
    f32[at + i] = typeof value === 'number' ? value : reject(`${name}[${i}]`, value, 'a number');
  }
}

/** Once the engine has refused some array, throws for the first value of this one that is out of range. */
export function blameCoordinates(
  name: string,
  values: ArrayLike<number>,
  length: number,
  min?: number,
): void {
  for (let i = 0; i < length; i++) checkCoordinate(`${name}[${i}]`, values[i], min);
}

/** The slow way to write direction `i` of an array, which names a bad one and rescales an extreme one. */
export function rewriteDirection(
  at: number,
  name: string,
  values: ArrayLike<number>,
  i: number,
  parts = 2,
): void {
  const k = parts * i;
  const [x, y, z] = [values[k], values[k + 1], parts === 3 ? values[k + 2] : 0];
  const last = parts === 3 ? `, ${name}[${k + 2}]` : '';
  const scale = directionScale(`(${name}[${k}], ${name}[${k + 1}]${last})`, x, y, z);
  const { f32 } = heap();
  for (let part = k; part < k + parts; part++) f32[at + part] = values[part] * scale;
}

/** The name and the values of whichever of `xy` and `xyz` is given, and how many numbers a point has. */
export function checkPlaces(
  name: string,
  xy: ArrayLike<number> | undefined,
  xyz: ArrayLike<number> | undefined,
): [name: string, values: ArrayLike<number>, parts: number] {
  if (xyz === undefined) return [`${name}.xy`, xy!, 2];
  if (xy !== undefined) reject(`${name}.xy`, xy, 'left out when xyz is given');
  return [`${name}.xyz`, xyz, 3];
}

/** Copies whole numbers from `min` to `max` to a word of the heap. One number stands for all. */
export function writeIntegers(
  at: number,
  name: string,
  values: number | ArrayLike<number>,
  count: number,
  min: number,
  max: number,
): void {
  const { i32 } = heap();
  if (typeof values === 'number') {
    i32.fill(checkInteger(name, values, min, max), at, at + count);
    return;
  }
  for (let i = 0; i < count; i++) {
    const value = values[i];
    if (!(Number.isInteger(value) && value >= min && value <= max))
      checkInteger(`${name}[${i}]`, value, min, max);
    i32[at + i] = value;
  }
}

/** Writes each team as a mask with that one bit. */
export function writeTeamBits(
  at: number,
  name: string,
  teams: number | ArrayLike<number>,
  count: number,
): void {
  writeIntegers(at, name, teams, count, 0, MAX_TEAM);
  const { i32 } = heap();
  for (let i = at; i < at + count; i++) i32[i] = 1 << i32[i];
}
