// A world beside the libraries that it replaces. How it scales is in world-scale.bench.js.
import { BLOCKED, circle, EVENT_TYPES, Grid, World } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { median, timeOnce } from './measure.js';
import { rapierSensors, recastCrowd } from './peers/world.js';
import { formatNumber, formatRatio, formatTime, printTable, target } from './report.js';

const WALKER = { radius: 0.4, speed: 4, tickRate: 30 };
const timeTicks = (count, tick) => Array.from({ length: count }, () => timeOnce(tick));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** 1,000 units that cross a town of 128 × 128 to four goals. None arrives in the first 500 ticks. */
function march() {
  const random = seededRandom(1);
  const grid = new Grid(128, 128);
  for (let y = 4; y < 120; y += 16) {
    for (let x = 36; x < 110; x += 16)
      grid.fillRect(x + random.int(4), y + random.int(4), 4 + random.int(5), 4 + random.int(5), BLOCKED);
  }
  const units = Array.from({ length: 1000 }, (_, i) => ({
    start: { x: 1 + (i % 16) * 2 + random(), y: 1 + (i >> 4) * 2 + random() },
    goal: { x: 124.5, y: 16.5 + 32 * (i >> 8) },
  }));
  const world = new World(grid, { tickRate: WALKER.tickRate });
  for (const { start, goal } of units)
    world.moveTo(world.add({ ...start, radius: WALKER.radius, speed: WALKER.speed }), goal);
  let events;
  return { grid, world, units, step: () => (events = world.stepBulk(events)) };
}

async function walking() {
  const { grid, world, units, step } = march();
  const crowd = await recastCrowd(grid, units, WALKER);
  const [ours, theirs] = [[], []];
  for (let round = 0; round < 10; round++) {
    ours.push(...timeTicks(50, step));
    theirs.push(...timeTicks(50, crowd.step));
  }
  const gained = (positions) => mean(positions.map(({ x }, i) => x - units[i].start.x));
  const [ourWay, theirWay] = [gained(units.map((_, i) => world.get(i + 1))), gained(crowd.positions())];
  if (!(Math.min(ourWay, theirWay) > 40))
    throw new Error(`The crowds gained only ${ourWay} and ${theirWay} cells.`);
  [crowd, world, grid].forEach((object) => object.dispose());
  const [time, peer] = [ours, theirs].map((times) => median(times.slice(100)));
  target("1,000 walking units beside recast-navigation's crowd", peer / time, { atLeast: 10 });
  return {
    work: '1,000 walking units',
    gridstrike: formatTime(time),
    peer: `recast-navigation, separation only: ${formatTime(peer)}`,
    ratio: formatRatio(peer / time),
    check: `${formatNumber(ourWay)} and ${formatNumber(theirWay)} cells gained`,
  };
}

async function sensing() {
  const [count, side, range, radius] = [5000, 400, 8, 0.5];
  const random = seededRandom(2);
  const places = () => Float32Array.from({ length: 2 * count }, () => random() * side);
  const [towers, xy, velocity] = [places(), places(), places().map((value) => (value / side - 0.5) * 0.3)];
  const move = () => {
    for (let k = 0; k < xy.length; k++) {
      if (xy[k] + velocity[k] < 0 || xy[k] + velocity[k] > side - 0.01) velocity[k] *= -1;
      xy[k] += velocity[k];
    }
  };
  const grid = new Grid(side, side);
  const world = new World(grid);
  const weapon = { shape: circle({ radius: range }) };
  for (let i = 0; i < count; i++) world.add({ x: towers[2 * i], y: towers[2 * i + 1], team: 0, weapon });
  const id = Uint32Array.from({ length: count }, (_, i) =>
    world.add({ x: xy[2 * i], y: xy[2 * i + 1], radius, team: 1 }),
  );
  const rapier = await rapierSensors(towers, xy, { range, radius });

  // Each side notes its events in the same way, and they are compared outside the timing.
  const sides = [0, 1].map(() => ({ times: [], notes: [], pairs: new Set() }));
  const [noteOurs, noteTheirs] = sides.map(
    ({ notes }) =>
      (sensor, body, entered) =>
        notes.push((sensor * count + body) * 2 + +entered),
  );
  const ENTER = EVENT_TYPES.indexOf('enter');
  let events;
  const ourTick = (positions) => {
    world.setPoses({ id, xy: positions });
    events = world.stepBulk(events);
    for (let i = 0; i < events.count; i++)
      noteOurs(events.unit[i] - 1, events.target[i] - id[0], events.type[i] === ENTER);
  };
  for (let round = 0; round < 8; round++) {
    const frames = Array.from({ length: 25 }, () => (move(), xy.slice()));
    for (const frame of frames) sides[0].times.push(timeOnce(() => ourTick(frame)));
    for (const frame of frames) sides[1].times.push(timeOnce(() => rapier.step(frame, noteTheirs)));
  }
  // Rapier tests pairs before it moves bodies, so it is a tick behind.
  rapier.step(xy, noteTheirs);
  for (const { notes, pairs } of sides)
    for (const note of notes) pairs[note % 2 ? 'add' : 'delete'](note >> 1);
  const [mine, other] = sides.map(({ pairs }) => pairs);
  for (const pair of [...mine, ...other]) {
    const [s, b] = [Math.floor(pair / count), pair % count];
    const gap = Math.hypot(towers[2 * s] - xy[2 * b], towers[2 * s + 1] - xy[2 * b + 1]) - range - radius;
    if (mine.has(pair) !== other.has(pair) && Math.abs(gap) > 1e-3)
      throw new Error(`Sensor ${s} and unit ${b} differ.`);
  }
  [rapier, world, grid].forEach((object) => object.dispose());
  const [time, peer] = sides.map(({ times }) => median(times.slice(50)));
  target('5,000 sensors among 5,000 moving units beside Rapier', peer / time, { atLeast: 20 });
  return {
    work: '5,000 sensors, 5,000 moving units',
    gridstrike: formatTime(time),
    peer: `Rapier 2D, SIMD: ${formatTime(peer)}`,
    ratio: formatRatio(peer / time),
    check: `the same ${mine.size} pairs`,
  };
}

/** A world repeats exactly, so a tick's least time over several runs is its own work, without the machine's hiccups. */
function editing(name, order) {
  const runs = Array.from({ length: 5 }, () => {
    const { grid, world, units, step } = march();
    units.forEach((unit, i) => order(world, i + 1, unit));
    timeTicks(100, step);
    const times = [40, 56, 72].flatMap((x) => {
      grid.fillRect(x - 7, 20 + x / 2, 1, 30, BLOCKED);
      return timeTicks(100, step);
    });
    [world, grid].forEach((object) => object.dispose());
    return times;
  });
  const times = runs[0].map((_, tick) => Math.min(...runs.map((run) => run[tick])));
  const [usual, worst] = [median(times), Math.max(...times)];
  target(`worst tick after an edit, ${name}`, worst / usual, { atMost: 3 });
  return {
    '1,000 units': name,
    'median tick': formatTime(usual),
    'worst tick': formatTime(worst),
    ratio: formatRatio(worst / usual),
  };
}

export default async function world() {
  printTable('One tick of a world', [await walking(), await sensing()]);
  printTable('Ticks after a wall is built across the way', [
    editing('four shared goals', () => {}),
    editing('a goal each', (world, id) => world.moveTo(id, { x: 118.5 + (id % 8), y: 1.5 + (id >> 3) })),
  ]);
}
