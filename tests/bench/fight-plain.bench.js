// Worlds with no buildings, projectiles, effects or fog, beside the build that GRIDSTRIKE_BASELINE names.
import { firingLines } from './fight/lines.js';
import { timeInTurns } from './fight/turns.js';
import { geometricMean, NO_SLOWER } from './measure.js';
import { printTable, target } from './report.js';
import { BUILDS, timeColumns } from './builds.js';
import { FIRST_TIMED, march } from './world/march.js';

const SCENES = {
  '10,000 hold and fight': (library) => firingLines([100, 25], { library }),
  '10,000 march and fight': (library) => firingLines([100, 25], { library, marching: true }),
  '1,000 cross a town': (library) => march('four shared goals', { library }),
};

/** Each takes the world and its own last result. */
const CALLS = {
  stepBulk: (world, out) => world.stepBulk(out),
  step: (world, out) => world.step(out),
  'advance by a tick': (world, out) => world.advance(1 / world.tickRate, out),
  units: (world, out) => world.units(out),
  snapshot: (world, out) => world.snapshot(out),
};

function timeCall(worlds, call) {
  const works = worlds.map((world) => {
    let out = call(world);
    return () => (out = call(world, out));
  });
  return timeInTurns(works, { rounds: 11, ticks: 6 });
}

/** What disposal gives back, which leaves out the room that the engine keeps for all. */
function bytesOf({ world, grid }, { memoryUsage }) {
  const { used } = memoryUsage();
  [world, grid].forEach((object) => object.dispose());
  return used - memoryUsage().used;
}

function compare([scene, make]) {
  const sides = BUILDS.map(make);
  for (const { step } of sides) for (let left = FIRST_TIMED; left > 0; left--) step();
  const worlds = sides.map(({ world }) => world);
  const timings = Object.entries(CALLS).map(([name, call]) => ({
    name: `${name}, ${scene}`,
    times: timeCall(worlds, call),
  }));
  const [ours, theirs] = worlds.map((world) => world.units().health.join());
  // Releases may steer differently, so only units that stand must fare alike.
  if (scene.includes('hold') && ours !== theirs)
    throw new Error(`The builds do different damage where ${scene}.`);
  const { count } = worlds[0];
  const sizes = [
    { name: `snapshot, ${scene}`, bytes: worlds.map((world) => world.snapshot().length), count },
    { name: `memory, ${scene}`, bytes: sides.map((side, build) => bytesOf(side, BUILDS[build])), count },
  ];
  return { timings, sizes };
}

export default function run() {
  if (BUILDS.length === 1)
    return console.log('\nSet GRIDSTRIKE_BASELINE to compare a plain world with another build.');
  const results = Object.entries(SCENES).map(compare);
  const [timings, sizes] = ['timings', 'sizes'].map((kind) => results.flatMap((result) => result[kind]));
  printTable(
    'A plain world',
    timings.map(({ name, times }) => ({ work: name, ...timeColumns('time', times) })),
  );
  printTable(
    'A plain world, in bytes',
    sizes.map(({ name, bytes: [now, before] }) => ({
      of: name,
      bytes: now,
      baseline: before,
      more: now - before,
    })),
  );
  const ratios = timings.map(({ times: [now, before] }) => now / before);
  target('a plain world: time over the baseline, mean', geometricMean(ratios), { atMost: NO_SLOWER });
  target('a plain world: time over the baseline, worst', Math.max(...ratios), { atMost: NO_SLOWER });
  const growth = sizes.map(({ bytes: [now, before], count }) => (now - before) / count);
  // A few more members in the world's own record come to less than a byte for each unit.
  target('a plain world: size above the baseline, worst', Math.max(...growth), {
    atMost: 1,
    unit: ' B/unit',
  });
}
