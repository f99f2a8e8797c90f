import { formatTime } from '../report.js';

/** Runs some ticks and gives each phase's mean time, as columns of a table. A median would hide work done in turns. */
export function phaseTimes(world, ticks, beforeTick = () => {}) {
  const totals = {};
  for (let tick = 0; tick < ticks; tick++) {
    beforeTick();
    for (const [phase, ms] of Object.entries(world[Symbol.for('gridstrike.profile')]()))
      totals[phase] = (totals[phase] ?? 0) + ms;
  }
  return Object.fromEntries(Object.entries(totals).map(([phase, ms]) => [phase, formatTime(ms / ticks)]));
}
