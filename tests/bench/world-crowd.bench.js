// 1,000 walkers beside the crowds of recast-navigation and navcat: the time of a tick, and how well each side walks for it.
import { percent } from '../support/course.js';
import { CrowdMeter } from '../support/crowd-meter.js';
import { mean, median, timeOnce } from './measure.js';
import { navcatCrowd, recastCrowd, STEERING } from './peers/world.js';
import { formatRatio, formatTime, printTable, target } from './report.js';
import { FIRST_TIMED, GOALS, LAST_TIMED, march, WALKER } from './world/march.js';
import { phaseTimes } from './world/phases.js';

const TICKS_A_TURN = 50;
const MOST_SECONDS = 50;
/** Wider than the map, so that a cell is one number. */
const ROW = 4096;

/** The peers report no arrivals, so on every side a unit is there when it first comes `near` its goal. */
function contender(name, { step, positions }, units, near) {
  const meter = new CrowdMeter(
    positions(),
    units.map(() => WALKER.radius),
  );
  const arrivals = units.map(() => Infinity);
  const times = [];
  const visited = new Set();
  function tick() {
    times.push(timeOnce(step));
    const xy = positions();
    meter.record(xy);
    units.forEach(({ goal }, i) => {
      visited.add(Math.floor(xy[2 * i + 1]) * ROW + Math.floor(xy[2 * i]));
      if (arrivals[i] === Infinity && Math.hypot(xy[2 * i] - goal.x, xy[2 * i + 1] - goal.y) < near)
        arrivals[i] = times.length / WALKER.tickRate;
    });
    if (times.length !== LAST_TIMED) return;
    const gained = units.reduce((sum, { start }, i) => sum + xy[2 * i] - start.x, 0) / units.length;
    if (!(gained > 40)) throw new Error(`The crowd of ${name} gained only ${gained} cells.`);
  }
  return {
    name,
    meter,
    arrivals,
    timed: () => times.slice(FIRST_TIMED, LAST_TIMED),
    check(grid) {
      const there = arrivals.filter(Number.isFinite).length;
      if (there < 0.9 * units.length) throw new Error(`Only ${there} walkers of ${name} arrived.`);
      for (const cell of visited) {
        const [x, y] = [cell % ROW, Math.floor(cell / ROW)];
        if (grid.getCost(x, y) < 0) throw new Error(`A walker of ${name} was in the wall at ${x}, ${y}.`);
      }
    },
    takeTurn() {
      for (let left = TICKS_A_TURN; left > 0 && arrivals.includes(Infinity); left--) tick();
    },
  };
}

const formatArrival = (seconds) =>
  seconds < Infinity ? `${seconds.toFixed(1)} s` : `over ${MOST_SECONDS} s`;

async function race(goals) {
  const { grid, world, units, step } = march(goals);
  const { near } = GOALS[goals];
  const sides = [contender('gridstrike', { step, positions: () => world.units().xy }, units, near)];
  const crowds = [];
  for (const [name, steering] of Object.entries(STEERING)) {
    crowds.push(await recastCrowd(grid, units, WALKER, steering));
    sides.push(contender(`recast-navigation, ${name}`, crowds.at(-1), units, near));
  }
  sides.push(contender('navcat', navcatCrowd(grid, units, WALKER), units, near));
  for (let tick = 0; tick < MOST_SECONDS * WALKER.tickRate; tick += TICKS_A_TURN)
    for (const side of sides) side.takeTurn();
  for (const { check } of sides) check(grid);
  [...crowds, world, grid].forEach((object) => object.dispose());

  // Means are compared, since a median would leave out routing that is done only in some ticks.
  const times = sides.map(({ timed }) => mean(timed()));
  for (const peer of [1, sides.length - 1])
    target(`1,000 walkers, ${goals}, beside ${sides[peer].name}`, times[peer] / times[0], { atLeast: 15 });
  printTable(
    `1,000 walkers, ${goals}`,
    sides.map(({ name, timed, meter, arrivals }, i) => ({
      crowd: name,
      'mean tick': formatTime(times[i]),
      ratio: formatRatio(times[i] / times[0]),
      'median tick': formatTime(median(timed())),
      overlapping: percent(meter.overlapping),
      deepest: percent(meter.deepestOverlap),
      'turning back': percent(meter.reversals),
      [`half within ${near} cells`]: formatArrival(median(arrivals)),
      all: `${formatArrival(Math.max(...arrivals))} (${arrivals.filter(Number.isFinite).length} there)`,
    })),
  );
}

function phases(goals) {
  const { grid, world, step } = march(goals);
  for (let tick = 0; tick < FIRST_TIMED; tick++) step();
  const row = { '1,000 walkers': goals, ...phaseTimes(world, LAST_TIMED - FIRST_TIMED) };
  [world, grid].forEach((object) => object.dispose());
  return row;
}

export default async function worldCrowd() {
  for (const goals of Object.keys(GOALS)) await race(goals);
  printTable("The phases of a walkers' tick", Object.keys(GOALS).map(phases));
}
