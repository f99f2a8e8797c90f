import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { TOPOLOGIES } from '../../common/topology.js';
import type { Topology } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { Shared } from '../engine/resource.js';
import { stage } from '../engine/staging.js';
import { outOfMemory } from '../engine/status.js';
import type { Size } from './cells.js';
import { Legend } from './legend.js';

/** Counts a grid's edits. Results hold this, and not the grid, to learn that they are stale. */
export interface Revision {
  number: number;
}

/** All that it takes to check a question. It outlasts the engine's grid. */
export interface Board extends Size {
  readonly topology: Topology;
  readonly legend: Legend;
}

/** The engine's grid, with what every `Grid` and `World` that shares it must agree on. */
export class SharedGrid extends Shared<GridObject> implements Board {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  readonly revision: Revision = { number: 0 };
  legend = new Legend();
  #legendVersion = -1;
  readonly #firstCost: number;
  readonly #stride: number;

  /** Takes over what an engine call returned, which is null when memory ran out. */
  constructor(native: GridObject | null) {
    super(native ?? outOfMemory('the grid'));
    const at = this.native.view() >> 2;
    const { i32 } = heap();
    this.width = i32[at + L.GridView_width];
    this.height = i32[at + L.GridView_height];
    this.topology = TOPOLOGIES[i32[at + L.GridView_topology]];
    this.#firstCost = i32[at + L.GridView_firstCost] >> 2;
    this.#stride = i32[at + L.GridView_stride];
    this.noteWholeEdit();
  }

  costAt(x: number, y: number): number {
    const cost = heap().f32[this.#firstCost + y * this.#stride + x];
    // Only a wall can be a building's, so most calls stay out of the engine.
    return cost > 0 ? cost : this.native.costBeneath(x, y);
  }

  setLegend(legend: Legend): void {
    if (legend === this.legend) return;
    const words = legend.toWords();
    const address = stage(words.byteLength);
    heap().u32.set(words, address >> 2);
    if (!this.native.setLegend(address, words.length)) outOfMemory('the terrains and movers');
    this.legend = legend;
    this.#legendVersion = this.native.legendVersion();
    this.noteEdit();
  }

  /** After a call in which the engine may have changed anything. */
  noteWholeEdit(): void {
    this.noteEdit();
    if (this.#legendVersion === this.native.legendVersion()) return;
    const at = this.native.legend() >> 2;
    const { u32 } = heap();
    const first = u32[at + L.ListAnswer_data] >> 2;
    this.legend = Legend.read(u32.subarray(first, first + u32[at + L.ListAnswer_count]));
    this.#legendVersion = this.native.legendVersion();
  }

  override noteEdit(): void {
    this.revision.number = this.native.version();
  }
}
