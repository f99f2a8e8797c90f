import { BLOCKED } from 'gridstrike';
import { HEXES, neighborsOf } from '../reference/board.js';
import { rectangle } from '../reference/map.js';
import { DIAGONALS, TwinGrids } from './random-grids.js';

export const FEATURES = ['terrain', 'edges', 'heights', 'hexes'];

// One is named like a member of every object, which a careless table of factors would find.
const TERRAINS = ['forest', 'water', 'road', 'constructor'];
const MOVERS = ['tank', 'boat', 'knight'];
const HEIGHTS = [0, 0, 0.1, 0.2, 0.3, 0.5, 1, 2, -1];
const LIMITS = [undefined, 0, 0.1, 0.5, 1];
const WALL = { blocked: true };
const EDGES = [
  WALL,
  WALL,
  { blocked: true, opaque: false },
  { opaque: true },
  { oneWay: true },
  { oneWay: true },
  { oneWay: true, blocked: true },
  {},
  null,
];
const PLAIN_EDITS = ['toggleSomeCell', 'toggleSomeCell', 'fillSomeRect', 'setSomeOpaque', 'removeSomeLink'];
const EDITS = {
  terrain: ['setSomeTerrain', 'fillSomeTerrain', 'defineSomeMover'],
  edges: ['setSomeEdge', 'setSomeEdge', 'clearSomeEdge', 'buildSomeFence'],
  heights: ['setSomeHeight', 'raiseSomeRect', 'defineSomeMover'],
  hexes: [],
};
const NOT_ON_HEXES = ['diagonals', 'diagonalCost', 'size', 'anyAngle', 'metric', 'heuristic'];

/** The settings of `options` that have these names. */
export const only = (options, ...names) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));

/** A Grid and its reference, with some of FEATURES, edited together. */
export class TwinMaps extends TwinGrids {
  constructor(random, { features = FEATURES.filter(() => random() < 0.5), ...settings } = {}) {
    super(random, { ...settings, topology: features.includes('hexes') ? random.pick(HEXES) : undefined });
    this.features = features;
    // With no edits yet, what a feature needs is first made in the middle of a test.
    const cells = this.map.costs.length;
    for (const edits of features.map((feature) => EDITS[feature]).filter(({ length }) => length > 0)) {
      for (let left = random.pick([0, 3, 8, Math.min(cells >> 2, 60)]); left > 0; left--)
        this[random.pick(edits)]();
      if (edits.includes('defineSomeMover')) this.defineSomeMover();
    }
  }

  get onHexes() {
    return this.map.topology !== 'square';
  }

  edit(count = 1) {
    const edits = [...PLAIN_EDITS, ...this.features.flatMap((feature) => EDITS[feature])];
    for (let left = count; left > 0; left--) this[this.random.pick(edits)]();
  }

  /** What a level file keeps of this map, as `Grid.fromLevel` takes it. */
  toLevel() {
    const { map } = this;
    const names = [...new Set(map.terrain)].filter((name) => name !== null);
    const cells = Uint8Array.from(map.terrain, (name) => 1 + names.indexOf(name));
    return {
      ...only(map, 'width', 'height', 'costs'),
      ...(this.onHexes && { topology: map.topology }),
      ...(names.length > 0 && { terrain: { names, cells } }),
      ...(map.edges.size > 0 && { edges: map.listEdges() }),
    };
  }

  /** The indexes of a rectangle's cells, in row order. */
  indexesIn(rect) {
    return rectangle(rect, rect.width, rect.height).map((cell) => this.map.indexOf(cell));
  }

  /** The edges that have a cell in a rectangle. */
  edgesIn(rect) {
    const inside = this.indexesIn(rect);
    return this.map
      .listEdges()
      .filter(({ from, to }) => [from, to].some((cell) => inside.includes(this.map.indexOf(cell))));
  }

  setSomeTerrain() {
    const [cell, name] = [this.cell(), this.random.pick([...TERRAINS, null])];
    this.grid.setTerrain(cell.x, cell.y, name);
    this.map.terrain[this.map.indexOf(cell)] = name;
  }

  fillSomeTerrain() {
    const [rect, name] = [this.someRect(), this.random.pick([...TERRAINS, null])];
    this.grid.fillTerrain(rect.x, rect.y, rect.width, rect.height, name);
    for (const index of this.indexesIn(rect)) this.map.terrain[index] = name;
  }

  defineSomeMover() {
    const { random, features } = this;
    const mover = {};
    if (features.includes('terrain')) {
      // The first leaves even ground even, which is when jump search serves.
      const factors = random.pick([
        [BLOCKED, 1],
        [BLOCKED, 0.5, 1.25, 3],
        [BLOCKED, 0.01, 0.3, 10_000],
      ]);
      const named = TERRAINS.filter(() => random() < 0.6);
      mover.terrain = Object.fromEntries(named.map((name) => [name, random.pick(factors)]));
      if (random() < 0.25) mover.otherwise = random.pick(factors);
    }
    if (features.includes('heights'))
      [mover.maxClimb, mover.maxDrop] = [random.pick(LIMITS), random.pick(LIMITS)];
    this.defineMover(random.pick(MOVERS), mover);
  }

  defineMover(name, mover) {
    this.grid.defineMover(name, mover);
    this.map.movers.set(name, mover);
  }

  setEdge(from, to, edge) {
    this.grid.setEdge(from, to, edge);
    this.map.setEdge(from, to, edge);
  }

  /** Two cells that share a side, unless the grid has only one. */
  someSide() {
    const from = this.cell();
    const to = this.random.pick(neighborsOf(this.map, from));
    return to && [from, to];
  }

  setSomeEdge() {
    const side = this.someSide();
    if (side) this.setEdge(...side, this.random.pick(EDGES));
  }

  clearSomeEdge() {
    const edge = this.random.pick(this.map.listEdges());
    if (edge) this.setEdge(edge.to, edge.from, null);
  }

  /** One kind of edge all round a rectangle, or nearly. Lone edges seldom cut a map in two. */
  buildSomeFence() {
    const { random, map } = this;
    const [inside, edge] = [new Set(this.indexesIn(this.someRect())), random.pick(EDGES)];
    const [outward, gaps] = [random() < 0.5, random.pick([0, 0.1, 0.4])];
    const cells = map.cells();
    for (const index of inside) {
      for (const beyond of neighborsOf(map, cells[index])) {
        if (inside.has(map.indexOf(beyond)) || random() < gaps) continue;
        this.setEdge(...(outward ? [cells[index], beyond] : [beyond, cells[index]]), edge);
      }
    }
  }

  setSomeHeight() {
    const [cell, height] = [this.cell(), this.random.pick(HEIGHTS)];
    this.grid.setHeight(cell.x, cell.y, height);
    this.map.heights[this.map.indexOf(cell)] = height;
  }

  raiseSomeRect() {
    const { random } = this;
    const [rect, level, roughness] = [this.someRect(), random.pick(HEIGHTS), random.pick([0, 0, 0.3])];
    const indexes = this.indexesIn(rect);
    const heights = indexes.map(() => (random() < roughness ? random.pick(HEIGHTS) : level));
    this.grid.setHeights(
      rect.x,
      rect.y,
      rect.width,
      rect.height,
      random() < 0.5 ? heights : Float32Array.from(heights),
    );
    indexes.forEach((index, at) => (this.map.heights[index] = heights[at]));
  }

  /** Usually the name of a mover, if there is any. */
  someMoverName() {
    return this.random() < 0.85 ? this.random.pick([...this.map.movers.keys()]) : undefined;
  }

  /** Options that say who moves and how, which every question about moving takes. */
  someGait() {
    const { random } = this;
    return this.forThisBoard({
      mover: this.someMoverName(),
      diagonals: random.pick(DIAGONALS),
      size: random.pick([undefined, undefined, undefined, 1, 2, 2, 3]),
      diagonalCost: random() < 0.25 ? random.pick([1, 1.2, 1.5, 2]) : undefined,
    });
  }

  /** Each option of findPath, with some chance. */
  someOptions() {
    const { random } = this;
    const options = { ...super.someOptions(), ...only(this.someGait(), 'mover', 'diagonalCost') };
    if (random() < 0.25) options.turnCost = random.pick([0, 0.001, 0.1, 1, 3, 10_000]);
    if (random() < 0.25) options.endsMove = this.cells(20);
    if (options.anyAngle) options.turnCost = options.diagonalCost = undefined;
    return this.forThisBoard(options);
  }

  forThisBoard(options) {
    const applies = ([name, value]) => value !== undefined && !(this.onHexes && NOT_ON_HEXES.includes(name));
    return Object.fromEntries(Object.entries(options).filter(applies));
  }
}
