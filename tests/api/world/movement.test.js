import fc from 'fast-check';
import { BLOCKED, circle, Grid, memoryUsage, rect, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { scaled } from '../../support/runs.js';
import {
  assertClearOfWalls,
  distance,
  ofType,
  openWorld,
  own,
  run,
  ticksToArrive,
  tightestFit,
  told,
  worldOf,
} from './support.js';

const squad = (world, count, unit) => Array.from({ length: count }, () => world.add({ speed: 5, ...unit }));

test.each([10, 30, 144])(
  'a unit walks straight to a point at its speed, at %d ticks a second',
  (tickRate) => {
    const world = openWorld(40, 40, { tickRate });
    const id = world.add({ x: 2.25, y: 3.75, radius: 0.4, speed: 5 });
    world.moveTo(id, { x: 14.25, y: 19.75 });
    run(world, tickRate);
    expect(distance(world.get(id), { x: 5.25, y: 7.75 })).toBeLessThan(0.001);
    expect(world.get(id).wayLeft).toBeCloseTo(15, 2);
    expect(world.route(id)).toEqual([{ x: 14.25, y: 19.75 }]);
    expect(Math.abs(ticksToArrive(world, id, 1000) - 3 * tickRate)).toBeLessThanOrEqual(1);
    const { x, y, forward, activity } = world.get(id);
    expect([x, y, activity]).toEqual([14.25, 19.75, 'arrived']);
    expect(distance(forward, { x: 0.6, y: 0.8 })).toBeLessThan(0.01);
  },
);

// One unit takes a path, and six share a flow field.
describe.each([1, 6])('a party of %d', (count) => {
  test('is slowed by terrain, and goes around it when that is quicker', () => {
    const lane = worldOf(['..444444..']);
    const waders = squad(lane, count, { x: 0.5, y: 0.5 });
    lane.moveTo(waders, { x: 9.5, y: 0.5 });
    expect(Math.abs(ticksToArrive(lane, waders, 500) - (27 / 5) * 30)).toBeLessThan(4);

    const field = worldOf(['..999999..', '..999999..', '..........']);
    const walkers = squad(field, count, { x: 0.5, y: 0.5 });
    field.moveTo(walkers, { x: 9.5, y: 0.5 });
    expect(ticksToArrive(field, walkers, 500)).toBeLessThan(80);
  });

  test('of large bodies passes by a gap that it does not fit', () => {
    const rows = Array.from(
      { length: 16 },
      (_, y) => `.........${y === 3 || (y >= 11 && y <= 13) ? '.' : '#'}..........`,
    );
    const world = worldOf(rows);
    const ids = squad(world, count, { x: 4.5, y: 3.5, radius: 1.2 });
    world.moveTo(ids, { x: 19.5, y: 3.5 });
    expect(ticksToArrive(world, ids, 900, () => assertClearOfWalls(world))).toBeLessThan(900);
    for (const id of ids) expect(world.get(id).x).toBeGreaterThan(10);
    expect(Math.min(...ids.map((id) => distance(world.get(id), { x: 19.5, y: 3.5 })))).toBeLessThan(2.5);
  });

  test('re-routes around a new wall, reports once when shut in, and resumes', () => {
    const world = openWorld(30, 12);
    const ids = squad(world, count, { x: 2.5, y: 2.5, radius: 0.3 });
    world.moveTo(ids, { x: 27.5, y: 2.5 });
    run(world, 10);
    world.grid.fillRect(15, 0, 1, 11, BLOCKED);
    run(world, 5);
    expect(Math.max(...world.route(ids[0]).map(({ y }) => y))).toBeGreaterThan(11);
    world.grid.setCost(15, 11, BLOCKED);
    const events = run(world, 20);
    world.grid.setCost(0, 11, BLOCKED);
    expect(told([...events, ...run(world, 20)])).toEqual(ids.map((id) => `blocked ${id}`));
    expect([world.get(ids[0]).activity, world.route(ids[0])]).toEqual(['blocked', []]);
    world.grid.setCost(15, 6, 1);
    expect(ticksToArrive(world, ids, 400, () => assertClearOfWalls(world))).toBeLessThan(400);
  });

  test.each([0, 10])('takes a link of cost %d, and pays for it in time', (cost) => {
    const world = worldOf(['...#...']);
    world.grid.addLink({ x: 2, y: 0 }, { x: 6, y: 0 }, { cost });
    const ids = squad(world, count, { x: 0.5, y: 0.5 });
    world.moveTo(ids, { x: 6.5, y: 0.5 });
    expect(Math.abs(ticksToArrive(world, ids, 200) - ((1.5 + cost) / 5) * 30)).toBeLessThan(5);
    expect(world.get(ids[0]).x).toBe(6.5);
  });

  test('follows waypoints in order, and arrives once', () => {
    const world = worldOf(['..........', '..........', '..######..', '..........', '..........']);
    const ids = squad(world, count, { x: 0.5, y: 0.5, radius: 0.3 });
    const waypoints = [
      { x: 9, y: 1 },
      { x: 5, y: 4 },
      { x: 1, y: 4 },
    ];
    world.follow(ids, waypoints);
    let passed = 0;
    const events = run(
      world,
      400,
      () => (passed += passed < 2 && distance(world.get(ids[0]), waypoints[passed]) < 1.6),
    );
    expect(passed).toBe(2);
    expect(told(events).sort()).toEqual(ids.map((id) => `arrive ${id}`));
  });

  test('chases around walls until it sees its target, and stops when that is gone', () => {
    const world = worldOf(
      Array.from({ length: 20 }, (_, y) => `..........${y < 16 ? '#' : '.'}.............`),
    );
    const weapon = { shape: rect({ length: 5, halfWidth: 0.5 }), damage: 1, lineOfSight: true };
    const ids = squad(world, count, { x: 8.5, y: 2.5, radius: 0.3, team: 0, weapon });
    const prey = world.add({ x: 12.5, y: 2.5, radius: 0.3, team: 1, speed: 1, health: 8 });
    world.moveTo(prey, { x: 20, y: 2 });
    world.chase(ids, prey);
    expect(ofType(run(world, 700), 'death')).toHaveLength(1);
    expect(world.get(ids[0]).activity).toBe('idle');
  });

  test('besieges a tower that stands on a wall', () => {
    const world = worldOf([
      '....................',
      '......#.............',
      '......#...........#.',
      '......#.............',
    ]);
    const ids = squad(world, count, {
      x: 1.5,
      y: 2.5,
      radius: 0.3,
      team: 0,
      weapon: { shape: circle({ radius: 0.6 }), damage: 1 },
    });
    world.chase(ids, world.add({ x: 18.5, y: 2.5, radius: 0.5, team: 1, health: 3 }));
    expect(ofType(run(world, 400), 'death')).toHaveLength(1);
  });

  test('still gets a route when the grid is edited in every tick', () => {
    const world = openWorld(100, 100, { routeBudget: 200, rerouteBudget: 200 });
    world.grid.fillRect(50, 0, 1, 98, BLOCKED);
    const ids = squad(world, count, { x: 45.5, y: 0.5, speed: 30 });
    world.moveTo(ids, { x: 55.5, y: 0.5 });
    expect(
      ticksToArrive(world, ids, 400, () => world.grid.setCost(0, 99, 1 + (world.tick % 2))),
    ).toBeLessThan(400);
  });
});

test('a budget spreads a search over ticks, by what it costs', () => {
  const waited = (count, routeBudget) => {
    const world = openWorld(64, 64, { routeBudget });
    world.grid.fillRect(30, 0, 1, 62, 200);
    const ids = squad(world, count, { x: 1, y: 1 });
    world.moveTo(ids, { x: 60, y: 1 });
    while (world.get(ids.at(-1)).activity === 'waiting') world.step();
    return world.tick;
  };
  for (const count of [1, 5]) {
    const [plenty, some, little] = [50_000, 200, 20].map((budget) => waited(count, budget));
    expect(plenty).toBe(1);
    expect(some).toBeGreaterThan(5);
    expect(little / some).toBeGreaterThan(8);
    expect(little / some).toBeLessThan(11);
  }
});

test('a crowd shares one field that follows it and not the map, within the cap, and frees it on arrival', () => {
  const extraBytes = (side, flowFieldBytes) => {
    const world = openWorld(side, side, { flowFieldBytes });
    const ids = squad(world, 50, { x: 40, y: 40, speed: 20 });
    world.moveTo(ids, { x: 190, y: 150 });
    run(world, 5);
    const walking = memoryUsage().used;
    world.stop(ids);
    world.step();
    const freed = walking - memoryUsage().used;
    world.moveTo(ids, { x: 190, y: 150 });
    expect(ticksToArrive(world, ids, 400)).toBeLessThan(400);
    return freed;
  };
  expect(extraBytes(200, 1 << 20)).toBeGreaterThan(10_000);
  expect(extraBytes(200, 1 << 20)).toBeLessThan(20_000);
  expect(extraBytes(1000, 1 << 20)).toBe(extraBytes(200, 1 << 20));
  expect(extraBytes(200, 10_000)).toBeLessThanOrEqual(0);
});

test('repeating an order every tick does not restart its search', () => {
  const world = openWorld(64, 64, { routeBudget: 20 });
  const id = world.add({ x: 1, y: 1, speed: 30 });
  expect(ticksToArrive(world, id, 200, () => world.moveTo(id, { x: 60, y: 50 }))).toBeLessThan(200);
});

test('flying units ignore walls, costs and walkers', () => {
  const world = worldOf(['.#9#9.']);
  const bird = world.add({ x: 0.5, y: 0.5, radius: 0.5, speed: 5, flying: true });
  const walker = world.add({ x: 5.5, y: 0.5, radius: 0.5, speed: 5 });
  world.moveTo(bird, { x: 5.5, y: 0.5 });
  expect(ticksToArrive(world, bird, 100)).toBeLessThanOrEqual(31);
  run(world, 10);
  expect(distance(world.get(bird), world.get(walker))).toBe(0);
});

test('a looping patrol goes on until stopped, and speed 0 pauses it', () => {
  const world = openWorld(10, 10);
  const id = world.add({ x: 1, y: 1, speed: 10 });
  world.follow(
    id,
    [
      { x: 8, y: 1 },
      { x: 1, y: 1 },
    ],
    { loop: true },
  );
  let laps = 0;
  expect(run(world, 215, () => (laps += world.get(id).x === 8))).toEqual([]);
  expect(laps).toBe(5);
  for (const halt of [() => world.set(id, { speed: 0 }), () => world.stop(id)]) {
    const before = world.get(id).x;
    world.set(id, { speed: 10 });
    world.step();
    const { x } = world.get(id);
    halt();
    run(world, 5);
    expect([x === before, world.get(id).x]).toEqual([false, x]);
  }
});

test('attack-move stops to fight, closes in on what it is warned of, and goes on', () => {
  const world = openWorld(40, 12);
  const weapon = { shape: circle({ radius: 1.5, warnRadius: 6 }), damage: 1, cooldown: 0.5 };
  const id = world.add({ x: 1.5, y: 2.5, radius: 0.4, team: 0, speed: 4, weapon });
  const foes = [3, 7].map((y) => world.add({ x: 5 * y - 3, y, radius: 0.4, team: 1, health: 4 }));
  world.attackMove(id, { x: 38.5, y: 2.5 });
  const seen = new Set();
  const events = run(world, 600, () => seen.add(world.get(id).activity));
  expect(told(events.filter(({ type }) => type === 'death' || type === 'arrive'))).toEqual([
    ...foes.map((foe) => `death ${foe}`),
    'arrive 1',
  ]);
  expect(seen).toContain('holding');
});

test('a chaser backs off from a target inside its minRadius', () => {
  const world = openWorld(20, 20);
  const mortar = world.add({
    x: 9,
    y: 10,
    speed: 4,
    weapon: { shape: circle({ radius: 6, minRadius: 3 }), damage: 1 },
  });
  world.chase(mortar, world.add({ x: 10, y: 10, health: 1 }));
  expect(ofType(run(world, 60), 'death')).toHaveLength(1);
});

test('a walker steps out of a new wall to the nearest open cell, and a unit of speed 0 stays', () => {
  const world = openWorld(12, 12);
  const walker = world.add({ x: 5.5, y: 4.5, radius: 0.25, speed: 1 });
  const tower = world.add({ x: 5.5, y: 7.5, radius: 0.25 });
  world.grid.fillRect(2, 3, 8, 8, BLOCKED);
  world.step();
  expect([world.get(walker), world.get(tower)]).toMatchObject([
    { x: 5.5, y: 2.75 },
    { x: 5.5, y: 7.5 },
  ]);
  world.grid.fillRect(0, 0, 12, 12, BLOCKED);
  world.moveTo(walker, { x: 11.5, y: 11.5 });
  expect(told(run(world, 3))).toEqual(['blocked 1']);
  world.grid.setCost(11, 11, 1);
  expect(ticksToArrive(world, walker, 30)).toBeLessThan(30);
});

test('units spawned on one point spread out, around one that cannot be pushed', () => {
  const world = openWorld(30, 30);
  const post = world.add({ x: 15, y: 15, radius: 1 });
  squad(world, 100, { x: 15, y: 15, radius: 0.4 });
  run(world, 200);
  expect(tightestFit(world)).toBeGreaterThan(0.85);
  expect(world.get(post)).toMatchObject({ x: 15, y: 15 });
});

test('a walker goes around a post in its way, and stops beside one on its goal', () => {
  const world = openWorld(30, 11);
  const id = world.add({ x: 2.5, y: 5.5, radius: 0.4, speed: 4 });
  for (const x of [12.5, 25.5]) world.add({ x, y: 5.5, radius: 1.5 });
  world.moveTo(id, { x: 25.5, y: 5.5 });
  expect(ticksToArrive(world, id, 220, () => expect(tightestFit(world)).toBeGreaterThan(0.9))).toBeLessThan(
    220,
  );
  expect(distance(world.get(id), { x: 25.5, y: 5.5 })).toBeLessThan(2.2);
});

test('on any map, at any speed, walkers stay out of walls and arrive exactly when there is a route', () => {
  const holds = (seed, speed, radius, count) => {
    const random = seededRandom(seed);
    const costs = Array.from({ length: 24 * 24 }, () => (random() < 0.25 ? BLOCKED : random() < 0.1 ? 3 : 1));
    const grid = own(Grid.fromCosts(24, 24, costs));
    const world = own(new World(grid));
    const open = costs.flatMap((cost, i) =>
      cost > 0 ? [{ x: (i % 24) + 0.5, y: Math.floor(i / 24) + 0.5 }] : [],
    );
    const starts = Array.from({ length: count }, () => random.pick(open));
    const ids = starts.map((start) => world.add({ ...start, radius, speed }));
    const shared = random.pick(open);
    const goals = ids.map((_, i) => (i % 2 ? shared : random.pick(open)));
    ids.forEach((id, i) => world.moveTo(id, goals[i]));
    const reachable = ids.filter((_, i) => grid.findPath(starts[i], goals[i]).status === 'found');
    const check = () => world.tick % 4 === 0 && assertClearOfWalls(world);
    if (reachable.length > 0) expect(ticksToArrive(world, reachable, 3000, check)).toBeLessThan(3000);
    run(world, 2);
    ids.forEach((id, i) => {
      expect(grid.findPath(starts[i], world.get(id)).status).toBe('found');
      expect(world.get(id).activity).toBe(reachable.includes(id) ? 'arrived' : 'blocked');
    });
  };
  const settings = [
    fc.nat(),
    fc.constantFrom(4, 11, 90, 1e7),
    fc.constantFrom(0, 0.2, 0.4, 0.5),
    fc.constantFrom(1, 10, 30),
  ];
  fc.assert(fc.property(...settings, holds), {
    seed: 6,
    numRuns: scaled(60),
    endOnFailure: true,
  });
});
