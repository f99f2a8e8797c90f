// Judges a crowd by its positions alone, so that any library's crowd is judged alike.

/** The share of the plane that equal discs cover at their tightest. */
const TIGHTEST_PACKING = Math.PI / Math.sqrt(12);
export const OVERLAP_THAT_SHOWS = 0.2;

/** Takes in the positions of each tick. An overlap is a share of the two radii. */
export class CrowdMeter {
  deepestOverlap = 0;
  /** In the last tick. */
  largestStep = 0;
  /** For each body, its deepest overlap in the last tick. */
  overlaps;
  #tally = { unitTicks: 0, overlapping: 0, steps: 0, reversals: 0 };
  #radii;
  #walkers;
  #leastStep;
  #cellSize;
  #last;
  #lastStep;
  #heads;
  #next;

  /** The first `walkers` bodies are judged, and the rest only stand in their way. */
  constructor(xy, radii, { walkers = radii.length, leastStep = 0.02 } = {}) {
    this.#radii = radii;
    this.#walkers = walkers;
    this.#leastStep = leastStep;
    this.#cellSize = 2 * Math.max(...radii);
    this.#last = Float64Array.from(xy);
    this.#lastStep = new Float64Array(xy.length);
    this.#heads = new Int32Array(2 ** Math.ceil(Math.log2(4 * radii.length)));
    this.#next = new Int32Array(radii.length);
    this.overlaps = new Float64Array(radii.length);
  }

  /** The share of unit-ticks with an overlap of over a fifth. */
  get overlapping() {
    return this.#tally.overlapping / this.#tally.unitTicks;
  }

  /** The share of steps over `leastStep` that turn back on the one before. */
  get reversals() {
    return this.#tally.reversals / this.#tally.steps;
  }

  record(xy) {
    this.#findOverlaps(xy);
    const [tally, last, lastStep] = [this.#tally, this.#last, this.#lastStep];
    this.largestStep = 0;
    for (let i = 0; i < this.#walkers; i++) {
      const dx = xy[2 * i] - last[2 * i];
      const dy = xy[2 * i + 1] - last[2 * i + 1];
      const step = Math.sqrt(dx * dx + dy * dy);
      if (step > this.#leastStep) {
        tally.steps++;
        if (dx * lastStep[2 * i] + dy * lastStep[2 * i + 1] < 0) tally.reversals++;
      }
      lastStep[2 * i] = dx;
      lastStep[2 * i + 1] = dy;
      if (this.overlaps[i] > OVERLAP_THAT_SHOWS) tally.overlapping++;
      this.largestStep = Math.max(this.largestStep, step);
      this.deepestOverlap = Math.max(this.deepestOverlap, this.overlaps[i]);
    }
    tally.unitTicks += this.#walkers;
    last.set(xy);
  }

  #findOverlaps(xy) {
    const [heads, next, radii, overlaps] = [
      this.#heads.fill(-1),
      this.#next,
      this.#radii,
      this.overlaps.fill(0),
    ];
    const bucket = (column, row) => (column + Math.imul(row, 7919)) & (heads.length - 1);
    for (let a = 0; a < radii.length; a++) {
      const column = Math.floor(xy[2 * a] / this.#cellSize);
      const row = Math.floor(xy[2 * a + 1] / this.#cellSize);
      for (let y = row - 1; y <= row + 1; y++) {
        for (let x = column - 1; x <= column + 1; x++) {
          for (let b = heads[bucket(x, y)]; b >= 0; b = next[b]) {
            const apart = Math.sqrt((xy[2 * a] - xy[2 * b]) ** 2 + (xy[2 * a + 1] - xy[2 * b + 1]) ** 2);
            const overlap = 1 - apart / (radii[a] + radii[b]);
            if (overlap > overlaps[a]) overlaps[a] = overlap;
            if (overlap > overlaps[b]) overlaps[b] = overlap;
          }
        }
      }
      next[a] = heads[bucket(column, row)];
      heads[bucket(column, row)] = a;
    }
  }
}

/**
 * How round a crowd stands about its goal: the distance from it of the farthest body, and of the crowd's centre.
 * Both are in radii of the tightest disc that the bodies could fill, with a body's radius to spare.
 */
export function roundness(bodies, goal) {
  const sum = (read) => bodies.reduce((total, body) => total + read(body), 0);
  const tightest =
    Math.sqrt(sum(({ radius }) => radius ** 2) / TIGHTEST_PACKING) +
    Math.max(...bodies.map(({ radius }) => radius));
  const away = ({ x, y }) => Math.hypot(x - goal.x, y - goal.y) / tightest;
  const centre = { x: sum(({ x }) => x) / bodies.length, y: sum(({ y }) => y) / bodies.length };
  return { spread: Math.max(...bodies.map(away)), offCentre: bodies.length > 1 ? away(centre) : 0 };
}
