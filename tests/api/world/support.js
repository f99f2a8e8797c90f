import { Grid, init, World } from 'gridstrike';
import { afterEach, beforeAll } from 'vitest';

const owned = [];
beforeAll(() => init());
afterEach(() => owned.splice(0).forEach((object) => object.dispose()));

/** Disposes of an object when the test ends. */
export function own(object) {
  owned.push(object);
  return object;
}

export const openWorld = (width, height, options) => own(new World(own(new Grid(width, height)), options));

/** `#` is a wall and a digit is a cost. */
export function worldOf(rows, options) {
  const cost = (cell) => (cell === '#' ? -1 : cell === '.' ? 1 : Number(cell));
  return own(new World(own(Grid.fromRows(rows, { cost })), options));
}

/** Adds walkers in rows of five, a cell apart. */
export const ranks = (world, count, { x, y, ...unit }) =>
  Array.from({ length: count }, (_, i) =>
    world.add({ x: x + (i % 5), y: y + Math.floor(i / 5), radius: 0.4, speed: 3, ...unit }),
  );

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A tick's events as text, like "enter 1 2". */
export const told = (events) => events.map(({ type, unit, target }) => [type, unit, target].join(' ').trim());

/** Runs some ticks and returns their events, each with its `tick`. */
export function run(world, ticks, afterEachTick = () => {}) {
  const events = [];
  for (let left = ticks; left > 0; left--) {
    for (const event of world.step()) events.push({ ...event, tick: world.tick });
    afterEachTick();
  }
  return events;
}

export const ofType = (events, type) => events.filter((event) => event.type === type);

/** Runs until every one of `ids` has arrived and returns how many ticks that took, or Infinity. */
export function ticksToArrive(world, ids, most, afterEachTick) {
  const waiting = new Set([ids].flat());
  for (let tick = 1; tick <= most; tick++) {
    for (const { unit } of ofType(run(world, 1, afterEachTick), 'arrive')) waiting.delete(unit);
    if (waiting.size === 0) return tick;
  }
  return Infinity;
}

/** Throws if a walker's body is in a wall or off the grid. */
export function assertClearOfWalls(world) {
  const { grid } = world;
  const { count, id, xy, radius, flying } = world.units();
  for (let i = 0; i < count; i++) {
    if (flying[i] || world.get(id[i]).speed === 0) continue;
    const [x, y, r] = [xy[2 * i], xy[2 * i + 1], radius[i]];
    for (let row = Math.floor(y - r); row <= y + r; row++) {
      for (let column = Math.floor(x - r); column <= x + r; column++) {
        const onGrid = column >= 0 && row >= 0 && column < grid.width && row < grid.height;
        if (onGrid && grid.getCost(column, row) > 0) continue;
        const gap = Math.hypot(Math.max(column - x, x - column - 1, 0), Math.max(row - y, y - row - 1, 0));
        if (gap < r - 0.01 || (column === Math.floor(x) && row === Math.floor(y))) {
          throw new Error(
            `In tick ${world.tick}, unit ${id[i]} at (${x}, ${y}) is in wall (${column}, ${row}).`,
          );
        }
      }
    }
  }
}

/** The least distance between two units, as a part of the sum of their radii. */
export function tightestFit(world) {
  const { count, xy, radius } = world.units();
  let least = Infinity;
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) {
      const apart = Math.hypot(xy[2 * a] - xy[2 * b], xy[2 * a + 1] - xy[2 * b + 1]);
      least = Math.min(least, apart / (radius[a] + radius[b]));
    }
  }
  return least;
}

/** A snapshot of these words, with the checksum as docs/snapshots.md defines it. */
export function sealed(words) {
  let sum = BigInt(words.length - 5);
  for (const word of words.subarray(5)) {
    const mixed = BigInt.asUintN(64, (sum ^ BigInt(word)) * 0x9e3779b97f4a7c15n);
    sum = BigInt.asUintN(64, mixed << 29n) | (mixed >> 35n);
  }
  words.set([words.length, Number(sum & 0xffffffffn), Number(sum >> 32n)], 2);
  return new Uint8Array(words.buffer);
}
