import { engine, heap } from '../engine/module.js';
import { outOfMemory } from '../engine/status.js';

/**
 * Copies a result that may be as large as the map out of the engine, which then frees it. `copy` gets the place in
 * `heap().i32` of the answer's words.
 */
export function takeBulkResult<T>(
  what: string,
  address: number,
  copy: (words: Int32Array, at: number) => T,
): T {
  try {
    return address === 0 ? outOfMemory(what) : copy(heap().i32, address >> 2);
  } finally {
    engine().releaseResults();
  }
}

/** Fills `target` from the same kind of view of the heap, starting at an address. */
export function copyFromHeap<T extends Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array>(
  target: T,
  view: T,
  address: number,
): T {
  const first = address / view.BYTES_PER_ELEMENT;
  target.set(view.subarray(first, first + target.length));
  return target;
}
