import { describe } from '../../common/check.js';
import type { Edge, EdgeOptions, Point } from '../../common/types.js';
import { EdgeList } from '../edges.js';
import { checkEdgeCount } from '../input/limits.js';
import type { Reading } from '../input/reading.js';
import type { Board } from './board.js';
import { partOutline, type Run } from './lines.js';
import { pathOf, type Fence, type Layer, type Outline } from './scene.js';

const ZERO = { x: 0, y: 0 };

/** The edges of a level, as lines and one-way tiles are drawn onto it. */
export class Fences {
  readonly #reading: Reading;
  readonly #board: Board;
  readonly #edges: EdgeList;

  constructor(reading: Reading, board: Board) {
    this.#reading = reading;
    this.#board = board;
    this.#edges = new EdgeList(board.frame);
  }

  /** Parts a layer's collision shapes into those that make edges and those that make walls. */
  part(layer: Layer, shapes: Outline[]): { runs: Run[]; rest: Outline[] } {
    const parts = shapes.map((shape) => partOutline(this.#board.layout, shape));
    const runs = parts.flatMap((part) => part.runs);
    if (this.#reading.options.edges) return { runs, rest: parts.flatMap((part) => part.rest) };
    if (runs.length > 0) {
      this.#reading.warnings.add(
        `Collision lines in layer ${describe(pathOf(layer))} run along the sides of cells, and made whole cells walls. Read them as thin walls with the edges option.`,
      );
    }
    return { runs: [], rest: shapes };
  }

  /** Draws runs that are moved by `offset`. */
  draw(runs: Run[], options: EdgeOptions, offset: Point = ZERO): void {
    const cellAt = (start: Point, step: Point, steps: number): Point => {
      const point = { x: offset.x + start.x + steps * step.x, y: offset.y + start.y + steps * step.y };
      const { x, y } = this.#board.toCells(point);
      return { x: Math.floor(x), y: Math.floor(y) };
    };
    for (const { left, right, step, count } of runs) {
      this.#reading.spend(8 * count);
      for (let at = 0; at < count; at++) this.#add(cellAt(left, step, at), cellAt(right, step, at), options);
    }
  }

  drawFence({ outline, ...options }: Fence): void {
    const { runs, rest } = partOutline(this.#board.layout, outline);
    this.draw(runs, options);
    if (rest.length > 0)
      this.#reading.warnings.add('Lines in the layer of edges that leave the sides of cells were left out.');
  }

  /** Bars the way into a block of cells from the neighbours that `sides` lead to. */
  close(
    { left, top, right, bottom }: Record<'left' | 'top' | 'right' | 'bottom', number>,
    sides: Point[],
  ): void {
    this.#reading.spend(8 * sides.length * (right - left) * (bottom - top));
    for (const step of sides) {
      for (let y = step.y > 0 ? bottom - 1 : top; y < (step.y < 0 ? top + 1 : bottom); y++) {
        for (let x = step.x > 0 ? right - 1 : left; x < (step.x < 0 ? left + 1 : right); x++)
          this.#add({ x, y }, { x: x + step.x, y: y + step.y }, { oneWay: true });
      }
    }
  }

  /** The map's own border needs no edge. */
  #add(from: Point, to: Point, options: EdgeOptions): void {
    if (!this.#edges.holds(from) || !this.#edges.holds(to)) return;
    this.#edges.add(from, to, options);
    checkEdgeCount(this.#reading.file, this.#edges.length);
  }

  finish(): Edge[] | undefined {
    return this.#edges.toArray();
  }
}
