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

/** A copy of a position. */
export function checkPoint(name: string, point: Point): Point {
  const { x, y } = checkObject(name, point, 'an object with x and y');
  if (!isCoordinate(x)) checkCoordinate(`${name}.x`, x);
  if (!isCoordinate(y)) checkCoordinate(`${name}.y`, y);
  return { x, y };
}

export function checkPoint3D(name: string, point: Point3D): Point3D {
  const { x, y } = checkPoint(name, point);
  const { z } = point;
  return { x, y, z: isCoordinate(z) ? z : checkCoordinate(`${name}.z`, z) };
}

export function writePoint(f32: Float32Array, at: number, { x, y }: Point): void {
  f32[at] = x;
  f32[at + 1] = y;
}

export function writePoint3D(f32: Float32Array, at: number, point: Point & { z?: number }): void {
  writePoint(f32, at, point);
  f32[at + 2] = point.z ?? 0;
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

/** A copy of a direction, within float32's range. */
export function checkDirection(name: string, direction?: Point): Point {
  const { x, y } = checkObject(name, direction, 'a direction, like { x: 1, y: 0 }');
  const scale = directionScale(name, x, y);
  return { x: x * scale, y: y * scale };
}

export function checkDirection3D(name: string, direction?: Point3D): Point3D {
  const { x, y, z } = checkObject(name, direction, 'a direction, like { x: 0, y: 0, z: 1 }');
  if (z === undefined) reject(`${name}.z`, z, 'a finite number');
  const scale = directionScale(name, x, y, z);
  return { x: x * scale, y: y * scale, z: z * scale };
}

/** A box with a top needs to know where up is. Takes the words of a forward and a right, as the engine has them. */
export function checkUp(name: string, f32: Float32Array, forward: number, right: number): void {
  const [x, y, z] = f32.subarray(right, right + 3);
  const [a, b, c] = f32.subarray(forward, forward + 3);
  if (a * y === b * x && b * z === c * y && c * x === a * z) {
    const message = `${name} is (${x}, ${y}, ${z}), but must not be parallel to forward for a rect with a halfHeight.`;
    throw new GridstrikeError('invalid-argument', message);
  }
}
