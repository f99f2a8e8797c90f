// Chasers and crowds reach buildings and bring them down.
import { BLOCKED, circle, rect, sector } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { boxOf, gapTo } from '../../reference/bodies.js';
import { at, gun, ofType, openWorld, run, size } from './support.js';

const ATTACKERS = {
  melee: { radius: 0.4, weapon: gun(0.6) },
  'melee that needs sight': { radius: 0.4, weapon: gun(0.2, { rangeFrom: 'body', lineOfSight: true }) },
  ranged: { radius: 0.4, weapon: gun(5, { lineOfSight: true, projectile: { speed: 15 } }) },
  artillery: { radius: 0.4, weapon: { shape: circle({ radius: 8, minRadius: 3 }) } },
  large: { radius: 1.2, weapon: gun(0.5, { rangeFrom: 'body', lineOfSight: true }) },
  flame: { radius: 0.4, weapon: { shape: sector({ radius: 1.5, degrees: 40 }) } },
  lance: { radius: 0.4, weapon: { shape: rect({ length: 1, halfWidth: 0.2 }), rangeFrom: 'body' } },
  flying: { radius: 0.4, flying: true, weapon: gun(1, { lineOfSight: true }) },
};
const FOOTPRINTS = [size(1, 1), size(4, 4), size(2, 14), size(15, 1), size(12, 12)];

function siege(attacker, footprint, count, health) {
  const world = openWorld(48, 32, { tickRate: 15 });
  world.grid.fillRect(16, 8, 1, 16, BLOCKED);
  const keep = { x: 34.5, y: 16.5, footprint, health, team: 1 };
  const weapon = { ...attacker.weapon, damage: 1, cooldown: 0.5 };
  const gap = 2 * attacker.radius + 0.2;
  const army = Array.from({ length: count }, (_, i) =>
    world.add({ ...attacker, x: 2 + gap * (i % 4), y: 11 + gap * (i >> 2), speed: 5, team: 0, weapon }),
  );
  return { world, army, keep, id: world.add(keep) };
}

/** The events until the building falls, or for at most `seconds`. */
function fight({ world, army, keep, id }, seconds) {
  const events = [];
  while (world.get(id) && world.tick < seconds * world.tickRate) {
    events.push(...world.step());
    const { xy, radius, flying } = world.units();
    for (let i = 0; i < army.length; i++)
      if (!flying[i] && world.get(id) && gapTo(keep, at(xy[2 * i], xy[2 * i + 1])) < radius[i] - 0.02)
        expect.fail(`Unit ${army[i]} is in ${JSON.stringify(boxOf(keep))}.`);
  }
  expect(ofType(events, 'blocked')).toEqual([]);
  expect(ofType(events, 'death').map(({ unit }) => unit)).toEqual([id]);
  return events;
}

describe.each(Object.entries(ATTACKERS))('%s', (_, attacker) => {
  test.each(FOOTPRINTS)('a lone chaser destroys %j, and never loses its range', (footprint) => {
    const scene = siege(attacker, footprint, 1, 8);
    scene.world.chase(scene.army, scene.id);
    const events = fight(scene, 14);
    expect([ofType(events, 'arrive').length, ofType(events, 'enter').length]).toEqual([1, 1]);
  });

  test.each([FOOTPRINTS[1], FOOTPRINTS[2]])('most of a crowd gets to strike %j', (footprint) => {
    const count = attacker.radius > 1 ? 6 : 16;
    const scene = siege(attacker, footprint, count, 20 * count);
    scene.world.chase(scene.army, scene.id);
    const strikers = new Set(ofType(fight(scene, 28), 'attack').map(({ unit }) => unit));
    expect(strikers.size).toBeGreaterThanOrEqual(0.75 * count);
  });
});

test.each(['melee', 'melee that needs sight', 'large'])(
  '%s on an attack-move closes in on one, and goes on',
  (name) => {
    const { weapon, radius } = ATTACKERS[name];
    const shape = circle({ radius: weapon.shape.radius, warnRadius: 7 });
    const scene = siege({ radius, weapon: { ...weapon, shape } }, size(6, 6), 4, 40);
    scene.world.attackMove(scene.army, at(44, 23));
    fight(scene, 25);
    expect(ofType(run(scene.world, 150), 'arrive').length).toBe(4);
  },
);

test('one whose position is walled in is attacked at its open end', () => {
  const scene = siege(ATTACKERS.melee, size(15, 1), 1, 4);
  for (const y of [12, 17]) scene.world.grid.fillRect(27, y, 21, 4, BLOCKED);
  scene.world.chase(scene.army, scene.id);
  fight(scene, 14);
  expect(scene.world.get(scene.army[0]).x).toBeLessThan(27);
});

test('a crowd that is shut out by one breaks through it', () => {
  const scene = siege(ATTACKERS.melee, size(2, 32), 8, 40);
  scene.world.set(scene.id, Object.assign(scene.keep, { y: 16 }));
  scene.world.chase(scene.army, scene.id);
  scene.world.moveTo(scene.army, at(44, 16), { queue: true });
  fight(scene, 20);
  run(scene.world, 90);
  for (const id of scene.army)
    expect(scene.world.get(id)).toMatchObject({ activity: 'arrived', x: expect.closeTo(44, -1) });
});
