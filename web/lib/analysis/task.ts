// Lays out a Task, followed by its arrays.
import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { engine, heap } from '../engine/module.js';
import { stage, trimStaging } from '../engine/staging.js';
import { outOfMemory } from '../engine/status.js';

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
  mover?: number;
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
    const task = stage(4 * (L.Task_WORDS + itemWords + cellWords + damageWords)) >> 2;
    const cells = task + L.Task_WORDS + itemWords;
    heap().i32.fill(0, cells, cells + cellWords + damageWords);
    return work({ task, items: task + L.Task_WORDS, cells, damage: cells + cellWords });
  } finally {
    trimStaging();
  }
}

export function run(kind: number, grid: GridObject, at: Places, settings: Settings): void {
  const { number = 0, diagonals = 0, mover = 0, size = 0, count = 0, goalCount = 0 } = settings;
  const { i32, f64 } = heap();
  f64[at.task / 2 + L.Task_number_f64] = number;
  i32[at.task + L.Task_kind] = kind;
  i32[at.task + L.Task_diagonals] = diagonals;
  i32[at.task + L.Task_mover] = mover;
  i32[at.task + L.Task_size] = size;
  i32[at.task + L.Task_count] = count;
  i32[at.task + L.Task_goalCount] = goalCount;
  i32[at.task + L.Task_items] = 4 * at.items;
  i32[at.task + L.Task_cells] = 4 * at.cells;
  i32[at.task + L.Task_damage] = 4 * at.damage;
  if (!engine().analyze(grid, 4 * at.task)) outOfMemory('the analysis');
}
