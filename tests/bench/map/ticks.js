import { mean, median, timeOnce } from '../measure.js';
import { FIRST_TIMED, LAST_TIMED } from '../world/march.js';

const TICKS_A_TURN = 20;
const RUNS = 5;

function runOnce(makers) {
  const sides = makers.map((make) => ({ ...make(), times: [] }));
  for (let tick = 0; tick < LAST_TIMED; tick += TICKS_A_TURN)
    for (const { step, times } of sides)
      for (let left = TICKS_A_TURN; left > 0; left--) times.push(timeOnce(step));
  return sides.map(({ grid, world, units, times }) => {
    const { xy } = world.units();
    const gained = mean(units.map(({ start }, i) => xy[2 * i] - start.x));
    if (!(gained > 40)) throw new Error(`A crowd gained only ${gained} cells.`);
    [world, grid].forEach((object) => object.dispose());
    return mean(times.slice(FIRST_TIMED));
  });
}

/** The mean tick of each march that `makers` make, taking turns. It is the median of a few runs. */
export function timeMarches(makers) {
  const runs = Array.from({ length: RUNS }, () => runOnce(makers));
  return makers.map((_, side) => median(runs.map((run) => run[side])));
}
