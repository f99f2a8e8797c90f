// Situations that ask for far more routing than a tick has budget for. No tick may be far above that budget.
import { BLOCKED, Grid } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { measure, median, timeOnce } from './measure.js';
import { formatTime, printTable, target } from './report.js';
import { BUILDS, timeColumns } from './builds.js';
import { town } from './world/town.js';

const WALKER = { radius: 0.4, speed: 4 };
const MOST_BUDGETS = 4;

const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const settle = (world, ticks) => repeat(ticks, () => world.stepBulk());

function openGround({ Grid, World }, side) {
  const grid = new Grid(side, side);
  return { grid, world: new World(grid) };
}

/** Each gives a world whose next `ticks` are timed, with `beforeTick` run before each. */
const SITUATIONS = {
  '1024², 1,000 walkers and a new wall every tick; 1,000 more get goals of their own'(library) {
    const { grid, world, anywhere } = town(library, 1024);
    repeat(4, () =>
      world.moveTo(
        repeat(250, () => world.add({ ...anywhere(), ...WALKER })),
        anywhere(),
      ),
    );
    settle(world, 100);
    const beforeTick = (tick) => {
      const { x, y } = anywhere();
      grid.setCost(Math.floor(x), Math.floor(y), BLOCKED);
      if (tick === 20) repeat(1000, () => world.moveTo(world.add({ ...anywhere(), ...WALKER }), anywhere()));
    };
    return { grid, world, ticks: 100, beforeTick };
  },

  '1,000 units are walled over, on 1024²'(library) {
    const { grid, world } = openGround(library, 1024);
    repeat(1000, (i) => world.add({ x: 496.5 + (i % 32), y: 496.5 + (i >> 5), ...WALKER }));
    settle(world, 2);
    grid.fillRect(112, 112, 800, 800, BLOCKED);
    return { grid, world, ticks: 10 };
  },

  '100 bodies fit nowhere on 1024², and a cell is edited every tick'(library) {
    const { grid, world } = openGround(library, 1024);
    for (let y = 0; y < 1024; y += 3) grid.fillRect(0, y, 1024, 1, BLOCKED);
    repeat(100, (i) => world.add({ x: 10 + 10 * i, y: 512, radius: 1.4, speed: 4 }));
    settle(world, 1);
    return { grid, world, ticks: 3, beforeTick: (tick) => grid.setCost(1, 1, 2 + (tick % 2)) };
  },

  '1,000 with range 100 chase a walled-off unit'(library) {
    const { grid, world } = openGround(library, 512);
    grid.fillRect(130, 130, 252, 252, BLOCKED);
    grid.fillRect(131, 131, 250, 250, 1);
    const weapon = { shape: library.circle({ radius: 100 }), damage: 1 };
    const chasers = repeat(1000, (i) =>
      world.add({ x: 5.5 + (i % 32), y: 5.5 + (i >> 5), ...WALKER, team: 0, weapon }),
    );
    const quarry = world.add({ x: 256, y: 256, team: 1 });
    settle(world, 2);
    world.chase(chasers, quarry);
    return { grid, world, ticks: 20 };
  },

  '1,000 short walks among 60,000 links'(library) {
    const { grid, world } = openGround(library, 512);
    const random = seededRandom(1);
    repeat(60_000, (i) => {
      const from = { x: 2 * (i % 250), y: 2 * Math.floor(i / 250) };
      grid.addLink(from, { x: from.x + 3, y: from.y + 1 + random.int(3) }, { cost: 2, oneWay: true });
    });
    const starts = repeat(1000, (i) => ({ x: 5.5 + 15 * (i % 32), y: 5.5 + 15 * (i >> 5) }));
    const ids = starts.map((start) => world.add({ ...start, ...WALKER }));
    settle(world, 2);
    starts.forEach(({ x, y }, i) => world.moveTo(ids[i], { x: x + 5, y: y + 2 }));
    return { grid, world, ticks: 20 };
  },

  'a group meets one small new wall, on 2048²'(library) {
    const { grid, world } = openGround(library, 2048);
    const ids = repeat(144, (i) => world.add({ x: 4 + (i % 12), y: 1018 + Math.floor(i / 12), ...WALKER }));
    world.moveTo(ids, { x: 2040, y: 1024 });
    settle(world, 100);
    grid.fillRect(32, 1016, 1, 16, BLOCKED);
    return { grid, world, ticks: 200 };
  },

  '10,000 units with a goal each, on 810²'(library) {
    const { grid, world, anywhere } = town(library, 810);
    const ids = repeat(10_000, () => world.add({ ...anywhere(), ...WALKER }));
    settle(world, 2);
    for (const id of ids) world.moveTo(id, anywhere());
    return { grid, world, ticks: 100 };
  },
};

/** The time to settle 65,536 cells, which is what the default `routeBudget` stands for. */
function timeOfBudget() {
  const random = seededRandom(2);
  const grid = Grid.fromCosts(
    256,
    256,
    repeat(256 * 256, () => 1 + random()),
  );
  // The goal changes each time, or the field would only be repaired.
  let [field, x] = [undefined, 128];
  const time = measure(() => (field = grid.flowField({ x: (x ^= 1), y: 128 }, undefined, field)));
  grid.dispose();
  return time;
}

function timeTicks(library, start) {
  const { grid, world, ticks, beforeTick } = start(library);
  let events;
  const times = repeat(ticks, (tick) => {
    beforeTick?.(tick);
    return timeOnce(() => (events = world.stepBulk(events)));
  });
  [world, grid].forEach((object) => object.dispose());
  return times;
}

export default function worldBudgets() {
  const budget = timeOfBudget();
  const rows = Object.entries(SITUATIONS).map(([name, start]) => {
    // A world repeats exactly, so the lesser of a tick's two times is its own work, without the machine's hiccups.
    const [first, second] = repeat(2, () => BUILDS.map((library) => timeTicks(library, start)));
    const builds = first.map((times, build) =>
      times.map((time, tick) => Math.min(time, second[build][tick])),
    );
    const worst = builds.map((times) => Math.max(...times));
    target(`worst tick in budgets: ${name}`, worst[0] / budget, { atMost: MOST_BUDGETS });
    return {
      situation: name,
      ...timeColumns('worst tick', worst),
      ...timeColumns('median tick', builds.map(median)),
    };
  });
  printTable(`Ticks under heavy demand, where a tick's budget of routing takes ${formatTime(budget)}`, rows);
}
