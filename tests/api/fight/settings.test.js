// What goes into a world comes out again.
import { memoryUsage, World } from 'gridstrike';
import { expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { FIGHT_FEATURES, RandomFighters } from '../../support/random-fighters.js';
import { skirmish } from '../../support/skirmish.js';
import { forSeeds, gun, ofType, openWorld, own, run, size } from './support.js';

const OF_A_UNIT = { footprint: size(3, 1024), maxHealth: 0.1, category: 0, tag: 0, visionRadius: 0 };
const OF_A_WEAPON = {
  retarget: true,
  rangeFrom: 'body',
  damageAgainst: { 2: 0.5, 31: 0 },
  needsVision: true,
  projectile: { speed: 12, homing: true },
  splash: { radius: 2, falloff: 0.5 },
  effect: { seconds: 2, speed: 0.5, damagePerSecond: 3 },
  heal: 5,
};

test.each(Object.entries(OF_A_UNIT))('get has %s only while it is given', (name, value) => {
  const world = openWorld(9, 9);
  const id = world.add({ x: 4, y: 4, health: 5 });
  const [bare, hash] = [world.get(id), world.hash()];
  expect(Object.keys(bare)).not.toContain(name);
  world.set(id, { [name]: value });
  world.set(id, { x: 4, [name]: undefined });
  expect(world.get(id)).toStrictEqual({ ...bare, [name]: value });
  world.set(id, { [name]: null });
  expect([world.get(id), world.hash()]).toStrictEqual([bare, hash]);
});

test.each(Object.entries(OF_A_WEAPON))("get has a weapon's %s only if it was given", (name, value) => {
  const world = openWorld(9, 9);
  const [given, cleared, bare] = [value, null, undefined].map(
    (each) => world.get(world.add({ x: 4, y: 4, weapon: gun(3, { [name]: each }) })).weapon,
  );
  expect(given[name]).toEqual(value);
  expect(cleared).toStrictEqual(bare);
  expect(Object.keys(bare)).not.toContain(name);
});

test.each(['projectile', 'splash', 'effect', 'heal'])('%s implies a cooldown of 1', (name) => {
  const world = openWorld(9, 9);
  world.add({ x: 4, y: 4, weapon: gun(3, { [name]: OF_A_WEAPON[name], teams: 1 }) });
  world.add({ x: 5, y: 4, team: 0, health: 50, maxHealth: 500 });
  expect(ofType(run(world, 70), 'attack').map(({ tick }) => tick)).toEqual([1, 31, 61]);
});

test('only an armed unit has saturated, and maxTracked comes back as Infinity', () => {
  const world = openWorld(9, 9);
  const [armed, bare] = [gun(3, { maxTracked: Infinity }), null].map((weapon) =>
    world.get(world.add({ x: 4, y: 4, weapon })),
  );
  expect(armed).toMatchObject({ saturated: false, weapon: { maxTracked: Infinity } });
  expect(Object.keys(bare)).not.toContain('saturated');
});

test('add and set accept what get returns, and make the same unit', () => {
  const world = openWorld(9, 9);
  forSeeds(200, (random) => {
    const unit = world.get(world.add({ x: 4, y: 4, ...new RandomFighters(random, FIGHT_FEATURES).unit() }));
    const ids = [world.add(unit), world.add({ x: 0, y: 0 })];
    world.set(ids[1], unit);
    for (const id of ids) expect(world.get(id)).toStrictEqual({ ...unit, id });
  });
});

test('setting what get returns changes nothing in the middle of a fight', () => {
  const [plain, busy] = [own(skirmish(1, 12)), own(skirmish(1, 12))];
  for (let tick = 0; tick < 20; tick++) {
    for (const id of busy.units().id.subarray(0, busy.count)) busy.set(id, busy.get(id));
    expect(busy.step()).toEqual(plain.step());
  }
  expect(busy.units()).toEqual(plain.units());
});

test('user data is copied in and out, and kept in snapshots', () => {
  const world = openWorld(9, 9);
  const [empty, hash] = [world.snapshot(), world.hash()];
  expect(world.getUserData()).toStrictEqual(new Uint8Array(0));
  for (const length of [1, 3, 4, 5, 70_001]) {
    const bytes = Uint8Array.from({ length: length + 1 }, (_, i) => 7 * i).subarray(1);
    const expected = bytes.join();
    world.setUserData(bytes);
    bytes.fill(0);
    world.getUserData().fill(0);
    expect([world, own(World.restore(world.snapshot()))].map((each) => each.getUserData().join())).toEqual([
      expected,
      expected,
    ]);
  }
  const saved = world.snapshot();
  world.setUserData(null);
  expect([world.getUserData().length, world.hash()]).toEqual([0, hash]);
  world.load(saved);
  expect(world.getUserData().length).toBe(70_001);
  world.load(empty);
  expect(world.getUserData().length).toBe(0);
});

test('user data may be 64 MB and no more', () => {
  const world = openWorld(9, 9);
  const bytes = new Uint8Array(2 ** 26 + 1);
  world.setUserData(bytes.subarray(1));
  expectError(() => world.setUserData(bytes), 'limit', /64 MB|67,?108,?864/);
  expect(world.getUserData().length).toBe(2 ** 26);
});

test('a long fight holds no more memory than a short one', () => {
  const world = openWorld(20, 9);
  const weaponOf = (tick) =>
    gun(20, {
      damage: tick,
      cooldown: 0,
      projectile: { speed: 40 },
      effect: { seconds: 0.1, speed: 1 / tick },
      damageAgainst: { 1: tick },
    });
  const gunner = world.add({ x: 1, y: 4, team: 0 });
  world.add({ x: 9, y: 4, team: 1 });
  const churn = () => {
    world.set(gunner, { weapon: weaponOf(world.tick) });
    world.add({ x: 15, y: 4, team: 0, footprint: size(2, 2), visionRadius: 5, health: 1e-9 });
    world.damage(2 + world.tick, 1);
  };
  run(world, 500, churn);
  const { used } = memoryUsage();
  run(world, 4000, churn);
  // Room is given back in turns, so it wavers by some kilobytes. A leak of 16 bytes a tick would be more.
  expect(memoryUsage().used - used).toBeLessThan(40_000);
});
