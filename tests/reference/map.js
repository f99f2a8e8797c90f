/** A grid as plain data, with the rules of movement spelled out one at a time. */
export class ReferenceMap {
  constructor(width, height, costs = new Array(width * height).fill(1)) {
    this.width = width;
    this.height = height;
    this.costs = Float32Array.from(costs);
    this.opaque = new Map();
    this.links = [];
  }

  indexOf({ x, y }) {
    return y * this.width + x;
  }

  cells() {
    return Array.from(this.costs, (_, index) => ({
      x: index % this.width,
      y: Math.floor(index / this.width),
    }));
  }

  cost(x, y) {
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? -1 : this.costs[y * this.width + x];
  }

  isOpaque(x, y) {
    return this.opaque.get(y * this.width + x) ?? this.cost(x, y) === -1;
  }

  removeLink(from, to) {
    this.links = this.links.filter((link) => !(sameCell(link.from, from) && sameCell(link.to, to)));
  }

  addLink(from, to, cost) {
    this.removeLink(from, to);
    this.links.push({ from, to, cost: Math.fround(cost) });
  }

  /** A test for where a mover may have its top-left cell. It does not avoid the cells that it starts on. */
  standing({ size = 1, avoid = [] }, start) {
    const under = start ? footprint(start, size) : [];
    const avoided = new Set(
      avoid.filter((cell) => !under.some((own) => sameCell(own, cell))).map((cell) => this.indexOf(cell)),
    );
    const fits = this.cells().map((corner) =>
      footprint(corner, size).every(
        (cell) => this.cost(cell.x, cell.y) !== -1 && !avoided.has(this.indexOf(cell)),
      ),
    );
    return (x, y) => this.cost(x, y) !== -1 && fits[y * this.width + x];
  }

  /** The steps and links from a cell, as `{ to, cost, link }`. */
  moves({ x, y }, diagonals, canStand) {
    const sidesNeeded = { never: 3, 'no-corners': 2, 'one-corner': 1, always: 0 }[diagonals ?? 'never'];
    const moves = [];
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1]) {
        if ((dx === 0 && dy === 0) || !canStand(x + dx, y + dy)) continue;
        const diagonal = dx !== 0 && dy !== 0;
        if (diagonal && canStand(x + dx, y) + canStand(x, y + dy) < sidesNeeded) continue;
        const cost = this.cost(x + dx, y + dy) * (diagonal ? Math.SQRT2 : 1);
        moves.push({ to: { x: x + dx, y: y + dy }, cost, link: false });
      }
    }
    for (const { from, to, cost } of this.links) {
      if (from.x === x && from.y === y && canStand(to.x, to.y)) moves.push({ to, cost, link: true });
    }
    return moves;
  }
}

export const sameCell = (a, b) => a.x === b.x && a.y === b.y;

export const footprint = ({ x, y }, size) =>
  Array.from({ length: size * size }, (_, index) => ({
    x: x + (index % size),
    y: y + Math.floor(index / size),
  }));
