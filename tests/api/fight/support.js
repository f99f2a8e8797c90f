import { circle } from 'gridstrike';
import { seededRandom } from '../../support/random.js';
import { scaled } from '../../support/runs.js';

export { distance, ofType, openWorld, own, run, told, worldOf } from '../world/support.js';

/** Checks a property with a generator for each of some seeds, and returns what each run gave. */
export const forSeeds = (runs, property) =>
  Array.from({ length: scaled(runs) }, (_, seed) => {
    try {
      return property(seededRandom(seed), seed);
    } catch (error) {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    }
  });

export const at = (x, y) => ({ x, y });
export const size = (width, height) => ({ width, height });

/** A weapon that is a circle. */
export const gun = (radius, settings) => ({ shape: circle({ radius }), ...settings });

/** A weapon that attacks once in any test. */
export const oneShot = (radius, settings) => gun(radius, { cooldown: 1e6, ...settings });

export const healthsOf = (world, ids) => ids.map((id) => world.get(id)?.health);
