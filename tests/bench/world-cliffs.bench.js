// Pairs of like situations. The second may cost more than the first only in proportion to its extra work.
import { seededRandom } from '../support/random.js';
import { median, timeOnce } from './measure.js';
import { formatRatio, formatTime, printTable, target } from './report.js';
import { BUILDS } from './builds.js';

/** `start` fills a world for one of `cases`, and returns a function that times one round of the work. */
const PAIRS = [
  {
    name: 'idle bodies of seven sizes beside six, on 1024²',
    side: 1024,
    cases: [6, 7],
    atMost: 2,
    start(_, world, sizes) {
      for (let i = 0; i < sizes; i++) world.add({ x: 50 + 50 * i, y: 50, radius: 0.9 + i / 2, speed: 3 });
      return () => timeOnce(() => world.step());
    },
  },
  {
    name: '65 new walls a tick beside 64, with a two-cell body on 3240²',
    side: 3240,
    cases: [64, 65],
    atMost: 2,
    start({ BLOCKED }, world, walls) {
      const random = seededRandom(1);
      world.add({ x: 10, y: 10, radius: 0.9, speed: 3 });
      return () => {
        for (let i = 0; i < walls; i++)
          world.grid.setCost(40 + random.int(3200), 40 + random.int(3200), BLOCKED);
        return timeOnce(() => world.step());
      };
    },
  },
  {
    name: '1,000 queries among 100,000 units, each followed by set, beside none',
    side: 1024,
    cases: [false, true],
    atMost: 2,
    rounds: 5,
    start({ circle }, world, sets) {
      const random = seededRandom(2);
      const somewhere = () => ({ x: random() * 1023, y: random() * 1023 });
      for (let i = 0; i < 100_000; i++) world.add({ ...somewhere(), radius: 0.4 });
      const shape = circle({ radius: 5 });
      let hits;
      return () =>
        timeOnce(() => {
          for (let id = 1; id <= 1000; id++) {
            hits = world.query(shape, somewhere(), hits);
            if (sets) world.set(id, { speed: 1 + random() });
          }
        });
    },
  },
  {
    name: '5,000 armed units on one point beside 500, with maxTracked 4',
    side: 32,
    cases: [500, 5000],
    atMost: 15,
    rounds: 9,
    start({ circle }, world, count) {
      const weapon = { shape: circle({ radius: 3 }), cooldown: 1, maxTracked: 4 };
      for (let i = 0; i < count; i++) world.add({ x: 16, y: 16, weapon });
      let events;
      return () => timeOnce(() => (events = world.stepBulk(events)));
    },
  },
];

function compare({ name, side, cases, atMost, rounds = 41, start }) {
  const builds = BUILDS.map((library) =>
    cases.map((each) => {
      const grid = new library.Grid(side, side);
      const world = new library.World(grid);
      return { grid, world, round: start(library, world, each), times: [] };
    }),
  );
  for (const { round } of builds.flat()) round();
  for (let left = rounds; left > 0; left--) for (const { round, times } of builds.flat()) times.push(round());
  for (const { world, grid } of builds.flat()) [world, grid].forEach((object) => object.dispose());
  const [now, baseline] = builds.map((pair) => pair.map(({ times }) => median(times)));
  target(name, now[1] / now[0], { atMost });
  const describe = ([less, more]) =>
    `${formatTime(more)} beside ${formatTime(less)} (${formatRatio(more / less)})`;
  return {
    work: name,
    median: describe(now),
    ...(baseline && { baseline: describe(baseline), 'speed-up': formatRatio(baseline[1] / now[1]) }),
  };
}

export default function worldCliffs() {
  printTable('A little more work', PAIRS.map(compare));
}
