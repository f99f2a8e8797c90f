import * as L from '../../../build/wasm/layout.js';
import { GridstrikeError } from '../../common/error.js';

export const OK = L.Status_Ok;
export const LIMIT = L.Status_Limit;
export const BAD_DATA = L.Status_BadData;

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
