// Splash, effects, healing and their events, in figures that can be checked by hand.
import { EVENT_TYPES } from 'gridstrike';
import { expect, test } from 'vitest';
import { at, gun, healthsOf, ofType, oneShot, openWorld, run, size } from './support.js';

/** Has a new unit put an effect on team 1 in the next tick. */
const cast = (world, effect, more) =>
  world.add({ x: 0, y: 0, team: 0, weapon: oneShot(999, { effect, ...more }) });

function runner(options, settings) {
  const world = openWorld(200, 5, options);
  const id = world.add({ x: 1, y: 2.5, radius: 0.3, speed: 4, team: 1, ...settings });
  world.moveTo(id, at(199, 2.5));
  const paces = (ticks) =>
    Array.from({ length: ticks }, () => (world.step(), +world.get(id).velocity.x.toFixed(2)));
  return { world, id, paces };
}

test('splash falls with the distance to each body, to its rim and no farther, through walls', () => {
  const world = openWorld(30, 30);
  world.add({ x: 5, y: 10, team: 0, weapon: gun(5, { damage: 8, splash: { radius: 4, falloff: 0.5 } }) });
  const ids = [
    at(10, 10),
    at(12, 10),
    at(10, 14),
    { x: 10, y: 5, radius: 2 },
    { x: 15, y: 10, footprint: size(4, 4) },
    at(14, 10),
    at(10, 14.01),
    { x: 11, y: 10, team: 0 },
  ].map((unit) => world.add({ team: 1, health: 20, ...unit }));
  world.step();
  expect(healthsOf(world, ids)).toEqual([12, 14, 16, 15, 15, 16, 20, 20]);
});

test('splash from a building spreads from the side that faces the shooter', () => {
  const world = openWorld(30, 30);
  world.add({
    x: 2,
    y: 10,
    team: 0,
    weapon: gun(9, { damage: 1, splash: { radius: 1 }, priority: 'strongest' }),
  });
  world.add({ x: 14, y: 12, footprint: size(8, 8), team: 1 });
  const ids = [at(9, 10), at(14, 12)].map((place) => world.add({ ...place, team: 1, health: 2 }));
  expect(ofType(world.step(), 'hit')[0]).toMatchObject({ target: 2, x: 14, y: 12 });
  expect(healthsOf(world, ids)).toEqual([1, 2]);
});

test('splash with friendly fire spares only the shooter, and an area weapon splashes for each target', () => {
  const world = openWorld(30, 30);
  const weapon = gun(1, { damage: 1, teams: 3, area: true, splash: { radius: 3 } });
  const ids = [{ x: 5, weapon }, { x: 4 }, { x: 6, team: 1 }, { x: 8 }].map((unit) =>
    world.add({ y: 5, team: 0, health: 9, ...unit }),
  );
  world.step();
  expect(healthsOf(world, ids)).toEqual([9, 7, 7, 8]);
});

test.each([{}, { flying: true }])('a slow acts from the next tick, for whole ticks, on %j', (settings) => {
  const { world, id, paces } = runner({ tickRate: 10 }, settings);
  cast(world, { speed: 0.5, seconds: 0.21 });
  expect(paces(2)).toEqual([4, 2]);
  expect(world.get(id).speed).toBe(4);
  expect(paces(4)).toEqual([2, 2, 4, 4]);
});

test.each([
  [30, 0.1, 3],
  [10, 0.3, 3],
  [100, 0.07, 7],
  [60, 1e-3, 1],
])(
  'at %d ticks a second a freeze of %d seconds lasts %d ticks, and the order goes on',
  (tickRate, seconds, ticks) => {
    const { world, paces } = runner({ tickRate });
    cast(world, { speed: 0, seconds });
    expect(paces(ticks + 2)).toEqual([4, ...new Array(ticks).fill(0), 4]);
  },
);

test('the strongest slow counts, times the strongest boost, and weaker ones outlast them', () => {
  const { world, paces } = runner({ tickRate: 10 });
  for (const [speed, seconds] of [
    [0.5, 0.4],
    [0.25, 0.1],
    [3, 0.2],
    [2, 0.3],
    [0.75, 0.5],
  ])
    cast(world, { speed, seconds });
  expect(paces(7)).toEqual([4, 3, 6, 4, 2, 3, 4]);
});

test('any number of different effects each last their time', () => {
  const { world, paces } = runner({ tickRate: 10 });
  const speeds = Array.from({ length: 39 }, (_, i) => (i + 1) / 40);
  speeds.forEach((speed, i) => cast(world, { speed, seconds: (i + 1) / 10 }));
  expect(paces(41)).toEqual([4, ...speeds.map((speed) => expect.closeTo(4 * speed)), 4]);
});

test('a repeat renews the time and does not stack, and a new speed is slowed too', () => {
  const { world, id, paces } = runner({ tickRate: 10 });
  cast(world, { speed: 0.5, seconds: 0.3 });
  paces(2);
  cast(world, { speed: 0.5, seconds: 0.3 });
  world.set(id, { speed: 6 });
  expect(paces(5)).toEqual([3, 3, 3, 3, 6]);
});

test('a long freeze neither blocks an order nor ends it', () => {
  const { world, id } = runner();
  world.moveTo(id, at(9, 2.5));
  cast(world, { speed: 0, seconds: 10 });
  const events = run(world, 370).filter(({ unit }) => unit === id);
  expect(events).toMatchObject([{ type: 'arrive', tick: expect.closeTo(360, -1) }]);
  expect(world.get(id).x).toBe(9);
});

test.each([1, 7, 30, 240])(
  'damage over time is exact at %d ticks a second, and reports no hit',
  (tickRate) => {
    const { world, id } = runner({ tickRate }, { health: 100, category: 1 });
    cast(world, { damagePerSecond: 10, seconds: 1.37 }, { damageAgainst: { 1: 0.5 } });
    world.step();
    expect(world.get(id).health).toBe(100);
    expect(run(world, 3 * tickRate)).toEqual([]);
    expect(world.get(id).health).toBeCloseTo(100 - 6.85, 4);
  },
);

test('a death by poison is by whoever gave it, gone or not, and one by damage() is by nobody', () => {
  const { world, id } = runner({}, { health: 1, tag: 7 });
  const witch = cast(world, { damagePerSecond: 2, seconds: 9 });
  world.step();
  world.remove(witch);
  world.damage(world.add({ x: 50, y: 1, health: 1 }), 1);
  expect(ofType(run(world, 30), 'death')).toMatchObject([
    { unit: 3, x: 50, y: 1, tag: undefined, by: undefined },
    { unit: id, y: 2.5, tag: 7, by: witch },
  ]);
});

test('damage lands by the ids of the shooters, healing after it, and amounts are what changed hands', () => {
  const world = openWorld(30, 30);
  const splash = { radius: 0.1 };
  world.add({ x: 1, y: 5, team: 1, weapon: gun(99, { heal: 50, area: true }) });
  for (const damage of [4, 5])
    world.add({
      x: 9,
      y: 5,
      team: 0,
      weapon: gun(99, { damage, splash, area: true, teams: 2, targets: 'flying' }),
    });
  const [doomed, lucky, endless] = [6, 10, Infinity].map((health, y) =>
    world.add({ x: 5, y, team: 1, flying: true, health, maxHealth: 12 }),
  );
  const events = world.step();
  const amountsOn = (id) =>
    Object.fromEntries(
      ofType(events, 'hit')
        .filter(({ target }) => target === id)
        .map(({ unit, amount }) => [unit, amount]),
    );
  expect([doomed, lucky, endless].map(amountsOn)).toEqual([
    { 1: 0, 2: 4, 3: 2 },
    { 1: 11, 2: 4, 3: 5 },
    { 2: 4, 3: 5 },
  ]);
  expect(ofType(events, 'death')).toMatchObject([{ unit: doomed, by: 2 }]);
  const types = events.map(({ type }) => type).filter((type, i, all) => type !== all[i - 1]);
  expect(types).toEqual(['enter', 'attack', 'hit', 'death', 'exit']);
});

test('heal gives health at once, up to maxHealth, and saves nobody', () => {
  const world = openWorld(9, 9);
  const ids = [{}, { maxHealth: 30 }, { maxHealth: 2 }, { health: 4 }].map((unit) =>
    world.add({ x: 1, y: 1, health: 10, ...unit }),
  );
  for (const id of ids) world.damage(id, 4);
  expect(ids.map((id) => world.heal(id, 1))).toEqual([true, true, true, true]);
  expect(healthsOf(world, ids)).toEqual([7, 7, 6, 0]);
  for (const id of ids) world.heal(id, Infinity);
  expect(healthsOf(world, ids)).toEqual([10, 30, 6, 0]);
  expect(world.step()).toMatchObject([{ type: 'death', unit: ids[3] }]);
  expect(world.heal(ids[3], 1)).toBe(false);
});

test('each event has just its own keys, in refilled objects and in bulk, where the rest are 0', () => {
  const [plain, bulk] = [0, 1].map(() => {
    const world = openWorld(30, 9, { tickRate: 4 });
    world.add({
      x: 1,
      y: 4,
      team: 0,
      weapon: gun(20, { damage: 3, cooldown: 0.25, projectile: { speed: 12 } }),
    });
    for (const x of [6, 9, 12])
      world.add({ x, y: 4, radius: 0.5, team: 1, health: 5, tag: x === 9 ? null : 2 ** 32 - x });
    return world;
  });
  const MORE = { hit: ['x', 'y', 'tag', 'amount'], death: ['x', 'y', 'tag', 'by'] };
  let [events, columns] = [];
  for (let tick = 0; tick < 25; tick++) {
    [events, columns] = [plain.step(events), bulk.stepBulk(columns)];
    expect([...columns]).toStrictEqual(events);
    events.forEach((event, i) => {
      expect(Object.keys(event).sort()).toEqual(
        ['type', 'unit', 'target', ...(MORE[event.type] ?? [])].sort(),
      );
      for (const name of ['x', 'y', 'tag', 'amount', 'by']) expect(columns[name][i]).toBe(event[name] ?? 0);
    });
  }
  expect([plain.count, EVENT_TYPES.at(-1)]).toEqual([1, 'hit']);
});
