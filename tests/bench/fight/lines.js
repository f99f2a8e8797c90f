import * as current from 'gridstrike';
import { seededRandom } from '../../support/random.js';

export const HEALTH = 1e6;
const [FILE_GAP, BAND, MARCH] = [1.25, 12, 60];
/** Slow enough that straight shots hit some of the time. */
const PACE = 0.75;
/** The rows of a band: two of one team, and then two of the other. */
const ROWS = [1.5, 2.5, 7.5, 8.5];

/**
 * Bands of two teams in which every unit has foes in range. With `marching` they pass each other, and otherwise
 * they hold. Nobody dies, so the units move alike whatever `projectile` they fire.
 */
export function firingLines([files, bands], { marching, projectile, library = current }) {
  const { circle, Grid, World } = library;
  const random = seededRandom(files);
  const grid = new Grid(Math.ceil(files * FILE_GAP) + 2 * MARCH, bands * BAND);
  const world = new World(grid);
  const shape = circle({ radius: 6 });
  for (let band = 0; band < bands; band++) {
    ROWS.forEach((row, rank) => {
      const [team, y] = [rank >> 1, band * BAND + row];
      for (let file = 0; file < files; file++) {
        const x = MARCH + file * FILE_GAP + 0.3 * random();
        // Unequal cooldowns spread the shots over the ticks.
        const weapon = {
          shape,
          damage: 1,
          cooldown: 0.3 + 0.2 * random(),
          ...(projectile && { projectile }),
        };
        const id = world.add({ x, y, team, radius: 0.4, speed: PACE, health: HEALTH, weapon });
        if (marching) world.moveTo(id, { x: x + (team === 0 ? 1 : -1) * (MARCH - 1), y });
      }
    });
  }
  let events;
  return { grid, world, step: () => (events = world.stepBulk(events)) };
}
