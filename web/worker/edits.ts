// Learns of a grid's edits by wrapping the methods of its one engine object. Every way of editing passes through
// those but `world.load`, which says so itself, and a grid that no pool watches pays nothing.
import { engine, heap } from '../lib/engine/module.js';
import { stage, trimStaging } from '../lib/engine/staging.js';
import { allocateResult, OK } from '../lib/engine/status.js';
import { sharedGridOf, wrapGrid, type Grid } from '../lib/grid/grid.js';
import type { SharedGrid } from '../lib/grid/shared-grid.js';
import { SCALAR_EDITS, type Edit, type GridCopy } from './protocol.js';

type Watcher = (edit: Edit) => void;
type Methods = Record<string, (...args: number[]) => unknown>;

const WRAPPED = [...SCALAR_EDITS, 'setCosts'] as const;

const watchersOf = new WeakMap<SharedGrid, Set<Watcher>>();

export function copyGrid(grid: Grid): GridCopy {
  const { width, height, native } = sharedGridOf('grid', grid);
  const address = stage(width * height);
  engine().writeOpacities(native, address);
  const opacities = allocateResult('the grid', () => heap().u8.slice(address, address + width * height));
  trimStaging();
  return { width, height, opacities, costs: grid.toCosts(), links: grid.getLinks() };
}

function editOf(kind: (typeof WRAPPED)[number], args: number[]): Edit {
  if (kind !== 'setCosts') return { kind, args };
  const [x, y, width, height, address] = args;
  const first = address >> 2;
  const costs = allocateResult('the edit', () => heap().f32.slice(first, first + width * height));
  return { kind, args: [x, y, width, height, costs] };
}

function wrapMethods(methods: Methods, watchers: Set<Watcher>): void {
  for (const kind of WRAPPED) {
    const original = methods[kind];
    methods[kind] = (...args) => {
      // Copying may fail, and then the grid must not have changed.
      const edit = editOf(kind, args);
      const result = original.apply(methods, args);
      if (kind !== 'addLink' || result === OK) for (const watcher of watchers) watcher(edit);
      return result;
    };
  }
}

/** Reports each edit after it is made, until the returned function is called. */
export function watchEdits(
  grid: SharedGrid,
  watcher: Watcher,
  onFailure: (error: unknown) => void,
): () => void {
  const copyWhole = (): void => {
    const whole = wrapGrid(grid);
    try {
      watcher({ kind: 'replace', copy: copyGrid(whole) });
    } catch (error) {
      onFailure(error);
    } finally {
      whole.dispose();
    }
  };
  grid.wholeEditWatchers.add(copyWhole);
  const methods = grid.native as unknown as Methods;
  const watchers = watchersOf.get(grid) ?? new Set();
  if (watchers.size === 0) wrapMethods(methods, watchers);
  watchersOf.set(grid, watchers.add(watcher));
  return () => {
    grid.wholeEditWatchers.delete(copyWhole);
    if (watchers.delete(watcher) && watchers.size === 0) for (const kind of WRAPPED) delete methods[kind];
  };
}
