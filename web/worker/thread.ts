// The script that each worker runs: a copy of the grid, kept up to date and asked questions.
import { expose, transfer } from 'comlink';
import { Opacity_FollowsWall } from '../../build/wasm/layout.js';
import { GridstrikeError } from '../common/error.js';
import { nodeModule } from '../lib/engine/host.js';
import { checkAllocated } from '../lib/engine/status.js';
import { Grid, sharedGridOf } from '../lib/grid/grid.js';
import { init } from '../slim/init.js';
import type { Edit, GridCopy, Reply, ThreadApi } from './protocol.js';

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

function replace({ width, height, costs, opacities, links }: GridCopy): void {
  grid?.dispose();
  grid = Grid.fromCosts(width, height, costs);
  const { native } = sharedGridOf('grid', grid);
  for (let cell = 0; cell < opacities.length; cell++) {
    if (opacities[cell] !== Opacity_FollowsWall)
      native.setOpacity(cell % width, Math.floor(cell / width), opacities[cell]);
  }
  for (const { from, to, cost } of links) grid.addLink(from, to, { cost, oneWay: true });
}

function apply(edit: Edit): void {
  if (edit.kind === 'replace') return replace(edit.copy);
  if (edit.kind === 'setCosts') return grid.setCosts(...edit.args);
  const { native } = sharedGridOf('grid', grid);
  const status = (native[edit.kind] as Method)(...edit.args);
  if (edit.kind === 'addLink') checkAllocated(status as number, 'the link');
}

const api: ThreadApi = {
  start: (engine) => init(engine).then((value) => ({ value }), failure),
  edit: (edits) => replyWith(() => edits.forEach(apply)),
  prepare: (diagonals) => replyWith(() => grid.prepare({ diagonals })),
  ask: (question, args) => replyWith(() => (grid[question] as Method)(...args)),
};

// The first message brings a port, which behaves alike in browsers and in Node.
const parent =
  nodeModule<{ parentPort: EventTarget | null }>('node:worker_threads')?.parentPort ?? globalThis;
parent.addEventListener('message', (event) => expose(api, (event as MessageEvent<MessagePort>).data), {
  once: true,
});
