import { memoryUsage } from 'gridstrike';
import { timeOnce } from '../measure.js';
import { target } from '../report.js';
import { gridOfMap } from './maps.js';
import { checkAgreement, ours, scored, timeQueries } from './timing.js';

/**
 * Times a map's queries by A*, unprepared, prepared and by any peers, and checks that all agree. It also gives the
 * time that prepare() took, and the bytes a cell held by a grid that has searched and by its index.
 */
export function timeModes(map, diagonals, peers = {}) {
  const [grid, indexed] = [gridOfMap(map), gridOfMap(map)];
  // A grid that has searched has the working space which prepare() would otherwise allocate.
  const [{ start, goal }] = map.queries;
  indexed.findPath(start, goal, { diagonals, algorithm: 'astar' });
  const searched = memoryUsage().used;
  const prepareMs = timeOnce(() => indexed.prepare({ diagonals }));
  const indexBytes = (memoryUsage().used - searched) / map.costs.length;
  const timings = timeQueries(map, {
    astar: ours(grid, { diagonals, algorithm: 'astar' }),
    auto: ours(grid, { diagonals }),
    prepared: ours(indexed, { diagonals }),
    ...peers,
  });
  checkAgreement(map.name, timings);
  indexed.dispose();
  const withGrid = memoryUsage().used;
  grid.dispose();
  return {
    ...timings,
    map,
    prepareMs,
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
