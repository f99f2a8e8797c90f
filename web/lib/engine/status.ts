import { GridstrikeError } from '../../common/error.js';

// Mirrors cpp/core/status.hpp, where 1 is out of memory.
export const OK = 0;
export const LIMIT = 2;
export const BAD_DATA = 3;

/** `what` completes "There is not enough memory for …". */
export function outOfMemory(what: string): never {
  const message = `There is not enough memory for ${what}. Dispose of objects that are no longer needed.`;
  throw new GridstrikeError('out-of-memory', message);
}

/** For engine calls that can fail only by running out of memory. */
export function checkAllocated(status: number, what: string): void {
  if (status !== OK) outOfMemory(what);
}

/** Runs `create`, which makes typed arrays for a result, and reports the host's refusal as our own error. */
export function allocateResult<T>(what: string, create: () => T): T {
  try {
    return create();
  } catch (error) {
    if (error instanceof RangeError) outOfMemory(what);
    throw error;
  }
}
