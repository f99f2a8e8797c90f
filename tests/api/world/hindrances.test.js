// Whatever might keep a walker from its goal for good: other units, a busy router, or its own game.
import { BLOCKED } from 'gridstrike';
import { expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { distance, ofType, openWorld, ranks, run, ticksToArrive } from './support.js';

const toggleCorner = ({ grid }) => grid.setCost(0, 0, 3 - grid.getCost(0, 0));

test('a lone walker re-routes while edits keep several fields stale', () => {
  const world = openWorld(128, 128);
  for (const y of [40, 50, 60]) world.moveTo(ranks(world, 5, { x: 2, y, speed: 1 }), { x: 125, y });
  const [id] = ranks(world, 1, { x: 2, y: 10 });
  world.moveTo(id, { x: 30, y: 10 });
  run(world, 30);
  world.grid.fillRect(15, 5, 1, 10, BLOCKED);
  expect(ticksToArrive(world, id, 400, () => toggleCorner(world))).toBeLessThan(400);
});

test('every field and path is renewed, though edits and short searches come in every tick', () => {
  const world = openWorld(64, 64, { rerouteBudget: 300 });
  const rows = Array.from({ length: 40 }, (_, i) => 12.5 + i);
  const parties = rows.map((y, i) => {
    const party = ranks(world, i % 15 === 0 ? 4 : 1, { x: 2, y, radius: 0 });
    world.moveTo(party, { x: 40, y });
    return party;
  });
  run(world, 30);
  world.grid.fillRect(20, 8, 1, 50, BLOCKED);
  expect(ticksToArrive(world, parties.flat(), 1500, () => toggleCorner(world))).toBeLessThan(1500);
});

test.each([
  [2, 9.5],
  [5, 8.5],
  [4, 0.5],
])('a walker feels its way around %d posts that touch, from y = %d', (count, top) => {
  const random = seededRandom(count);
  for (let round = 0; round < 20; round++) {
    const world = openWorld(30, 20);
    for (let i = 0; i < count; i++) world.add({ x: 15.5, y: top + i, radius: 0.5 });
    const [from, to] = [5, 25].map((x) => ({ x, y: top + random() * (count - 1) }));
    const [id] = ranks(world, 1, from);
    if (round % 2) world.moveTo(id, to);
    else world.chase(id, world.add(to));
    expect(ticksToArrive(world, id, 900), `round ${round}`).toBeLessThan(900);
  }
});

test('a queue at a door does not pass for the crowd at a goal behind it', () => {
  const world = openWorld(60, 40);
  world.grid.fillRect(30, 0, 1, 40, BLOCKED);
  world.grid.setCost(30, 20, 1);
  const crowd = ranks(world, 100, { x: 20, y: 10 });
  world.moveTo(crowd, { x: 35, y: 20.5 });
  expect(ticksToArrive(world, crowd, 3000)).toBeLessThan(3000);
  expect(crowd.filter((id) => world.get(id).x < 30).length).toBeLessThan(25);
});

test.each([false, true])(
  'waypoints that are repeated in every tick are followed alike (loop: %s)',
  (loop) => {
    const stops = [
      { x: 10, y: 2 },
      { x: 10, y: 20 },
      { x: 25, y: 20 },
    ];
    const [once, often] = [false, true].map((repeats) => {
      const world = openWorld(30, 30);
      const [id] = ranks(world, 1, { x: 1.5, y: 1.5 });
      world.follow(id, stops, { loop });
      run(world, 350, () => repeats && world.follow(id, stops, { loop }));
      return world;
    });
    expect(often.get(1).y).toBeCloseTo(20);
    expect(often.hash()).toBe(once.hash());
  },
);

test('a crowd that is sent to where it has arrived reports so and stays, but for one that has strayed', () => {
  const world = openWorld(40, 40);
  const [crowd, goal] = [ranks(world, 50, { x: 2, y: 2 }), { x: 25, y: 25 }];
  run(world, 900, () => world.moveTo(crowd, goal));
  const places = () => crowd.map((id) => world.get(id)).map(({ x, y }) => ({ x, y }));
  const before = places();
  expect(ofType(run(world, 30), 'arrive')).toHaveLength(50);
  expect(places()).toEqual(before);

  world.set(crowd[0], { x: 2, y: 2 });
  world.moveTo(crowd[0], goal);
  expect(ticksToArrive(world, crowd[0], 600)).toBeGreaterThan(100);
  expect(distance(world.get(crowd[0]), goal)).toBeLessThan(6);
});
