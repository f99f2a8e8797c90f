import * as L from '../../../build/wasm/layout.js';
import { reject } from '../../common/check.js';
import { MAX_SIDE } from '../../common/constants.js';
import type { Point } from '../../common/types.js';
import { checkPoint } from '../combat/vectors.js';
import { resized } from '../engine/results.js';
import { heap } from '../engine/module.js';
import { copyFromHeap, takeBulkResult } from './bulk.js';
import { isPlace } from './cells.js';
import { PathResult, pointsOf, type Path } from './path.js';

/** The cells that a mover can end on within a budget, cheapest first. */
export interface MovementRange {
  /** x0, y0, x1, y1, …. */
  readonly xy: Int32Array;
  /** The cost of the cheapest path to each. */
  readonly costs: Float32Array;
  /** The same cells as objects, built on first use. */
  readonly points: Point[];
  /** The cheapest path to one of them, with no search. To any other cell it is unreachable. */
  pathTo(cell: Point): Path;
}

/** All of a range, in a form that survives `structuredClone`. */
export interface RangeData extends Pick<MovementRange, 'xy' | 'costs'> {
  /** What each cell was reached from, as cpp/path/movement_range.hpp defines it. */
  trail: Int32Array;
}

const pack = (x: number, y: number): number => (y << L.SIDE_BITS) | x;

export class RangeResult implements MovementRange {
  xy: Int32Array;
  costs: Float32Array;
  #trail: Int32Array;
  #points: Point[] | undefined;
  /** Where each packed cell is in the trail. */
  #places: Map<number, number> | undefined;

  constructor(xy: Int32Array, costs: Float32Array, trail: Int32Array) {
    this.xy = xy;
    this.costs = costs;
    this.#trail = trail;
  }

  get points(): Point[] {
    return (this.#points ??= pointsOf(this.xy));
  }

  pathTo(cell: Point): Path {
    const { x, y } = checkPoint('cell', cell);
    const places = (this.#places ??= this.#findPlaces());
    const end = isPlace(x, MAX_SIDE) && isPlace(y, MAX_SIDE) ? pack(x, y) : -1;
    const cost = this.costs[places.get(end) ?? -1];
    if (cost === undefined)
      return Object.assign(new PathResult(new Int32Array()), { reason: 'no-route' as const });

    const backwards = [end];
    const linksFromEnd: number[] = [];
    for (let at = end, word; (word = this.#trail[places.get(at)!]) !== at;) {
      if (word >= L.TRAIL_BY_LINK) linksFromEnd.push(backwards.length);
      backwards.push((at = word % L.TRAIL_BY_LINK));
    }
    const xy = Int32Array.from(backwards.reverse().flatMap((at) => [at % MAX_SIDE, at >> L.SIDE_BITS]));
    const links = linksFromEnd.reverse().map((place) => backwards.length - 1 - place);
    return Object.assign(new PathResult(xy), { status: 'found' as const, cost, goalIndex: 0, links });
  }

  #findPlaces(): Map<number, number> {
    const { xy, costs } = this;
    const places = new Map<number, number>();
    for (let at = 0; at < costs.length; at++) places.set(pack(xy[2 * at], xy[2 * at + 1]), at);
    for (let at = costs.length; at < this.#trail.length; at += 2) places.set(this.#trail[at], at + 1);
    return places;
  }

  static dataOf(range: RangeResult): RangeData {
    return { xy: range.xy, costs: range.costs, trail: range.#trail };
  }

  static read(address: number, out?: MovementRange): MovementRange {
    return takeBulkResult('the movement range', address, (words, at) => {
      if (out !== undefined && !(out instanceof RangeResult)) reject('out', out, 'an earlier movement range');
      const xy = resized<Int32Array>(Int32Array, out?.xy, words[at + L.CellsAnswer_count] * 2);
      const costs = resized<Float32Array>(Float32Array, out?.costs, words[at + L.CellsAnswer_count]);
      const trail = resized<Int32Array>(Int32Array, out && out.#trail, words[at + L.CellsAnswer_trailCount]);
      const range = out ?? new RangeResult(xy, costs, trail);
      range.xy = copyFromHeap(xy, words, words[at + L.CellsAnswer_cells]);
      range.costs = copyFromHeap(costs, heap().f32, words[at + L.CellsAnswer_costs]);
      range.#trail = copyFromHeap(trail, words, words[at + L.CellsAnswer_trail]);
      range.#points = range.#places = undefined;
      return range;
    });
  }
}
