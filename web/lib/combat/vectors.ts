import { checkCoordinate, checkObject, reject } from '../../common/check.js';
import { MAX_COORDINATE } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';

/** A position or a direction in three dimensions. */
export interface Point3D extends Point {
  z: number;
}

const isCoordinate = (value: unknown): boolean =>
  typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;

/** Checks a position, and writes its x and y at a word of `f32`. */
export function writePoint(f32: Float32Array, at: number, name: string, point: Point): void {
  const { x, y } = checkObject(name, point, 'an object with x and y');
  f32[at] = isCoordinate(x) ? x : checkCoordinate(`${name}.x`, x);
  f32[at + 1] = isCoordinate(y) ? y : checkCoordinate(`${name}.y`, y);
}

export function writePoint3D(f32: Float32Array, at: number, name: string, point: Point3D): void {
  writePoint(f32, at, name, point);
  f32[at + 2] = isCoordinate(point.z) ? point.z : checkCoordinate(`${name}.z`, point.z);
}

/** Checks a direction's parts, and returns the power of two that brings them within float32's range. */
export function directionScale(name: string, x: number, y: number, z = 0): number {
  if (!Number.isFinite(x)) reject(`${name}.x`, x, 'a finite number');
  if (!Number.isFinite(y)) reject(`${name}.y`, y, 'a finite number');
  if (!Number.isFinite(z)) reject(`${name}.z`, z, 'a finite number');
  const size = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (size === 0) {
    const message = `${name} is a zero vector, but must point somewhere, like { x: 1, y: 0 }.`;
    throw new GridstrikeError('invalid-argument', message);
  }
  let scale = 1;
  while (size * scale < 1e-29) scale *= 0x1_0000_0000;
  while (size * scale > 1e30) scale /= 0x1_0000_0000;
  return scale;
}

/** Checks a direction, and writes its x and y at a word of `f32`. */
export function writeDirection(f32: Float32Array, at: number, name: string, direction?: Point): void {
  const { x, y } = checkObject(name, direction, 'a direction, like { x: 1, y: 0 }');
  const scale = directionScale(name, x, y);
  f32[at] = x * scale;
  f32[at + 1] = y * scale;
}

export function writeDirection3D(f32: Float32Array, at: number, name: string, direction?: Point3D): void {
  const { x, y, z } = checkObject(name, direction, 'a direction, like { x: 0, y: 0, z: 1 }');
  if (z === undefined) reject(`${name}.z`, z, 'a finite number');
  const scale = directionScale(name, x, y, z);
  f32[at] = x * scale;
  f32[at + 1] = y * scale;
  f32[at + 2] = z * scale;
}
