// Armies in close ranks that fight among walls: how a tick scales, where its time goes, and what a unit holds.
import { seededRandom } from '../support/random.js';
import { mean, median, timeOnce } from './measure.js';
import { formatNumber, formatTime, printTable, target } from './report.js';
import { BUILDS, timeColumns } from './builds.js';
import { phaseTimes } from './world/phases.js';

/** The field repeats a tile with a block of 10 × 20 for each team, and a wall before and behind. */
const TILE = { width: 40, height: 20, units: 400 };
const SIZES = [
  [5, 5],
  [10, 25],
];
/** By then the front ranks have met. */
const WARM_UP_TICKS = 90;
/** Two seconds, in which the largest fields are renewed twice. */
const TIMED_TICKS = 60;
const TICKS_A_TURN = 10;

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
  const tally = { times: [], attacks: 0 };
  let events;
  /** The dead start again from their place in the ranks. */
  function tick() {
    tally.times.push(timeOnce(() => (events = world.stepBulk(events))));
    for (let i = 0; i < events.count; i++) {
      if (events.type[i] === ATTACK) tally.attacks++;
      if (events.type[i] === DEATH) enlist(recruits.get(events.unit[i]));
    }
  }
  for (let left = WARM_UP_TICKS; left > 0; left--) tick();
  Object.assign(tally, { times: [], attacks: 0 });
  return { grid, world, count, tick, tally, bytesEach: (memoryUsage().used - before) / count };
}

const meanTick = ({ tally }) => mean(tally.times);

/** Plays a battle again and takes each tick's lesser time, which leaves out the machine's own pauses. */
function steadyTimes(first, size) {
  const { world, grid, tick, tally } = battle(BUILDS[0], size);
  for (let left = TIMED_TICKS; left > 0; left--) tick();
  const isSame = world.hash() === first.world.hash();
  [world, grid].forEach((object) => object.dispose());
  if (!isSame) throw new Error('The same battle ended in two ways.');
  return tally.times.map((ms, i) => Math.min(ms, first.tally.times[i]));
}

export default function worldBattle() {
  const sizes = SIZES.map((size) => BUILDS.map((library) => battle(library, size)));
  for (let done = 0; done < TIMED_TICKS; done += TICKS_A_TURN) {
    for (const { tick } of sizes.flat()) for (let i = 0; i < TICKS_A_TURN; i++) tick();
  }
  for (const { count, tally } of sizes.flat())
    if (tally.attacks < count / 10) throw new Error(`${count} units made only ${tally.attacks} attacks.`);

  const ours = sizes.map(([first]) => first);
  const steady = ours.map((first, i) => steadyTimes(first, SIZES[i]));
  const perUnit = (each) => meanTick(each) / each.count;
  printTable(
    'A battle in close ranks among walls',
    sizes.map((builds, i) => ({
      units: builds[0].count,
      ...timeColumns('mean tick', builds.map(meanTick)),
      'median tick': formatTime(median(steady[i])),
      'worst tick': formatTime(Math.max(...steady[i])),
      'for each unit': `${formatNumber(perUnit(builds[0]) * 1e6)} ns`,
      'attacks a tick': builds
        .map(({ tally }) => Math.round(tally.attacks / TIMED_TICKS))
        .join(', baseline '),
      'bytes a unit, grid and routes included': builds
        .map(({ bytesEach }) => Math.round(bytesEach))
        .join(', baseline '),
    })),
  );
  printTable(
    "The phases of a battle's tick",
    ours.map(({ count, world }) => ({ units: count, ...phaseTimes(world, TIMED_TICKS / 2) })),
  );
  target('time per fighting unit, 100,000 beside 10,000', perUnit(ours[1]) / perUnit(ours[0]), {
    atMost: 1.5,
  });
  target(
    'a battle of 100,000: the worst tick beside the median',
    Math.max(...steady[1]) / median(steady[1]),
    { atMost: 2 },
  );
  target('memory for each fighting unit', Math.max(...ours.map(({ bytesEach }) => bytesEach)), {
    atMost: 1024,
    unit: ' B',
  });
  for (const [now, baseline] of sizes) {
    if (baseline)
      target(
        `a battle of ${now.count.toLocaleString('en')} beside the baseline`,
        meanTick(baseline) / meanTick(now),
        { atLeast: now === ours[1] ? 2 : 1 },
      );
  }
  for (const { world, grid } of sizes.flat()) [world, grid].forEach((object) => object.dispose());
}
