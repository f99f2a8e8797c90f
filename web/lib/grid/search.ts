import type { Search as NativeSearch } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkObject } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { pointAt, resized } from '../engine/results.js';
import { heap } from '../engine/module.js';
import { checkAllocated, outOfMemory } from '../engine/status.js';
import { copyFromHeap, takeBulkResult } from './bulk.js';
import { checkCell } from './cells.js';
import { PathResult, type Path } from './path.js';
import type { Request } from './request.js';
import type { SearchSlots, Slot } from './search-slots.js';
import type { SharedGrid } from './shared-grid.js';

/** What A* knows of one cell. */
export interface SearchNode {
  /** The cost of the best route to it so far. */
  g: number;
  /** The estimate of the rest, times the weight. */
  h: number;
  f: number;
  /** Whether it is waiting to be expanded. */
  open: boolean;
}

/** The open or the closed cells of a search, in row order. */
export interface SearchNodes {
  /** x0, y0, x1, y1, …. */
  xy: Int32Array;
  g: Float64Array;
  h: Float64Array;
  f: Float64Array;
}

/**
 * An A* search that runs a few steps at a time. If the grid is edited before it is done, it starts again, so its
 * path is right for the grid as it is at the last step. It needs no freeing.
 */
export interface Search {
  readonly state: 'searching' | 'done' | 'cancelled';
  /** The result, once done. */
  readonly path: Path | undefined;
  /** How many cells have been closed since it started, or started again. */
  readonly steps: number;
  /** How often an edit has made it start again. */
  readonly restarts: number;
  /** The cell that was closed last. */
  readonly current: Point | undefined;
  /** Closes up to `budget` cells, by default one. Returns the path once there is one. */
  step(budget?: number): Path | undefined;
  /** Stops for good, and lets other searches have its memory. */
  cancel(): void;
  /** The cells that are waiting to be expanded. Pass the previous result as `out` to refill it. */
  open(out?: SearchNodes): SearchNodes;
  /** The cells that have been expanded. Pass the previous result as `out` to refill it. */
  closed(out?: SearchNodes): SearchNodes;
  /** Undefined for a cell that the search has not reached. */
  nodeAt(cell: Point): SearchNode | undefined;
}

const MOST_STEPS = 2 ** 32 - 1;

export class ResumableSearch implements Search {
  state: Search['state'] = 'searching';
  path: Path | undefined;
  steps = 0;
  restarts = 0;
  current: Point | undefined;
  /** Throws once the grid is disposed. */
  readonly #grid: () => SharedGrid;
  readonly #slots: SearchSlots;
  readonly #request: Request;
  #slot: Slot | undefined;
  #revision: number;

  constructor(grid: () => SharedGrid, slots: SearchSlots, request: Request) {
    this.#grid = grid;
    this.#slots = slots;
    this.#request = request;
    this.#revision = this.#revisionOf(grid());
  }

  step(budget = 1): Path | undefined {
    if (budget !== Infinity) checkInteger('budget', budget, 0, Infinity);
    if (this.state !== 'searching') return this.path;
    const native = this.#resume()!;
    const at = this.#advance(native, Math.min(budget, MOST_STEPS));
    const { i32 } = heap();
    const taken = i32[at + L.SearchAnswer_steps];
    const path = i32[at + L.SearchAnswer_path];
    if (path !== 0) {
      this.path = PathResult.read(path);
      this.state = 'done';
      this.#slot!.lastUse = 0;
    }
    this.steps += taken;
    if (taken > 0) this.current = pointAt(i32, at + L.SearchAnswer_latest);
    return this.path;
  }

  cancel(): void {
    if (this.state !== 'searching') return;
    this.state = 'cancelled';
    this.#giveUpSlot();
  }

  open(out?: SearchNodes): SearchNodes {
    return this.#nodes(true, undefined, out);
  }

  closed(out?: SearchNodes): SearchNodes {
    return this.#nodes(false, undefined, out);
  }

  nodeAt(cell: Point): SearchNode | undefined {
    const only = checkCell('cell', cell, this.#grid());
    for (const open of [true, false]) {
      const { g, h, f } = this.#nodes(open, only);
      if (g.length > 0) return { g: g[0], h: h[0], f: f[0], open };
    }
    return undefined;
  }

  #giveUpSlot(): void {
    if (this.#slot?.owner === this) Object.assign(this.#slot, { owner: undefined, lastUse: 0 });
  }

  #revisionOf(grid: SharedGrid): number {
    return grid.revision.number + (this.#request.needsSight ? grid.native.editStamp() : 0);
  }

  /** The engine's search at this one's step. Undefined when it has ended and there is nothing left to show. */
  #resume(): NativeSearch | undefined {
    const grid = this.#grid();
    const revision = this.#revisionOf(grid);
    const edited = revision !== this.#revision;
    if (this.state === 'cancelled' || (edited && this.state === 'done')) return undefined;
    if (edited) {
      this.#giveUpSlot();
      this.#revision = revision;
      this.restarts++;
      this.steps = 0;
      this.current = undefined;
    }
    if (this.#slot?.owner !== this) {
      this.#slot = this.#slots.take(this);
      const status = this.#slot.handle.native.start(grid.native, this.#request.stage());
      if (status !== L.Status_Ok) this.#giveUpSlot();
      checkAllocated(status, 'the search');
      this.#advance(this.#slot.handle.native, this.steps);
    }
    if (this.state === 'searching') this.#slots.keep(this.#slot);
    return this.#slot.handle.native;
  }

  #advance(native: NativeSearch, steps: number): number {
    const address = native.advance(steps);
    if (address !== 0) return address >> 2;
    // The engine's state is now incomplete, so the next call must replay the steps up to this one.
    this.#giveUpSlot();
    return outOfMemory('the search');
  }

  #nodes(open: boolean, only: Point | undefined, out?: SearchNodes): SearchNodes {
    if (out !== undefined) checkObject('out', out, 'an earlier result of the same call');
    const previous = { xy: out?.xy, costs: [out?.g, out?.h, out?.f] };
    const { width, height } = this.#grid();
    const copy = (count: number, cells: number, costs: number): SearchNodes => {
      const { i32, f64 } = heap();
      const xy = resized<Int32Array>(Int32Array, previous.xy, 2 * count);
      const [g, h, f] = previous.costs.map((old) => resized<Float64Array>(Float64Array, old, count));
      copyFromHeap(xy, i32, cells);
      for (let node = 0, at = costs >> 3; node < count; node++, at += 2) {
        f[node] = (g[node] = f64[at]) + (h[node] = f64[at + 1]);
      }
      return { xy, g, h, f };
    };
    const [first, last] = only
      ? [only, only]
      : [
          { x: 0, y: 0 },
          { x: width - 1, y: height - 1 },
        ];
    const address = this.#resume()?.nodes(open, first.x, first.y, last.x, last.y);
    const nodes =
      address === undefined
        ? copy(0, 0, 0)
        : takeBulkResult('the cells', address, (words, at) =>
            copy(
              words[at + L.CellsAnswer_count],
              words[at + L.CellsAnswer_cells],
              words[at + L.CellsAnswer_costs],
            ),
          );
    return out ? Object.assign(out, nodes) : nodes;
  }
}
