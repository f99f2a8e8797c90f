// Lays out a Task of cpp/bindings/analysis.cpp, followed by its arrays.
import type { GridObject } from '../../../build/wasm/engine.js';
import { engine, heap } from '../engine/module.js';
import { stage, trimStaging } from '../engine/staging.js';
import { outOfMemory } from '../engine/status.js';

export const COVERAGE = 0;
export const EXPOSURE = 1;
export const THREAT_COSTS = 2;
export const BLOCKING = 3;
export const UNREACHABLE = 4;
export const FITTING = 5;

const TASK_WORDS = 18;

/** Where the parts of a task are, in words of the heap. */
export interface Places {
  task: number;
  items: number;
  cells: number;
  damage: number;
}

export interface Settings {
  number?: number;
  diagonals?: number;
  size?: number;
  count?: number;
  goalCount?: number;
}

/** Makes room for this many words of each array, with the last two zeroed, for the length of `work`. */
export function withRoom<T>(
  itemWords: number,
  cellWords: number,
  damageWords: number,
  work: (at: Places) => T,
): T {
  try {
    const task = stage(4 * (TASK_WORDS + itemWords + cellWords + damageWords)) >> 2;
    const cells = task + TASK_WORDS + itemWords;
    heap().i32.fill(0, cells, cells + cellWords + damageWords);
    return work({ task, items: task + TASK_WORDS, cells, damage: cells + cellWords });
  } finally {
    trimStaging();
  }
}

export function run(kind: number, grid: GridObject, at: Places, settings: Settings): void {
  const { number = 0, diagonals = 0, size = 0, count = 0, goalCount = 0 } = settings;
  const { i32, f64 } = heap();
  f64[at.task / 2] = number;
  i32.set([kind, diagonals, size, count, goalCount, 4 * at.items, 4 * at.cells, 4 * at.damage], at.task + 10);
  if (!engine().analyze(grid, 4 * at.task)) outOfMemory('the analysis');
}
