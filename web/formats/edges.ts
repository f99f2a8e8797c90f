import type { Edge, EdgeOptions, Point } from '../common/types.js';
import type { Size } from './level.js';

/** No step from the earlier of the two cells, in row order, to the later. */
const NOT_ONWARD = 1;
const NOT_BACK = 2;
const BOTH = NOT_ONWARD | NOT_BACK;
const OPAQUE = 4;
/** It was said to let sight through, which a blocked edge otherwise does not. */
const CLEAR = 8;

/** The edges of a level, one to a side. */
export class EdgeList {
  readonly #size: Size;
  readonly #flags = new Map<number, number>();

  constructor(size: Size) {
    this.#size = size;
  }

  get length(): number {
    return this.#flags.size;
  }

  holds({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.#size.width && y < this.#size.height;
  }

  set(from: Point, to: Point, options: EdgeOptions): void {
    this.#flags.delete(this.#keyOf(from, to));
    this.add(from, to, options);
  }

  /** Adds to what stands there, so two one-way edges that face each other make a wall. */
  add(from: Point, to: Point, { blocked, opaque, oneWay }: EdgeOptions): void {
    const against = this.#indexOf(from) < this.#indexOf(to) ? NOT_BACK : NOT_ONWARD;
    const steps = oneWay ? against : blocked ? BOTH : 0;
    if (!steps && !opaque) return;
    const key = this.#keyOf(from, to);
    const sight = opaque ? OPAQUE : opaque === false ? CLEAR : 0;
    this.#flags.set(key, (this.#flags.get(key) ?? 0) | steps | sight);
  }

  /** As `grid.getEdges()` would give them, or undefined for none. */
  toArray(): Edge[] | undefined {
    if (this.length === 0) return undefined;
    const { width, height } = this.#size;
    const cellOf = (index: number): Point => ({ x: index % width, y: Math.floor(index / width) });
    return Array.from(Float64Array.from(this.#flags.keys()).sort(), (key) => {
      const flags = this.#flags.get(key)!;
      const steps = flags & BOTH;
      const ends = [Math.floor(key / (width * height)), key % (width * height)].map(cellOf);
      const [from, to] = steps === NOT_ONWARD ? ends.reverse() : ends;
      const blocked = steps === BOTH;
      const opaque = !!(flags & OPAQUE) || (blocked && !(flags & CLEAR));
      return { from, to, blocked, opaque, oneWay: steps !== 0 && !blocked };
    });
  }

  #indexOf({ x, y }: Point): number {
    return y * this.#size.width + x;
  }

  #keyOf(from: Point, to: Point): number {
    const [a, b] = [this.#indexOf(from), this.#indexOf(to)];
    return Math.min(a, b) * this.#size.width * this.#size.height + Math.max(a, b);
  }
}
