import { mean, median, timeEach } from '../measure.js';

/**
 * The milliseconds of each function: the median, over `rounds`, of its mean in a turn of `ticks` calls. They take
 * turns, so a change in the machine's pace falls on all.
 */
export function timeInTurns(works, { rounds, ticks, afterRound = () => {} }) {
  const turns = Array.from({ length: rounds }, () => {
    const times = works.map((work) => mean(timeEach(ticks, work)));
    afterRound();
    return times;
  });
  return works.map((_, side) => median(turns.map((times) => times[side])));
}
