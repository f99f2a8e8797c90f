import { reject } from '../../common/check.js';
import { allocateResult } from './status.js';
import type { Point } from '../../common/types.js';

type Column = Uint8Array | Uint32Array | Int32Array | Float32Array | Float64Array;

interface ColumnType<T> {
  new (length: number): T;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** Buffers that hold one result and nothing else, so that it may grow into their spare room. */
const unshared = new WeakSet<ArrayBufferLike>();

/** An array of exactly `length`, in the memory of `previous` where that has room. */
export function resized<T extends Column>(Type: ColumnType<T>, previous: T | undefined, length: number): T {
  if (previous === undefined) return allocateResult('the result', () => new Type(length));
  if (!(previous instanceof Type)) reject('An array of out', previous, 'as the same call returned it');
  if (previous.length === length && length > 0) return previous;
  const { buffer, byteOffset, byteLength } = previous;
  if (byteLength === buffer.byteLength) unshared.add(buffer);
  const room = unshared.has(buffer) ? buffer.byteLength - byteOffset : byteLength;
  if (room >= (length || 1) * Type.BYTES_PER_ELEMENT)
    return previous.length === length ? previous : new Type(buffer, byteOffset, length);
  return allocateResult('the result', () => {
    // Slack, so that an answer that creeps up does not need new memory every frame.
    const roomy = new Type(length + (length >> 1) + 8).buffer;
    unshared.add(roomy);
    return new Type(roomy, 0, length);
  });
}

export const pointAt = (view: Int32Array | Float32Array, at: number): Point => ({
  x: view[at],
  y: view[at + 1],
});
