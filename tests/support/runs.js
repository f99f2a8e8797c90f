const { GRIDSTRIKE_RUNS: setting } = process.env;
const factor = Number(setting || 1);
if (!(factor >= 1 && factor < Infinity)) {
  throw new Error(`GRIDSTRIKE_RUNS is "${setting}", but must be a factor of at least 1.`);
}

/** A property's usual number of runs, times GRIDSTRIKE_RUNS. */
export const scaled = (runs) => Math.ceil(runs * factor);
