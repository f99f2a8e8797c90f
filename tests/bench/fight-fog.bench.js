// Fog of war for walkers, beside rot.js. Ours costs the tick with vision less the tick without, and a reading of it.
import * as library from 'gridstrike';
import { mean, median, timeOnce } from './measure.js';
import { rotFog } from './peers/rot.js';
import { formatNumber, formatRatio, formatTime, printTable, target } from './report.js';
import { town } from './world/town.js';

const RADIUS = 10;
/** Units and the side of their map, with the same room for each. */
const SIZES = [
  [1000, 512],
  [10_000, 1619],
];
const [WARM_UP_TICKS, ROUNDS, TICKS_A_ROUND] = [60, 9, 12];
/** rot.js sees a cell of which any part is lit, and we one whose centre is, with the walls around it. */
const LEAST_SHARED = 0.9;

function patrols(count, side, visionRadius) {
  const { grid, world, near } = town(library, side);
  for (let left = count; left > 0; left--) {
    const start = near({ x: side / 2, y: side / 2 }, side / 2 - 31);
    const id = world.add({ ...start, radius: 0.4, speed: 4, team: 0, visionRadius });
    world.follow(id, [near(start, 30), near(start, 30), start], { loop: true });
  }
  let events;
  return { grid, world, step: () => (events = world.stepBulk(events)) };
}

/** Throws unless what is in view is just the units' fields of view. */
function checkExact(grid, { count, xy }, cells) {
  const inView = new Uint8Array(cells.length);
  for (let at = 0; at < count; at++) {
    const view = grid.fieldOfView({ x: xy[2 * at], y: xy[2 * at + 1] }, { radius: RADIUS }).xy;
    for (let k = 0; k < view.length; k += 2) inView[view[k + 1] * grid.width + view[k]] = 1;
  }
  if (cells.some((state, at) => (state === 2) !== (inView[at] === 1))) throw new Error('The fog is wrong.');
}

/** Of the cells that either has in view, and of those that either has ever seen, the lesser share that both have. */
function shareInCommon(ours, theirs) {
  const shares = [2, 1].map((least) => {
    const countOf = (pick) => ours.reduce((sum, state, at) => sum + (pick(state, theirs[at]) >= least), 0);
    return countOf(Math.min) / countOf(Math.max);
  });
  if (!(Math.min(...shares) >= LEAST_SHARED))
    throw new Error(`rot.js agrees on only ${shares} of the cells.`);
  return Math.min(...shares);
}

function compare([count, side]) {
  const [seeing, blind] = [RADIUS, undefined].map((radius) => patrols(count, side, radius));
  const peer = rotFog({ width: side, height: side, costs: seeing.grid.toCosts() }, RADIUS, count);
  let [cells, units] = [];
  /** Each side runs its ticks in a row, as it would in a game. */
  function round(ticks) {
    const sample = { tick: 0, read: 0, blind: 0, rot: 0, changed: 0 };
    const places = [];
    for (let left = ticks; left > 0; left--) {
      sample.tick += timeOnce(seeing.step);
      sample.read += timeOnce(() => (cells = seeing.world.visibility(0, cells)));
    }
    for (let left = ticks; left > 0; left--) {
      sample.blind += timeOnce(blind.step);
      places.push((units = blind.world.units(units)).xy.slice());
    }
    for (const xy of places) sample.rot += timeOnce(() => (sample.changed += peer.update(xy)));
    return sample;
  }
  round(WARM_UP_TICKS);
  const samples = Array.from({ length: ROUNDS }, () => round(TICKS_A_ROUND));
  const aTick = (pick) => median(samples.map(pick)) / TICKS_A_ROUND;
  const changed = mean(samples.map((sample) => sample.changed)) / TICKS_A_ROUND;
  if (changed < count / 10) throw new Error(`Only ${changed} of ${count} units change cell in a tick.`);
  checkExact(seeing.grid, units, cells);
  const shared = shareInCommon(cells, peer.cells);
  for (const { world, grid } of [seeing, blind]) [world, grid].forEach((object) => object.dispose());
  const ms = aTick(({ tick, read, blind }) => tick - blind + read);
  return { count, side, changed, shared, ms, read: aTick(({ read }) => read), rot: aTick(({ rot }) => rot) };
}

export default function run() {
  const [small, large] = SIZES.map(compare);
  printTable(
    `Fog of war, with a radius of ${RADIUS}`,
    [small, large].map(({ count, side, changed, shared, ms, read, rot }) => ({
      units: count,
      map: `${side} × ${side}`,
      'change cell in a tick': Math.round(changed),
      'fog a tick': formatTime(ms),
      'of which reading': formatTime(read),
      'rot.js': formatTime(rot),
      ratio: formatRatio(rot / ms),
      'cells in common': `${formatNumber(100 * shared)}%`,
    })),
  );
  target('fog for 1,000 walkers beside rot.js', small.rot / small.ms, { atLeast: 20 });
  target('fog per walker, 10,000 beside 1,000', large.ms / large.count / (small.ms / small.count), {
    atMost: 1.5,
  });
}
