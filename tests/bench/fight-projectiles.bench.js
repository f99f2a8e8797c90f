// A battle with a projectile in flight for every unit, beside the same battle with shots that take no time.

import { firingLines, HEALTH } from './fight/lines.js';
import { timeInTurns } from './fight/turns.js';
import { mean } from './measure.js';
import { formatNumber, formatRatio, formatTime, printTable, target } from './report.js';

/** Files and bands, for 10,000 and 100,000 units. */
const SIZES = [
  [100, 25],
  [250, 100],
];
const SHOTS = { straight: { speed: 11 }, homing: { speed: 11, homing: true } };
const WARM_UP_TICKS = 90;

const healthLost = ({ world }) =>
  world
    .units()
    .health.subarray(0, world.count)
    .reduce((sum, left) => sum + (HEALTH - left), 0);

/** Throws unless a battle with projectiles is the plain one in all else, and its hits are the damage done. */
function check(plain, side) {
  const [ours, theirs] = [side, plain].map(({ world }) => world.units().xy);
  if (ours.some((value, at) => value !== theirs[at])) throw new Error('Projectiles changed how units move.');
  const before = healthLost(side);
  let dealt = 0;
  for (let left = 12; left > 0; left--)
    for (const { type, amount } of side.step()) if (type === 'hit') dealt += amount;
  if (dealt === 0 || dealt !== healthLost(side) - before)
    throw new Error(`Hits of ${dealt} are not the damage done.`);
}

function compare(size, marching) {
  const sides = [undefined, ...Object.values(SHOTS)].map((projectile) =>
    firingLines(size, { marching, projectile }),
  );
  for (const { step } of sides) for (let left = WARM_UP_TICKS; left > 0; left--) step();
  const [plain, ...armed] = sides;
  const counts = armed.map(() => []);
  const afterRound = () => armed.forEach(({ world }, at) => counts[at].push(world.projectiles().count));
  const [base, ...times] = timeInTurns(
    sides.map(({ step }) => step),
    { rounds: 9, ticks: 12, afterRound },
  );
  const units = plain.world.count;
  const results = Object.keys(SHOTS).map((kind, at) => {
    const inFlight = mean(counts[at]);
    if (inFlight < units)
      throw new Error(`Only ${inFlight} ${kind} shots are in flight among ${units} units.`);
    check(plain, armed[at]);
    return { name: `${kind}, ${marching ? 'marching' : 'holding'}`, units, inFlight, base, ms: times[at] };
  });
  for (const { world, grid } of sides) [world, grid].forEach((object) => object.dispose());
  return results;
}

export default function run() {
  const [small, large] = SIZES.map((size) => [false, true].flatMap((marching) => compare(size, marching)));
  printTable(
    'Projectiles in flight',
    [...small, ...large].map(({ name, units, inFlight, base, ms }) => ({
      shots: name,
      units,
      'in flight': Math.round(inFlight),
      tick: formatTime(ms),
      'without them': formatTime(base),
      ratio: formatRatio(ms / base),
      'for each': `${formatNumber((1e6 * (ms - base)) / inFlight)} ns`,
    })),
  );
  for (const { name, base, ms } of small)
    target(`a tick with 10,000 projectiles beside none: ${name}`, ms / base, { atMost: 1.5 });
  const growth = small.map(({ ms, inFlight }, at) => large[at].ms / large[at].inFlight / (ms / inFlight));
  target('tick per projectile, 100,000 beside 10,000, worst', Math.max(...growth), { atMost: 1.5 });
}
