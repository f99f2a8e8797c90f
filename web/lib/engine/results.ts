import { reject } from '../../common/check.js';
import { allocateResult } from './status.js';
import type { Point } from '../../common/types.js';

type Column = Uint8Array | Uint32Array | Int32Array | Float32Array | Float64Array;

interface ColumnType<T> {
  new (length: number): T;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** An array of exactly `length`, in the memory of `previous` where that has room. */
export function resized<T extends Column>(Type: ColumnType<T>, previous: T | undefined, length: number): T {
  if (previous === undefined) return allocateResult('the result', () => new Type(length));
  if (!(previous instanceof Type)) reject('An array of out', previous, 'as the same call returned it');
  if (previous.length === length && length > 0) return previous;
  const fits =
    previous.byteOffset === 0 && previous.buffer.byteLength >= (length || 1) * Type.BYTES_PER_ELEMENT;
  if (fits) return previous.length === length ? previous : new Type(previous.buffer, 0, length);
  // Slack, so that an answer that creeps up does not need new memory every frame.
  return allocateResult('the result', () => new Type(new Type(length + (length >> 1) + 8).buffer, 0, length));
}

export const pointAt = (view: Int32Array | Float32Array, at: number): Point => ({
  x: view[at],
  y: view[at + 1],
});
