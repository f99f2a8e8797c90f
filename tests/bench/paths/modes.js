import { memoryUsage } from 'gridstrike';
import { median, timeOnce } from '../measure.js';
import { formatRatio, formatTime, target } from '../report.js';
import { BUILDS } from '../builds.js';
import { gridOfMap } from './maps.js';
import { checkAgreement, ours, scored, timeQueries } from './timing.js';

export const baseline = BUILDS[1];

/** The median time of prepare() in each build, in turns. */
function timePreparing(map, diagonals) {
  const times = BUILDS.map(() => []);
  for (let spent = 0; times[0].length < 5 && spent < 2000;) {
    BUILDS.forEach((build, at) => {
      const grid = searchedGrid(map, diagonals, build);
      times[at].push(timeOnce(() => grid.prepare({ diagonals })));
      spent += times[at].at(-1);
      grid.dispose();
    });
  }
  return times.map(median);
}

/** A grid that has searched has the working space which prepare() would otherwise allocate. */
function searchedGrid(map, diagonals, build) {
  const grid = gridOfMap(map, build);
  const [{ start, goal }] = map.queries;
  grid.findPath(start, goal, { diagonals, algorithm: 'astar' });
  return grid;
}

/**
 * Times a map's queries by A*, unprepared, prepared and by any peers, and checks that all agree. It also gives the
 * time that prepare() took, and the bytes a cell held by a grid that has searched and by its index.
 */
export function timeModes(map, diagonals, peers = {}) {
  const [prepareMs, baselinePrepareMs] = timePreparing(map, diagonals);
  const [grid, indexed] = [gridOfMap(map), searchedGrid(map, diagonals)];
  const old = baseline && gridOfMap(map, baseline);
  old?.prepare({ diagonals });
  const searched = memoryUsage().used;
  indexed.prepare({ diagonals });
  const indexBytes = (memoryUsage().used - searched) / map.costs.length;
  const timings = timeQueries(map, {
    astar: ours(grid, { diagonals, algorithm: 'astar' }),
    auto: ours(grid, { diagonals }),
    prepared: ours(indexed, { diagonals }),
    ...(old && { baselinePrepared: ours(old, { diagonals }) }),
    ...peers,
  });
  checkAgreement(map.name, timings);
  old?.dispose();
  indexed.dispose();
  const withGrid = memoryUsage().used;
  grid.dispose();
  return {
    ...timings,
    map,
    prepareMs,
    baselinePrepareMs,
    indexBytes,
    gridBytes: (withGrid - memoryUsage().used) / map.costs.length,
  };
}

/** The bounds that hold for every map. */
export function targetWorstCases(name, results) {
  const worst = (valueOf) => Math.max(...scored(results).map(valueOf));
  target(
    `${name}: 'auto' over 'astar', worst map`,
    worst(({ auto, astar }) => auto.ms / astar.ms),
    { atMost: 1.1 },
  );
  target(
    `${name}: grid and search state, worst map`,
    worst(({ gridBytes }) => gridBytes),
    { atMost: 32, unit: ' B/cell' },
  );
  target(
    `${name}: prepared index, worst map`,
    worst(({ indexBytes }) => indexBytes),
    { atMost: 64, unit: ' B/cell' },
  );
}

/** Columns for what prepare() costs and saves. */
export const preparedColumns = (result) => ({
  'prepare()': formatTime(result.prepareMs),
  'paths that repay it':
    result.auto.ms > result.prepared.ms
      ? Math.ceil(result.prepareMs / (result.auto.ms - result.prepared.ms))
      : 'none',
  ...(baseline && {
    'prepared, beside baseline': formatRatio(result.baselinePrepared.ms / result.prepared.ms),
    'prepare(), beside baseline': formatRatio(result.baselinePrepareMs / result.prepareMs),
  }),
});
