import { FEATURES, TwinMaps } from '../../support/random-maps.js';
import { forRandomGrids } from '../paths/seeded.js';

/** For `describe.each`: no feature, each alone, all that squares have, and all. */
export const MIXES = [
  [],
  ...FEATURES.map((feature) => [feature]),
  ['terrain', 'edges', 'heights'],
  FEATURES,
].map((features) => [features.join(', ') || 'nothing more', features]);

export const SQUARE_MIXES = MIXES.filter(([, features]) => !features.includes('hexes'));

/** Checks a property on random maps, some of which have links. `settings` may be a function of the generator. */
export function forRandomMaps(runs, features, settings, property) {
  const settingsOf = (random) => ({
    features,
    maxSide: 14,
    links: random.pick([0, 0, 0, 2, 12]),
    ...(typeof settings === 'function' ? settings(random) : settings),
  });
  forRandomGrids(runs, settingsOf, property, TwinMaps);
}
