import { BLOCKED, circle } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { ranks } from '../world/support.js';
import { at, distance, forSeeds, ofType, openWorld, run, size } from './support.js';

const POST = at(20, 15);
const SWORD = { shape: circle({ radius: 1, warnRadius: 9 }), damage: 1, cooldown: 0.2 };

function watch(options, settings) {
  const world = openWorld(60, 30);
  const guard = world.add({ ...POST, radius: 0.4, speed: 4, team: 0, weapon: SWORD, ...settings });
  world.guard(guard, options);
  const addFoe = (place, more) => world.add({ ...place, radius: 0.4, team: 1, health: 5, ...more });
  return { world, guard, addFoe, away: () => distance(world.get(guard), POST) };
}

/** How far a unit walks in some ticks. */
function wayWalked(world, id, ticks, afterEachTick) {
  let [way, last] = [0, world.get(id)];
  run(world, ticks, () => {
    way += distance(last, (last = world.get(id)));
    afterEachTick?.();
  });
  return way;
}

describe.each([
  ['given once', () => {}],
  ['repeated in every tick', (world, guard, options) => world.guard(guard, options)],
])('a guard order %s', (_, repeat) => {
  test.each([
    [undefined, {}],
    [{ leash: 7 }, {}],
    [{ leash: 7 }, { footprint: size(3, 3) }],
  ])('with %j, kills a foe %j in its warning zone, walks back and reports no arrival', (options, body) => {
    const { world, guard, addFoe, away } = watch(options);
    const foe = addFoe(at(27, 16), body);
    const events = run(world, 200, () => repeat(world, guard, options));
    expect(ofType(events, 'death')).toMatchObject([{ unit: foe, by: guard }]);
    expect([...ofType(events, 'arrive'), ...ofType(events, 'blocked')]).toEqual([]);
    expect(away()).toBeLessThan(0.05);
    expect(wayWalked(world, guard, 30, () => repeat(world, guard, options))).toBe(0);
  });

  test('leaves alone a foe beyond its leash, without a step', () => {
    const { world, guard, addFoe } = watch({ leash: 4 });
    addFoe(at(26, 15));
    expect(wayWalked(world, guard, 90, () => repeat(world, guard, { leash: 4 }))).toBe(0);
  });

  test('gives up a foe that runs, and does not shake at the end of its leash', () => {
    const { world, guard, addFoe, away } = watch({ leash: 5 });
    world.moveTo(addFoe(at(23, 15), { speed: 2, health: Infinity }), at(28, 15));
    let farthest = 0;
    const way = wayWalked(world, guard, 300, () => {
      repeat(world, guard, { leash: 5 });
      farthest = Math.max(farthest, away());
    });
    expect(farthest).toBeGreaterThan(3);
    expect(farthest).toBeLessThanOrEqual(5.01);
    expect(way).toBeLessThan(2 * farthest + 0.5);
    expect(away()).toBeLessThan(0.05);
  });
});

test('it is never beyond its leash, wherever foes wander, and is home when they are gone', () => {
  const attacks = forSeeds(25, (random) => {
    const leash = random.pick([0, 1.5, 3, 6]);
    const settings = {
      speed: random.pick([2, 6, 30]),
      flying: random() < 0.2,
      acceleration: random.pick([null, null, 20]),
    };
    const { world, guard, addFoe, away } = watch({ leash }, settings);
    for (let left = random.int(4); left > 0; left--)
      world.grid.fillRect(random.pick([16, 17, 22, 23]), 10 + random.int(6), 1, 1 + random.int(6), BLOCKED);
    const near = () => at(10 + 20 * random(), 5 + 20 * random());
    // Points push nobody.
    const foes = [0, 1, 2].map(() => addFoe(near(), { radius: 0, speed: 1 + 4 * random(), health: 12 }));
    const events = run(world, 300, () => {
      if (world.tick % 20 === 1) world.moveTo(random.pick(foes), near());
      // Momentum may carry it a little farther.
      // One that has to brake may swing out as it turns along the end of its leash.
      if (away() > leash + (settings.acceleration ? 0.1 : 0.01))
        expect.fail(
          `In tick ${world.tick} it is ${away()} from its post, with ${JSON.stringify({ leash, ...settings })}.`,
        );
    });
    for (const id of foes) world.remove(id);
    run(world, 240);
    expect(away()).toBeLessThanOrEqual(1);
    expect(wayWalked(world, guard, 10)).toBe(0);
    return ofType(events, 'attack').length;
  });
  expect(attacks.filter(Boolean).length).toBeGreaterThan(attacks.length / 2);
});

test('it goes for a foe that it can reach, though a nearer one is beyond its leash', () => {
  const { world, addFoe } = watch({ leash: 4 });
  addFoe(at(26, 15), { radius: 0 });
  const large = addFoe(at(13, 15), { radius: 3 });
  expect(ofType(run(world, 120), 'death')).toMatchObject([{ unit: large }]);
});

test('it does not shake before a foe behind a wall', () => {
  const { world, guard, addFoe } = watch({ leash: 6 });
  world.grid.fillRect(23, 0, 2, 30, BLOCKED);
  addFoe(at(26, 15));
  run(world, 120);
  expect(wayWalked(world, guard, 120)).toBeLessThan(0.05);
});

test('a squad goes back to its own posts, and comes to rest', () => {
  const posts = Array.from({ length: 12 }, (_, i) => at(18 + (i % 3), 13 + Math.floor(i / 3)));
  const away = Array.from({ length: 30 }, (_, fight) => {
    const world = openWorld(60, 30);
    const squad = posts.map((post) => world.add({ ...post, radius: 0.4, speed: 4, team: 0, weapon: SWORD }));
    world.guard(squad, { leash: 9 });
    world.add({ x: 26, y: 12 + fight / 5, radius: 0.4, team: 1, health: 60 });
    expect(ofType(run(world, 600), 'death').length).toBe(1);
    const before = world.units().xy;
    run(world, 30);
    expect(world.units().xy).toEqual(before);
    return squad.map((id, i) => distance(world.get(id), posts[i]));
  }).flat();
  // One that is shut out of the ranks may stop three radii short, and be pushed a cell from there.
  expect(Math.max(...away)).toBeLessThanOrEqual(2.2);
  expect(away.filter((cells) => cells > 1).length).toBeLessThan(away.length / 50);
});

test('guards whose posts overlap come to rest', () => {
  const world = openWorld(60, 30);
  world.guard(Array.from({ length: 25 }, () => world.add({ ...POST, radius: 0.3, speed: 2.8, team: 0 })));
  run(world, 600);
  const before = world.units().xy;
  run(world, 30);
  expect(world.units().xy).toEqual(before);
});

test('guards that are sent one by one to a rally point come to rest', () => {
  const world = openWorld(30, 30);
  for (let i = 0; i < 25; i++) {
    const id = world.add({ x: 10, y: 15, radius: i % 3 ? 0.3 : 0.48, speed: 2.8, team: 0 });
    world.moveTo(id, at(15, 15));
    world.guard(id, { queue: true });
    run(world, 90);
  }
  run(world, 600);
  const before = world.units().xy;
  run(world, 60);
  expect(world.units().xy).toEqual(before);
});

test('it makes way for walkers', () => {
  const { world, away } = watch();
  const column = ranks(world, 20, { x: 8, y: 13.3, team: 0 });
  world.moveTo(column, at(40, 15));
  let farthest = 0;
  const events = run(world, 500, () => (farthest = Math.max(farthest, away())));
  expect(ofType(events, 'arrive').length).toBe(20);
  expect(farthest).toBeGreaterThan(0.1);
  expect(away()).toBeLessThanOrEqual(1);
});

test.each([
  [0.3, 0.6],
  [2, 0],
])('shoved by a body of radius %d that then goes, it ends %d from its post', (radius, left) => {
  const { world, away } = watch();
  const boulder = world.add({ x: POST.x + 0.1, y: POST.y, radius, team: 0 });
  run(world, 20);
  expect(away()).toBeGreaterThan(radius);
  world.remove(boulder);
  run(world, 60);
  expect(away()).toBeCloseTo(left, 1);
});

test('queued, its post is where the order before it ends, and it yields to the next', () => {
  const { world, guard, addFoe } = watch();
  world.moveTo(guard, at(30, 15));
  world.guard(guard, { queue: true });
  expect(ofType(run(world, 90), 'arrive').length).toBe(1);
  addFoe(at(36, 15));
  expect(ofType(run(world, 200), 'death').length).toBe(1);
  expect(distance(world.get(guard), at(30, 15))).toBeLessThan(0.05);
  world.moveTo(guard, at(30, 5), { queue: true });
  expect(ofType(run(world, 90), 'arrive').length).toBe(1);
  expect(world.get(guard)).toMatchObject(at(30, 5));
});

describe.each([
  ['attackMove', (world, id, leash) => world.attackMove(id, at(55, 15), { leash })],
  ['follow', (world, id, leash) => world.follow(id, [at(40, 15), at(55, 15)], { attack: true, leash })],
])('%s with a leash', (_, order) => {
  test('is not lured away, and arrives', () => {
    const { world, guard, addFoe } = watch();
    const lure = addFoe(at(24, 17), { speed: 3, health: Infinity });
    world.moveTo(lure, at(24, 29));
    order(world, guard, 4);
    let aside = 0;
    const events = run(world, 450, () => (aside = Math.max(aside, Math.abs(world.get(guard).y - 15))));
    expect(aside).toBeGreaterThan(0.5);
    expect(aside).toBeLessThanOrEqual(4.01);
    expect(ofType(events, 'arrive').map(({ unit }) => unit)).toEqual([lure, guard]);
  });

  test('rejoins its line after a fight', () => {
    const { world, guard, addFoe } = watch();
    addFoe(at(24, 21));
    order(world, guard, 8);
    const events = run(world, 450, () => {
      const { x, y } = world.get(guard);
      if (x > 34) expect(Math.abs(y - 15)).toBeLessThan(1);
    });
    expect([ofType(events, 'death').length, ofType(events, 'arrive').length]).toEqual([1, 1]);
  });
});

test('it goes for a foe in the open, though a nearer one is behind a wall', () => {
  const { world, addFoe } = watch();
  world.grid.fillRect(22, 13, 1, 4, BLOCKED);
  addFoe(at(25, 15));
  const open = addFoe(at(20, 22));
  expect(ofType(run(world, 120), 'death')).toMatchObject([{ unit: open }]);
});

test('its post goes with it when it is put elsewhere', () => {
  const { world, guard, addFoe } = watch({ leash: 5 });
  world.set(guard, at(40, 15));
  addFoe(at(44, 15));
  expect(ofType(run(world, 200), 'death').length).toBe(1);
  expect(world.get(guard)).toMatchObject({ ...at(40, 15), activity: 'idle' });
});
