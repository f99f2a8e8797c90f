import type { ChangeFeed } from '../../build/wasm/engine.js';
import * as L from '../../build/wasm/layout.js';
import { engine, heap } from '../lib/engine/module.js';
import { Handle, Shared } from '../lib/engine/resource.js';
import { allocateResult, outOfMemory } from '../lib/engine/status.js';
import { takeBulkResult } from '../lib/grid/bulk.js';
import type { SharedGrid } from '../lib/grid/shared-grid.js';
import type { Scheduler } from './scheduler.js';

/** Sends a pool's threads what the grid's journal says has changed, so an edit itself costs nothing more. */
export class Feed {
  readonly #grid: SharedGrid;
  readonly #scheduler: Scheduler;
  readonly #handle: Handle<ChangeFeed>;
  // The pool goes on answering for a grid that has been freed.
  readonly #lastCall = (): void => {
    void this.send();
    this.close();
  };

  constructor(grid: SharedGrid, scheduler: Scheduler) {
    this.#grid = grid;
    this.#scheduler = scheduler;
    this.#handle = new Handle('pool', new Shared(engine().createFeed() ?? outOfMemory('the pool')));
    grid.beforeDeletion.add(this.#lastCall);
  }

  /** The first call sends the whole grid. A thread that missed an edit would answer wrongly, so a failure closes the pool. */
  async send(): Promise<void> {
    if (this.#handle.disposed) return;
    try {
      const changes = takeBulkResult(
        'the edits',
        this.#handle.native.take(this.#grid.native),
        (words, at) => {
          const first = words[at + L.ListAnswer_data] >> 2;
          return allocateResult('the edits', () =>
            heap().u32.slice(first, first + words[at + L.ListAnswer_count]),
          );
        },
      );
      if (changes.length > 0) await this.#scheduler.onEveryThread((api) => api.edit(changes));
    } catch (error) {
      this.#scheduler.fail(error);
    }
  }

  close(): void {
    this.#grid.beforeDeletion.delete(this.#lastCall);
    this.#handle.dispose();
  }
}
