import * as L from '../../../build/wasm/layout.js';
import { reject } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { resized } from '../engine/results.js';
import { heap } from '../engine/module.js';
import { copyFromHeap, takeBulkResult } from './bulk.js';
import { pointsOf } from './path.js';

/** The cells that a mover can end on within a budget, cheapest first. */
export interface MovementRange {
  /** x0, y0, x1, y1, …. */
  readonly xy: Int32Array;
  /** The cost of the cheapest path to each. */
  readonly costs: Float32Array;
  /** The same cells as objects, built on first use. */
  readonly points: Point[];
}

export class RangeResult implements MovementRange {
  xy: Int32Array;
  costs: Float32Array;
  #points: Point[] | undefined;

  constructor(xy: Int32Array, costs: Float32Array) {
    this.xy = xy;
    this.costs = costs;
  }

  get points(): Point[] {
    return (this.#points ??= pointsOf(this.xy));
  }

  static read(address: number, out?: MovementRange): MovementRange {
    return takeBulkResult('the movement range', address, (words, at) => {
      if (out !== undefined && !(out instanceof RangeResult)) reject('out', out, 'an earlier movement range');
      const xy = resized<Int32Array>(Int32Array, out?.xy, words[at + L.CellsAnswer_count] * 2);
      const costs = resized<Float32Array>(Float32Array, out?.costs, words[at + L.CellsAnswer_count]);
      const range = out ?? new RangeResult(xy, costs);
      range.xy = copyFromHeap(xy, words, words[at + L.CellsAnswer_cells]);
      range.costs = copyFromHeap(costs, heap().f32, words[at + L.CellsAnswer_costs]);
      range.#points = undefined;
      return range;
    });
  }
}
