import fc from 'fast-check';
import { seededRandom } from '../../support/random.js';
import { TwinGrids } from '../../support/random-grids.js';
import { scaled } from '../../support/runs.js';

/** Checks a property on random grids. A failure names the seed that makes the grid again. */
export function forRandomGrids(runs, settings, property, Twins = TwinGrids) {
  const onSeed = (seed) => {
    const random = seededRandom(seed);
    const twins = new Twins(random, typeof settings === 'function' ? settings(random) : settings);
    try {
      property(twins, random);
    } finally {
      twins.grid.dispose();
    }
  };
  fc.assert(fc.property(fc.noShrink(fc.noBias(fc.nat())), onSeed), { seed: 20261225, numRuns: scaled(runs) });
}
