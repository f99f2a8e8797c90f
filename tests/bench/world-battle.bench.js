// Armies in close ranks that fight among walls: how a tick scales, where its time goes, and what a unit holds.
import { seededRandom } from '../support/random.js';
import { timeOnce } from './measure.js';
import { formatNumber, printTable, target } from './report.js';
import { BUILDS, timeColumns } from './world/builds.js';
import { phaseTimes } from './world/phases.js';

/** The field repeats a tile with a block of 10 × 20 for each team, and a wall before and behind. */
const TILE = { width: 40, height: 20, units: 400 };
const SIZES = [
  [5, 5],
  [10, 25],
];
/** By then the front ranks have met. */
const WARM_UP_TICKS = 90;

function battle({ BLOCKED, circle, EVENT_TYPES, Grid, memoryUsage, sector, World }, [columns, rows]) {
  const before = memoryUsage().used;
  const weapons = [
    { shape: circle({ radius: 1.5, warnRadius: 5 }), damage: 4, cooldown: 0.5 },
    { shape: circle({ radius: 5 }), damage: 2, cooldown: 0.8, priority: 'weakest' },
    { shape: sector({ radius: 5, degrees: 90 }), damage: 3, cooldown: 0.6 },
  ];
  const random = seededRandom(rows);
  const grid = new Grid(columns * TILE.width, rows * TILE.height);
  const world = new World(grid);
  const goals = [grid.width - 0.5, 0.5].map((x) => ({ x, y: grid.height / 2 }));
  const recruits = new Map();
  const enlist = (unit) => {
    const id = world.add(unit);
    recruits.set(id, unit);
    world.attackMove(id, goals[unit.team]);
  };
  for (let top = 0; top < grid.height; top += TILE.height) {
    for (let left = 0; left < grid.width; left += TILE.width) {
      for (const x of [16, 36]) grid.fillRect(left + x, top + random.int(12), 2, 8, BLOCKED);
      for (let i = 0; i < TILE.units; i++) {
        const team = i % 2;
        const place = { x: left + 2.5 + 20 * team + ((i >> 1) % 10), y: top + 0.5 + Math.floor(i / 20) };
        enlist({
          ...place,
          team,
          radius: 0.4,
          speed: 3,
          health: 10 + random.int(60),
          weapon: random.pick(weapons),
        });
      }
    }
  }

  const { count } = world;
  const [ATTACK, DEATH] = ['attack', 'death'].map((type) => EVENT_TYPES.indexOf(type));
  const tally = { ms: 0, ticks: 0, attacks: 0 };
  let events;
  /** The dead start again from their place in the ranks. */
  function tick() {
    tally.ms += timeOnce(() => (events = world.stepBulk(events)));
    tally.ticks++;
    for (let i = 0; i < events.count; i++) {
      if (events.type[i] === ATTACK) tally.attacks++;
      if (events.type[i] === DEATH) enlist(recruits.get(events.unit[i]));
    }
  }
  for (let left = WARM_UP_TICKS; left > 0; left--) tick();
  Object.assign(tally, { ms: 0, ticks: 0, attacks: 0 });
  return { grid, world, count, tick, tally, bytesEach: (memoryUsage().used - before) / count };
}

const meanTick = ({ tally }) => tally.ms / tally.ticks;

export default function worldBattle() {
  const sizes = SIZES.map((size) => BUILDS.map((library) => battle(library, size)));
  for (let round = 0; round < 4; round++) {
    for (const { tick } of sizes.flat()) for (let i = 0; i < 10; i++) tick();
  }
  for (const { count, tally } of sizes.flat())
    if (tally.attacks < count / 10) throw new Error(`${count} units made only ${tally.attacks} attacks.`);

  const ours = sizes.map(([first]) => first);
  const perUnit = (each) => meanTick(each) / each.count;
  printTable(
    'A battle in close ranks among walls',
    sizes.map((builds) => ({
      units: builds[0].count,
      ...timeColumns('mean tick', builds.map(meanTick)),
      'for each unit': `${formatNumber(perUnit(builds[0]) * 1e6)} ns`,
      'attacks a tick': builds
        .map(({ tally }) => Math.round(tally.attacks / tally.ticks))
        .join(', baseline '),
      'bytes a unit, grid and routes included': builds
        .map(({ bytesEach }) => Math.round(bytesEach))
        .join(', baseline '),
    })),
  );
  printTable(
    "The phases of a battle's tick",
    ours.map(({ count, world }) => ({ units: count, ...phaseTimes(world, 10) })),
  );
  target('time per fighting unit, 100,000 beside 10,000', perUnit(ours[1]) / perUnit(ours[0]), {
    atMost: 1.5,
  });
  target('memory for each fighting unit', Math.max(...ours.map(({ bytesEach }) => bytesEach)), {
    atMost: 1024,
    unit: ' B',
  });
  for (const [now, baseline] of sizes) {
    if (baseline)
      target(
        `a battle of ${now.count.toLocaleString('en')} beside the baseline`,
        meanTick(baseline) / meanTick(now),
        { atLeast: 1 },
      );
  }
  for (const { world, grid } of sizes.flat()) [world, grid].forEach((object) => object.dispose());
}
