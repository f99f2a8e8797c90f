// A world's sensors beside Rapier's, and its ticks after an edit.
import { BLOCKED, circle, EVENT_TYPES, Grid, World } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { median, timeEach, timeOnce } from './measure.js';
import { rapierSensors } from './peers/world.js';
import { formatRatio, formatTime, printTable, target } from './report.js';
import { GOALS, march } from './world/march.js';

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
function editing(name) {
  const runs = Array.from({ length: 5 }, () => {
    const { grid, world, step } = march(name);
    timeEach(100, step);
    const times = [40, 56, 72].flatMap((x) => {
      grid.fillRect(x - 7, 20 + x / 2, 1, 30, BLOCKED);
      return timeEach(100, step);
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
  printTable('One tick of a world', [await sensing()]);
  printTable('Ticks after a wall is built across the way', Object.keys(GOALS).map(editing));
}
