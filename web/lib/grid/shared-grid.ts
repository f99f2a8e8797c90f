import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { heap } from '../engine/module.js';
import { Shared } from '../engine/resource.js';
import { outOfMemory } from '../engine/status.js';

/** Counts a grid's edits. Results hold this, and not the grid, to learn that they are stale. */
export interface Revision {
  number: number;
}

/** The engine's grid, with what every `Grid` and `World` that shares it must agree on. */
export class SharedGrid extends Shared<GridObject> {
  readonly width: number;
  readonly height: number;
  readonly revision: Revision = { number: 0 };
  /** Called after an edit that none of the native grid's own methods made. */
  readonly wholeEditWatchers = new Set<() => void>();
  readonly #firstCost: number;
  readonly #stride: number;

  /** Takes over what an engine call returned, which is null when memory ran out. */
  constructor(native: GridObject | null) {
    super(native ?? outOfMemory('the grid'));
    const at = this.native.view() >> 2;
    const { i32 } = heap();
    this.width = i32[at + L.GridView_width];
    this.height = i32[at + L.GridView_height];
    this.#firstCost = i32[at + L.GridView_firstCost] >> 2;
    this.#stride = i32[at + L.GridView_stride];
    this.noteEdit();
  }

  /** Where a cell's cost is in `heap().f32`. */
  costIndex(x: number, y: number): number {
    return this.#firstCost + y * this.#stride + x;
  }

  /** Runs a call in which the engine may change any cell or link. */
  editWhole(edit: () => void): void {
    const stamps = (): number => this.native.version() + this.native.cellsStamp();
    const before = stamps();
    edit();
    this.noteEdit();
    if (stamps() !== before) for (const watcher of this.wholeEditWatchers) watcher();
  }

  noteEdit(): void {
    this.revision.number = this.native.version();
  }
}
