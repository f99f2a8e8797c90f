// Whatever might keep a walker from its goal for good: other units, a busy router, or its own game.
import { BLOCKED, circle } from 'gridstrike';
import { expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { distance, ofType, openWorld, ranks, run, ticksToArrive, worldOf } from './support.js';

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

test.each([40, 41])('long searches all finish under an edit in every tick from tick %d', (start) => {
  const world = openWorld(200, 200);
  world.grid.setCost(1, 199, 2);
  const ids = [0, 1, 2, 3].map((i) => world.add({ x: 2, y: 2 + i * 7, speed: 0.01 }));
  ids.forEach((id, i) => world.moveTo(id, { x: 197, y: 2 + 6 * i }));
  run(world, start);
  world.grid.fillRect(100, 0, 1, 197, BLOCKED);
  run(world, 60, () => toggleCorner(world));
  for (const id of ids) expect(Math.max(...world.route(id).map(({ y }) => y))).toBeGreaterThan(197);
});

test('fields take turns when their cap is full', () => {
  const world = openWorld(32, 32, { flowFieldBytes: 3 * 5 * 32 * 32 });
  world.moveTo(ranks(world, 4, { x: 2, y: 2, speed: 0.01 }), { x: 29, y: 3 });
  const party = ranks(world, 4, { x: 2, y: 20 });
  world.moveTo(party, { x: 29, y: 21 });
  run(world, 5);
  world.grid.fillRect(15, 14, 1, 16, BLOCKED);
  expect(ticksToArrive(world, party, 450, () => toggleCorner(world))).toBeLessThan(450);
});

test('edits elsewhere delay neither a link nor the way around posts', () => {
  const [calm, busy] = [() => {}, toggleCorner].map((edit) => {
    const world = openWorld(30, 20);
    world.grid.fillRect(8, 0, 1, 20, BLOCKED);
    world.grid.addLink({ x: 6, y: 10 }, { x: 10, y: 10 }, { cost: 4 });
    for (const y of [10, 11]) world.add({ x: 18, y, radius: 0.5 });
    const [id] = ranks(world, 1, { x: 2, y: 10.5 });
    world.moveTo(id, { x: 27, y: 10.5 });
    return ticksToArrive(world, id, 900, () => edit(world));
  });
  expect(calm).toBeLessThan(600);
  expect(busy).toBeLessThan(calm * 1.2);
});

test('squads that queued for one foe from opposite sides go on when it is dead', () => {
  const world = openWorld(40, 40);
  world.add({ x: 20, y: 20, radius: 0.5, team: 1, health: 1000 });
  const weapon = { shape: circle({ radius: 0.7, warnRadius: 4 }), damage: 1, cooldown: 0.5 };
  const squads = [7, 29].map((x) => ranks(world, 20, { x, y: 18, team: 0, weapon }));
  squads.forEach((squad, i) => world.attackMove(squad, { x: 32 - 24 * i, y: 20 }));
  expect(ticksToArrive(world, squads.flat(), 4000)).toBeLessThan(4000);
});

test.each([{ flying: true }, { radius: 0 }, {}])('an idle unit with an escort (%o) gives way', (escort) => {
  const world = worldOf(['.....#####.....', '...............', '.....#####.....']);
  const [idle] = ranks(world, 1, { x: 7, y: 1.5 });
  world.chase(ranks(world, 1, { x: 7.5, y: 1.5, radius: 0.3, ...escort }), idle);
  const [id] = ranks(world, 1, { x: 1, y: 1.5 });
  world.moveTo(id, { x: 14, y: 0.5 });
  expect(ticksToArrive(world, id, 900)).toBeLessThan(900);
});

test('a whole crowd gets through a door before it arrives at a goal just behind it', () => {
  const world = openWorld(60, 40);
  world.grid.fillRect(30, 0, 1, 40, BLOCKED);
  world.grid.setCost(30, 20, 1);
  const crowd = ranks(world, 100, { x: 20, y: 10 });
  world.moveTo(crowd, { x: 35, y: 20.5 });
  expect(ticksToArrive(world, crowd, 3000)).toBeLessThan(3000);
  expect(crowd.filter((id) => world.get(id).x < 31)).toEqual([]);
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

test('a crowd that is sent to where it has arrived reports so and stays, while it is a crowd', () => {
  const world = openWorld(40, 40);
  const [crowd, goal] = [ranks(world, 50, { x: 2, y: 2 }), { x: 25, y: 25 }];
  run(world, 900, () => world.moveTo(crowd, goal));
  const places = () => crowd.map((id) => world.get(id)).map(({ x, y }) => ({ x, y }));
  const before = places();
  expect(ofType(run(world, 30), 'arrive')).toHaveLength(50);
  expect(places()).toEqual(before);

  const [outermost, ...rest] = crowd.toSorted(
    (a, b) => distance(world.get(b), goal) - distance(world.get(a), goal),
  );
  for (const id of rest) world.remove(id);
  world.moveTo(outermost, goal);
  expect(ticksToArrive(world, outermost, 100)).toBeGreaterThan(10);
  expect(distance(world.get(outermost), goal)).toBeLessThan(0.01);
});
