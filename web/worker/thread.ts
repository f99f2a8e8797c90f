// The script that each worker runs: a copy of the grid, kept up to date and asked questions.
import { expose, transfer } from 'comlink';
import { GridstrikeError } from '../common/error.js';
import { nodeModule } from '../lib/engine/host.js';
import { engine, heap } from '../lib/engine/module.js';
import { stage, trimStaging } from '../lib/engine/staging.js';
import { outOfMemory } from '../lib/engine/status.js';
import { Grid, sharedGridOf } from '../lib/grid/grid.js';
import { RangeResult } from '../lib/grid/movement-range.js';
import { init } from '../slim/init.js';
import type { Question, Reply, ThreadApi } from './protocol.js';

type Method = (...args: unknown[]) => unknown;

let grid: Grid;

function failure(error: unknown): Reply {
  if (error instanceof GridstrikeError) return { error: { code: error.code, message: error.message } };
  throw error;
}

function replyWith(work: () => unknown): Reply {
  try {
    const value = work();
    // A field is as large as the map, so its arrays are moved and not copied.
    const arrays = Object.values(value ?? {}).filter((item) => ArrayBuffer.isView(item));
    return transfer(
      { value },
      arrays.map(({ buffer }) => buffer as ArrayBuffer),
    );
  } catch (error) {
    return failure(error);
  }
}

function apply(changes: Uint32Array): void {
  const shared = sharedGridOf('grid', grid);
  const address = stage(changes.byteLength);
  heap().u32.set(changes, address >> 2);
  if (!engine().applyChanges(shared.native, address, changes.length)) outOfMemory('the edit');
  shared.noteWholeEdit();
  trimStaging();
}

function answer(question: Question, args: unknown[]): unknown {
  const result = (grid[question] as Method)(...args);
  return result instanceof RangeResult ? RangeResult.dataOf(result) : result;
}

const api: ThreadApi = {
  start: (compiled) => init(compiled).then((value) => ({ value }), failure),
  create: (...args) => replyWith(() => void (grid = new Grid(...args))),
  edit: (changes) => replyWith(() => apply(changes)),
  prepare: (options) => replyWith(() => grid.prepare(options)),
  ask: (question, args) => replyWith(() => answer(question, args)),
};

// The first message brings a port, which behaves alike in browsers and in Node.
const parent =
  nodeModule<{ parentPort: EventTarget | null }>('node:worker_threads')?.parentPort ?? globalThis;
parent.addEventListener('message', (event) => expose(api, (event as MessageEvent<MessagePort>).data), {
  once: true,
});
