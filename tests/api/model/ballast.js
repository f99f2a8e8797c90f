import { Grid, GridstrikeError, memoryUsage, TargetIndex } from 'gridstrike';

export const isOutOfMemory = (error) => error instanceof GridstrikeError && error.code === 'out-of-memory';

/** Objects that exist only to use up the engine's memory. */
export class Ballast {
  #objects = [];
  bytes = 0;

  /** Adds ever smaller objects until not even the smallest fits. */
  fill(largestSide) {
    for (let side = largestSide; side >= 16; side >>= 2) this.#addAll(() => new Grid(side, side));
    this.#addAll(() => new TargetIndex());
  }

  /** Frees the last objects, which are the smallest. */
  release(count = Infinity) {
    const before = memoryUsage().used;
    for (let left = Math.min(count, this.#objects.length); left > 0; left--) this.#objects.pop().dispose();
    this.bytes += memoryUsage().used - before;
  }

  #addAll(create) {
    const before = memoryUsage().used;
    try {
      for (;;) this.#objects.push(create());
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
    }
    this.bytes += memoryUsage().used - before;
  }
}
