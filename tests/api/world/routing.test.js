// The wait for a route follows what was asked and what changed, not the size of the map. All is counted in ticks.
import { ACTIVITIES, BLOCKED } from 'gridstrike';
import { expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { ofType, openWorld, ranks, run, ticksToArrive } from './support.js';

test.each([1, 4, 40])('%d units that are sent to a new point in every tick walk', (count) => {
  const world = openWorld(256, 256);
  const ids = ranks(world, count, { x: 10, y: 10, speed: 4 });
  for (let tick = 0; tick < 150; tick++) {
    world.moveTo(ids, { x: 240.5, y: 10.5 + (tick % 7) });
    world.step();
  }
  ids.forEach((id, i) => expect(world.get(id).x - (10 + (i % 5))).toBeGreaterThan(17));
});

test('a group gets round a small new wall as soon on 2048² as on 128²', () => {
  const [small, large] = [128, 2048].map((side) => {
    const world = openWorld(side, side);
    const y = side / 2;
    // Enough to share a field on either map.
    const ids = Array.from({ length: 144 }, (_, i) =>
      world.add({ x: 4 + (i % 12), y: y - 6 + Math.floor(i / 12), radius: 0.4, speed: 4 }),
    );
    world.moveTo(ids, { x: side - 8, y });
    const front = () => Math.max(...ids.map((id) => world.get(id).x));
    while (front() < 24 && world.tick < 600) world.step();
    world.grid.fillRect(28, y - 8, 1, 16, BLOCKED);
    for (let ticks = 1; ticks <= 1200; ticks++) {
      world.step();
      if (ids.every((id) => world.get(id).x > 29)) return ticks;
    }
    return Infinity;
  });
  expect(small).toBeLessThan(600);
  expect(large).toBeLessThan(1.25 * small);
});

test('10,000 units with a goal each on 810² all have routes within 400 ticks', () => {
  const world = openWorld(810, 810);
  const { grid } = world;
  const random = seededRandom(1);
  for (let y = 4; y < 790; y += 24) {
    for (let x = 4; x < 790; x += 24)
      grid.fillRect(x + random.int(8), y + random.int(8), 3 + random.int(10), 3 + random.int(10), BLOCKED);
  }
  const somewhere = () => {
    const [x, y] = [random.int(810), random.int(810)];
    return grid.getCost(x, y) > 0 ? { x: x + 0.5, y: y + 0.5 } : somewhere();
  };
  for (let i = 0; i < 10_000; i++)
    world.moveTo(world.add({ ...somewhere(), radius: 0.4, speed: 4 }), somewhere());
  const unrouted = new Set(world.units().id);
  for (let tick = 0, units; tick < 400 && unrouted.size > 0; tick++) {
    world.stepBulk();
    const { count, id, activity } = (units = world.units(units));
    for (let i = 0; i < count; i++)
      if (['moving', 'arrived'].includes(ACTIVITIES[activity[i]])) unrouted.delete(id[i]);
  }
  expect(unrouted.size).toBe(0);
});

test('an edit elsewhere leaves routes as they are', () => {
  const [calm, busy] = [false, true].map((edits) => {
    const world = openWorld(256, 256);
    for (const x of [20, 40]) world.grid.fillRect(x, x === 20 ? 0 : 12, 2, 30, BLOCKED);
    const group = ranks(world, 10, { x: 3, y: 3 });
    const loners = ranks(world, 3, { x: 3, y: 20 });
    world.moveTo(group, { x: 60, y: 10 });
    loners.forEach((id, i) => world.moveTo(id, { x: 60.5, y: 20.5 + 3 * i }));
    run(world, 30);
    const notes = [];
    run(world, 200, () => {
      if (edits) world.grid.setCost(20 + world.tick, 230, BLOCKED);
      notes.push(JSON.stringify([group[0], ...loners].map((id) => [world.get(id), world.route(id)])));
    });
    return notes;
  });
  expect(busy.findIndex((note, tick) => note !== calm[tick])).toBe(-1);
});

test('a walker whose way is cut does not wait behind those whose ways are not', () => {
  const [alone, among] = [0, 400].map((others) => {
    const world = openWorld(256, 256, { rerouteBudget: 500 });
    world.grid.setCost(0, 255, 2);
    const walker = (x, y, speed) => world.add({ x, y, speed });
    for (let i = 0; i < others / 2; i++) world.moveTo(walker(2.5, 50.5 + i, 0.1), { x: 250.5, y: 50.5 + i });
    const id = walker(2.5, 10.5, 4);
    for (let i = 0; i < others / 2; i++) world.moveTo(walker(253.5, 50.5 + i, 0.1), { x: 5.5, y: 50.5 + i });
    run(world, 100);
    world.moveTo(id, { x: 20.5, y: 10.5 });
    expect(ofType(run(world, 30), 'blocked')).toEqual([]);
    world.grid.fillRect(8, 6, 1, 9, BLOCKED);
    return ticksToArrive(world, id, 600);
  });
  expect(alone).toBeLessThan(200);
  expect(among).toBeLessThanOrEqual(alone + 5);
});
