/** A grid as plain data. */
export class ReferenceMap {
  constructor(width, height, costs = new Array(width * height).fill(1), topology = 'square') {
    this.width = width;
    this.height = height;
    this.costs = Float32Array.from(costs);
    this.opaque = new Map();
    this.links = [];
    this.topology = topology;
    this.terrain = new Array(width * height).fill(null);
    this.heights = new Float32Array(width * height);
    this.edges = new Map();
    this.movers = new Map();
    /** For each world on the grid, the indexes of the cells under its buildings. `costs` is the ground beneath. */
    this.built = new Map();
  }

  indexOf({ x, y }) {
    return y * this.width + x;
  }

  cells() {
    return rectangle({ x: 0, y: 0 }, this.width, this.height);
  }

  cost(x, y) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return -1;
    const index = y * this.width + x;
    if (this.built.size > 0) for (const cells of this.built.values()) if (cells.has(index)) return -1;
    return this.costs[index];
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

  /** The same for both orders of two cells. Keys sort as `getEdges` does. */
  #sideKey(a, b) {
    const [first, second] = [this.indexOf(a), this.indexOf(b)];
    return Math.min(first, second) * this.costs.length + Math.max(first, second);
  }

  setEdge(a, b, options) {
    const { blocked = false, opaque = blocked, oneWay = false } = options ?? {};
    const [from, to] = oneWay || this.indexOf(a) < this.indexOf(b) ? [a, b] : [b, a];
    if (blocked || opaque || oneWay)
      this.edges.set(this.#sideKey(a, b), { from, to, blocked: blocked && !oneWay, opaque, oneWay });
    else this.edges.delete(this.#sideKey(a, b));
  }

  edge(a, b) {
    return this.edges.get(this.#sideKey(a, b)) ?? null;
  }

  listEdges() {
    return [...this.edges].sort(([a], [b]) => a - b).map(([, edge]) => edge);
  }

  /** Makes the buildings plain walls. */
  flatten() {
    for (const cells of this.built.values()) for (const index of cells) this.costs[index] = -1;
    this.built.clear();
  }

  copy() {
    return Object.assign(new ReferenceMap(this.width, this.height), structuredClone({ ...this }));
  }
}

export const sameCell = (a, b) => a.x === b.x && a.y === b.y;

/** The cells of a rectangle, in row order. */
export function rectangle(corner, width, height) {
  const cells = [];
  for (let y = corner.y; y < corner.y + height; y++)
    for (let x = corner.x; x < corner.x + width; x++) cells.push({ x, y });
  return cells;
}

export const footprint = (corner, size) => rectangle(corner, size, size);
