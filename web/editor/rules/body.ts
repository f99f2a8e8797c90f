import type { Grid, Point } from 'gridstrike';
import { cellAt, cellsOf, clipped } from '../document/cells.js';
import type { Unit } from './units.js';

/** A world takes any wider body for one of this many cells. */
const WIDEST = 64;
/** How far the minions of a spawn that is walled over look for open ground. */
const FARTHEST_EXIT = 32;

/** How a walker meets a grid. As in a world, it needs a square of whole cells, whose place is its top-left one. */
export class Body {
  /** For the grid's searches. */
  readonly moves: { diagonals: 'no-corners'; size: number; mover?: string | null };

  constructor(
    readonly grid: Grid,
    { radius, mover }: Pick<Unit, 'radius' | 'mover'>,
  ) {
    this.moves = {
      diagonals: 'no-corners',
      size: Math.max(1, Math.min(WIDEST, Math.ceil(2 * radius))),
      mover,
    };
  }

  centreAt({ x, y }: Point): Point {
    return { x: x + this.moves.size / 2, y: y + this.moves.size / 2 };
  }

  /** The places where it fits and covers a point, nearest first. */
  placesOver(point: Point): Point[] {
    const { size } = this.moves;
    return this.#placesNear(point, size - 1, size);
  }

  /** Where a spawn's minions come out: over it or, if it is in a wall, over the nearest open cell. */
  exitOf(spawn: Point): Point | undefined {
    const small = new Body(this.grid, { radius: 0, mover: this.moves.mover });
    for (let reach = 0; reach <= FARTHEST_EXIT; reach = 2 * reach || 1) {
      const [open] = small.#placesNear(spawn, reach, 2 * reach + 1);
      if (open) return this.placesOver(reach > 0 ? small.centreAt(open) : spawn)[0];
    }
    return undefined;
  }

  /** Those in a square that starts `back` cells up and to the left of the point. */
  #placesNear(point: Point, back: number, side: number): Point[] {
    const { x, y } = cellAt(point);
    const area = clipped({ x: x - back, y: y - back, width: side, height: side }, this.grid);
    const distance = (place: Point) => {
      const centre = this.centreAt(place);
      return Math.hypot(centre.x - point.x, centre.y - point.y);
    };
    return (area ? cellsOf(area) : [])
      .filter((place) => this.grid.isConnected(place, place, this.moves))
      .sort((a, b) => distance(a) - distance(b));
  }
}
