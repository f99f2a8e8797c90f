import { neighborsOf, offsetBetween } from './board.js';
import { footprint, sameCell } from './map.js';

/** Heights are float32, whose rounding is forgiven. Tests keep far from any other near miss. */
const ROUNDING = 1e-5;

/** Of the two ways round a diagonal step's corner. */
const FREE_WAYS_NEEDED = { never: 3, 'no-corners': 2, 'one-corner': 1, always: 1 };

/** A step's heading is from 1 to 9. A link and a start have 0. */
export const HEADINGS = 10;

/** The rules of movement for one question, spelled out one at a time. A position names a mover's top-left cell. */
export class LegalSteps {
  #map;
  #options;
  #mover;
  #avoided;
  #ending;
  #crossesAll;
  #fits;
  #moves;

  /** The mover does not avoid the cells that it starts on, and may always leave its `start`. */
  constructor(map, options = {}, start = undefined) {
    const { size = 1, avoid = [], endsMove = [], mover } = options;
    this.#map = map;
    this.#options = { ...options, size, start };
    this.#mover = map.movers.get(mover);
    const indexes = (cells) => new Set(cells.map((cell) => map.indexOf(cell)));
    this.#avoided = indexes(avoid);
    for (const cell of start ? footprint(start, size) : [])
      if (map.cost(cell.x, cell.y) !== -1) this.#avoided.delete(map.indexOf(cell));
    this.#ending = indexes(endsMove);
    this.#fits = new Array(map.costs.length);
    this.#moves = new Array(map.costs.length);
    this.#crossesAll = map.edges.size === 0 && (this.#mover?.maxClimb ?? this.#mover?.maxDrop) === undefined;
  }

  /** What the mover pays for a cell, or -1. */
  cost({ x, y }) {
    const cost = this.#map.cost(x, y);
    if (cost === -1 || !this.#mover) return cost;
    const { terrain = {}, otherwise = 1 } = this.#mover;
    const name = this.#map.terrain[this.#map.indexOf({ x, y })];
    const factor = name !== null && Object.hasOwn(terrain, name) ? terrain[name] : otherwise;
    return factor === -1 ? -1 : Math.fround(Math.min(Math.max(cost * factor, 0.01), 10_000));
  }

  /** Whether edges and heights let it from one cell across a side to another. */
  crosses(from, to) {
    if (this.#crossesAll) return true;
    const edge = this.#map.edge(from, to);
    if (edge?.blocked || (edge?.oneWay && !sameCell(edge.from, from))) return false;
    const { maxClimb = Infinity, maxDrop = Infinity } = this.#mover ?? {};
    const rise = this.#map.heights[this.#map.indexOf(to)] - this.#map.heights[this.#map.indexOf(from)];
    return rise <= maxClimb + ROUNDING && -rise <= maxDrop + ROUNDING;
  }

  canStand(position) {
    if (this.#map.cost(position.x, position.y) === -1) return false;
    return (this.#fits[this.#map.indexOf(position)] ??= this.#fitsAt(position));
  }

  endsMoveAt(position) {
    const { size, start } = this.#options;
    if (this.#ending.size === 0 || (start && sameCell(position, start))) return false;
    return footprint(position, size).some((cell) => this.#ending.has(this.#map.indexOf(cell)));
  }

  /** Whether it may step between two squares that touch, under a rule of diagonals. */
  mayStep(from, to, diagonals) {
    if (!this.canStand(to)) return false;
    if (from.x === to.x || from.y === to.y) return this.#bodyCrosses(from, to);
    const isFree = (via) =>
      (diagonals === 'always' || this.canStand(via)) &&
      this.#bodyCrosses(from, via) &&
      this.#bodyCrosses(via, to);
    return isFree({ x: to.x, y: from.y }) + isFree({ x: from.x, y: to.y }) >= FREE_WAYS_NEEDED[diagonals];
  }

  /** The steps and links from a position, as `{ to, cost, link, heading }`. */
  movesFrom(from) {
    return (this.#moves[this.#map.indexOf(from)] ??= this.endsMoveAt(from)
      ? []
      : this.#stepsFrom(from).concat(this.#linksFrom(from)));
  }

  /** What a move costs after one that had `heading`. */
  price(move, heading) {
    const turns = heading !== 0 && move.heading !== 0 && heading !== move.heading;
    return move.cost + (turns ? (this.#options.turnCost ?? 0) : 0);
  }

  #stepsFrom(from) {
    const { diagonals = 'never', diagonalCost = Math.SQRT2 } = this.#options;
    const { topology } = this.#map;
    const isSquare = topology === 'square';
    return neighborsOf(this.#map, from, diagonals)
      .filter((to) =>
        isSquare ? this.mayStep(from, to, diagonals) : this.canStand(to) && this.crosses(from, to),
      )
      .map((to) => {
        const { x, y } = offsetBetween(topology, from, to);
        const length = isSquare && x !== 0 && y !== 0 ? diagonalCost : 1;
        return {
          to,
          cost: this.cost(to) * length,
          link: false,
          heading: 5 + 3 * Math.sign(y) + Math.sign(x),
        };
      });
  }

  #linksFrom(cell) {
    return this.#map.links
      .filter(({ from, to }) => sameCell(from, cell) && this.canStand(to))
      .map(({ to, cost }) => ({ to, cost, link: true, heading: 0 }));
  }

  #bodyCrosses(from, to) {
    const { size } = this.#options;
    if (size === 1 || this.#crossesAll) return this.crosses(from, to);
    const ahead = footprint(to, size);
    return footprint(from, size).every((cell, index) => this.crosses(cell, ahead[index]));
  }

  #fitsAt(position) {
    const { size } = this.#options;
    const cells = footprint(position, size);
    if (cells.some((cell) => this.cost(cell) === -1 || this.#avoided.has(this.#map.indexOf(cell))))
      return false;
    const isOpen = (a, b) => this.crosses(a, b) && this.crosses(b, a);
    return cells.every(
      (cell, index) =>
        (index % size === 0 || isOpen(cells[index - 1], cell)) &&
        (index < size || isOpen(cells[index - size], cell)),
    );
  }
}
