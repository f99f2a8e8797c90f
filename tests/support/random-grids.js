import { BLOCKED, Grid } from 'gridstrike';
import { ReferenceMap, sameCell } from '../reference/map.js';

export const DIAGONALS = ['never', 'no-corners', 'one-corner', 'always'];

const PALETTES = {
  uniform: (random) =>
    (
      (cost) => () =>
        cost
    )(random.pick([1, 1, 0.01, 0.3, 10_000])),
  terrain: (random) => () => random.pick([1, 1, 1, 0.5, 1.5, 4]),
  patches: (random) => () => random.pick([0.5, 1, 1.5, 2, 4]),
  noise: (random) => () => 1 + random() / 500,
  extreme: (random) => () => random.pick([0.01, 0.013, 1, 9999.5, 10_000]),
};

/** A Grid and its reference, edited together. */
export class TwinGrids {
  constructor(
    random,
    { maxSide = 24, palette = random.pick(Object.keys(PALETTES)), links = 0, topology } = {},
  ) {
    const [width, height] = [1 + random.int(maxSide), 1 + random.int(maxSide)];
    const walls = random.pick([0, 0.02, 0.1, 0.25, 0.4]);
    this.random = random;
    this.randomCost = PALETTES[palette](random);
    const ground = palette === 'patches' ? () => 1 : this.randomCost;
    const costs = Array.from({ length: width * height }, () => (random() < walls ? BLOCKED : ground()));
    this.map = new ReferenceMap(width, height, costs, topology);
    this.grid = Grid.fromCosts(width, height, costs, topology && { topology });
    for (let left = random.int(8); left > 0; left--) this.fillSomeRect();
    for (let left = links; left > 0; left--) this.addSomeLink();
  }

  cell() {
    return { x: this.random.int(this.map.width), y: this.random.int(this.map.height) };
  }

  /** Usually, but not always, an open cell. */
  likelyOpenCell() {
    return (
      [this.cell(), this.cell(), this.cell()].find(({ x, y }) => this.map.cost(x, y) !== BLOCKED) ??
      this.cell()
    );
  }

  cells(most) {
    return Array.from({ length: 1 + this.random.int(most) }, () => this.cell());
  }

  fillRect(x, y, width, height, cost) {
    this.grid.fillRect(x, y, width, height, cost);
    for (let row = y; row < y + height; row++)
      this.map.costs.fill(cost, row * this.map.width + x, row * this.map.width + x + width);
  }

  someRect() {
    const { random, map } = this;
    const { x, y } = this.cell();
    const [mostWidth, mostHeight] = random.pick([
      [1, 200],
      [200, 1],
      [9, 9],
    ]);
    const width = 1 + random.int(Math.min(mostWidth, map.width - x));
    const height = 1 + random.int(Math.min(mostHeight, map.height - y));
    return { x, y, width, height };
  }

  fillSomeRect() {
    const { x, y, width, height } = this.someRect();
    this.fillRect(x, y, width, height, this.random() < 0.6 ? BLOCKED : this.randomCost());
  }

  toggleSomeCell() {
    const cell = this.cell();
    const cost = this.map.cost(cell.x, cell.y) === BLOCKED ? this.randomCost() : BLOCKED;
    this.grid.setCost(cell.x, cell.y, cost);
    this.map.costs[this.map.indexOf(cell)] = cost;
  }

  setSomeOpaque() {
    const cell = this.cell();
    const opaque = this.random.pick([true, false, null]);
    this.grid.setOpaque(cell.x, cell.y, opaque);
    this.map.opaque.set(this.map.indexOf(cell), opaque);
  }

  addSomeLink() {
    const [from, to] = [this.cell(), this.cell()];
    if (sameCell(from, to)) return;
    const [cost, oneWay] = [this.random.pick([0, 0.01, 1, 2.5, 30]), this.random() < 0.5];
    this.grid.addLink(from, to, { cost, oneWay });
    this.map.addLink(from, to, cost);
    if (!oneWay) this.map.addLink(to, from, cost);
  }

  removeSomeLink() {
    if (this.map.links.length === 0) return;
    const { from, to } = this.random.pick(this.map.links);
    const oneWay = this.random() < 0.5;
    this.grid.removeLink(from, to, { oneWay });
    this.map.removeLink(from, to);
    if (!oneWay) this.map.removeLink(to, from);
  }

  /** Each option of findPath, with some chance. */
  someOptions() {
    const { random } = this;
    const options = { diagonals: random.pick(DIAGONALS) };
    const sometimes = (chance, name, value) => random() < chance && (options[name] = value());
    sometimes(0.2, 'algorithm', () => 'astar');
    sometimes(0.2, 'heuristic', () =>
      random.pick(['euclidean', 'octile', 'none', options.diagonals === 'never' ? 'manhattan' : 'none']),
    );
    sometimes(0.15, 'weight', () => random.pick([1, 1.01, 1.5, 5, 1e9]));
    sometimes(0.4, 'partial', () => true);
    sometimes(0.3, 'size', () => 1 + random.int(3));
    sometimes(0.3, 'avoid', () => this.cells(20));
    sometimes(0.3, 'noStop', () => this.cells(30));
    sometimes(0.25, 'anyAngle', () => true);
    if (random() < 0.35) {
      options.within = random.pick([0, 1, Math.SQRT2, 2, 2.5, Math.sqrt(13), 7, Infinity]);
      sometimes(0.6, 'metric', () => random.pick(['euclidean', 'manhattan', 'chebyshev']));
      sometimes(0.5, 'lineOfSight', () => true);
    }
    return options;
  }
}

export const at = (x, y) => ({ x, y });

/** A grid from rows that `/` ends, in which `#` is a wall and a digit is a cost. */
export const gridOf = (picture, options) =>
  Grid.fromRows(picture.split('/'), {
    ...options,
    cost: (mark) => (mark === '#' ? BLOCKED : mark === '.' ? 1 : Number(mark)),
  });
