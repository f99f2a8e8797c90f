import { circle, Grid, memoryUsage, sector, World } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { median, timeOnce } from './measure.js';
import { formatNumber, formatTime, printTable, target } from './report.js';

const WEAPONS = [
  { shape: circle({ radius: 1.5, warnRadius: 5 }), damage: 4, cooldown: 0.5 },
  { shape: circle({ radius: 5 }), damage: 2, cooldown: 0.8, priority: 'weakest' },
  { shape: sector({ radius: 5, degrees: 90 }), damage: 3, cooldown: 0.6 },
];

/** Two armies, mixed at one unit to 16 cells, that attack-move through each other. The dead are replaced. */
function battle(count) {
  const before = memoryUsage().used;
  const random = seededRandom(count);
  const side = Math.round(4 * Math.sqrt(count));
  const grid = new Grid(side, side);
  const world = new World(grid);
  const goals = [0.5, side - 0.5].map((x) => ({ x, y: side / 2 }));
  const reinforce = () => {
    for (let missing = count - world.count; missing > 0; missing--) {
      const team = random.int(2);
      const unit = {
        x: random() * side,
        y: random() * side,
        radius: 0.4,
        speed: 3,
        health: 10 + random.int(60),
      };
      world.attackMove(world.add({ ...unit, team, weapon: random.pick(WEAPONS) }), goals[team]);
    }
  };
  let events;
  const tick = () => {
    reinforce();
    return timeOnce(() => (events = world.stepBulk(events)));
  };
  for (let warmUp = 0; warmUp < 70; warmUp++) tick();
  const held = memoryUsage().used - before;
  return {
    count,
    tick,
    held,
    times: [],
    events: () => events.count,
    dispose: () => [world, grid].forEach((each) => each.dispose()),
  };
}

function scaling() {
  const battles = [battle(10_000), battle(100_000)];
  for (let round = 0; round < 4; round++) {
    for (const { tick, times } of battles) for (let i = 0; i < 10; i++) times.push(tick());
  }
  const perUnit = ({ count, times }) => median(times) / count;
  printTable(
    'A battle at one unit to 16 cells',
    battles.map((each) => ({
      units: each.count,
      tick: formatTime(median(each.times)),
      'for each unit': `${formatNumber(perUnit(each) * 1e6)} ns`,
      'events a tick': each.events(),
      'bytes a unit, grid and fields included': Math.round(each.held / each.count),
    })),
  );
  target('time per fighting unit, 100,000 beside 10,000', perUnit(battles[1]) / perUnit(battles[0]), {
    atMost: 1.5,
  });
  // Each goal has one field of 5 bytes a cell.
  const bytes = Math.max(...battles.map(({ held, count }) => held / count)) - 2 * 5 * 16;
  target('memory for each fighting unit, flow fields aside', bytes, { atMost: 1024, unit: ' B' });
  for (const each of battles) each.dispose();
}

function churn() {
  const grid = new Grid(24, 24);
  const world = new World(grid);
  const random = seededRandom(3);
  for (const x of [8, 16])
    world.add({ x, y: 12, team: 0, weapon: { shape: circle({ radius: 7 }), damage: 1, cooldown: 0 } });
  const rows = [];
  for (let tick = 1, peak = 0, events; tick <= 100_000; tick++) {
    const id = world.add({ x: 0.5, y: random() * 24, radius: 0.3, team: 1, speed: 6, health: 1 });
    world.moveTo(id, { x: 6 + random.int(12), y: 12 });
    events = world.stepBulk(events);
    peak = Math.max(peak, memoryUsage().used);
    if (tick % 20_000 === 0) rows.push({ ticks: tick, units: world.count, 'most bytes so far': peak });
  }
  [world, grid].forEach((object) => object.dispose());
  printTable('Memory while a unit spawns and one dies in every tick', rows);
  target(
    'memory after 100,000 ticks beside 20,000',
    rows.at(-1)['most bytes so far'] / rows[0]['most bytes so far'],
    { atMost: 1.05 },
  );
}

export default function worldScale() {
  scaling();
  churn();
}
