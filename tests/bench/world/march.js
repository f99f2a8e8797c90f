import * as current from 'gridstrike';
import { seededRandom } from '../../support/random.js';

export const WALKER = { radius: 0.4, speed: 4, tickRate: 30 };

/** Each unit's goal, and how near counts as there: 256 bodies about a point by the rim reach 10 cells from it. */
export const GOALS = {
  'four shared goals': { goalOf: (i) => ({ x: 124.5, y: 16.5 + 32 * (i >> 8) }), near: 12 },
  'a goal each': { goalOf: (i) => ({ x: 118.5 + (i % 8), y: 1.5 + (i >> 3) }), near: 2 },
};

/** The ticks to time: every unit has its route, and none has arrived. */
export const [FIRST_TIMED, LAST_TIMED] = [100, 500];

/** 1,000 units that cross a town of 128 × 128. `dress(grid)` may add to the map, and `moverOf(i)` names each one's kind. */
export function march(goals, { library = current, dress, moverOf } = {}) {
  const { BLOCKED, Grid, World } = library;
  const random = seededRandom(1);
  const grid = new Grid(128, 128);
  for (let y = 4; y < 120; y += 16) {
    for (let x = 36; x < 110; x += 16)
      grid.fillRect(x + random.int(4), y + random.int(4), 4 + random.int(5), 4 + random.int(5), BLOCKED);
  }
  dress?.(grid);
  const units = Array.from({ length: 1000 }, (_, i) => ({
    start: { x: 1 + (i % 16) * 2 + random(), y: 1 + (i >> 4) * 2 + random() },
    goal: GOALS[goals].goalOf(i),
  }));
  const world = new World(grid, { tickRate: WALKER.tickRate });
  units.forEach(({ start, goal }, i) => {
    const kind = moverOf && { mover: moverOf(i) };
    world.moveTo(world.add({ ...start, radius: WALKER.radius, speed: WALKER.speed, ...kind }), goal);
  });
  let events;
  return { grid, world, units, step: () => (events = world.stepBulk(events)) };
}
