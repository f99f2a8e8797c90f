// Armies that are each other's mirror image draw, whichever was added first.
import { circle, rect, sector } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { at, forSeeds, gun, ofType, openWorld, run, size } from './support.js';

const WEAPONS = {
  plain: {},
  area: { shape: sector({ radius: 20, degrees: 90 }), area: true, damage: 1 },
  lance: {
    shape: rect({ length: 20, halfWidth: 9 }),
    rangeFrom: 'body',
    retarget: true,
    priority: 'weakest',
  },
  straight: { projectile: { speed: 16 } },
  homing: { projectile: { speed: 8, homing: true } },
  lobbed: { projectile: { speed: 16, lobbed: true } },
  splash: { splash: { radius: 3, falloff: 0.5 } },
  shell: { projectile: { speed: 64 }, splash: { radius: 2 } },
  poison: { damage: 0, effect: { damagePerSecond: 8, speed: 0.5, seconds: 0.75 } },
  spotted: { needsVision: true, lineOfSight: true, damageAgainst: { 1: 2 } },
};
const MIDDLE = 16;

/** Adds each unit, which is given by how far it is behind the middle, and its image. Returns the pairs of ids. */
function deploy(world, units, random) {
  const add = ({ behind, ...unit }, team) => {
    const side = team === 0 ? -1 : 1;
    return world.add({ ...unit, x: MIDDLE + side * behind, forward: at(-side, 0), team, visionRadius: 30 });
  };
  if (random() < 0.5) return units.map((unit) => [add(unit, 0), add(unit, 1)]);
  const first = units.map((unit) => add(unit, 1));
  return units.map((unit, i) => [add(unit, 0), first[i]]);
}

describe.each(Object.entries(WEAPONS))('with %s weapons', (_, settings) => {
  const weapon = gun(20, { damage: 3, cooldown: 0.25, ...settings });

  test('ranks with healers and buildings have equal health in every tick', () => {
    forSeeds(4, (random) => {
      const world = openWorld(2 * MIDDLE, 16, { tickRate: 16 });
      const units = Array.from({ length: 7 }, (_, i) => ({
        behind: 2.5 + random.int(6),
        y: 1.5 + 2 * i,
        radius: 0.25,
        health: 5 + random.int(20),
        category: i % 2,
        footprint: i === 3 ? size(3, 1) : undefined,
        weapon: i === 5 ? gun(9, { heal: 1, cooldown: 0.5 }) : weapon,
      }));
      const pairs = deploy(world, units, random);
      const events = run(world, 100, () => {
        const gaps = pairs
          .map((ids) => ids.map((id) => world.get(id)?.health ?? -1))
          .map(([a, b]) => Math.abs(a - b));
        expect(Math.max(...gaps)).toBeLessThan(1e-3);
      });
      expect(ofType(events, 'death').length).toBeGreaterThanOrEqual(4);
    });
  });

  test('two that charge each other fall in the same tick', () => {
    forSeeds(2, (random) => {
      const world = openWorld(2 * MIDDLE, 16, { tickRate: 16 });
      const short = { ...weapon, shape: circle({ radius: 5, warnRadius: 9 }) };
      const [ids] = deploy(
        world,
        [{ behind: 12, y: 8.5, radius: 0.25, speed: 4, health: 20, weapon: short }],
        random,
      );
      ids.forEach((id, team) => world.attackMove(id, at(team === 0 ? 30 : 2, 8.5)));
      const deaths = ofType(run(world, 150), 'death');
      expect(deaths).toMatchObject([{ by: 2 }, { by: 1, tick: deaths[0].tick }]);
    });
  });
});
