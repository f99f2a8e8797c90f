// How costs and new walls act on a walker.
import { BLOCKED } from 'gridstrike';
import { expect, test } from 'vitest';
import { assertClearOfWalls, distance, openWorld, run, ticksToArrive } from './support.js';

test.each([
  ['west', 9.5, 5, (x) => x < 10],
  ['east', 11.5, 11, (x) => x > 11],
])('a unit under a new house %s of a long wall steps out on its own side', (_, x, left, isOnItsSide) => {
  const world = openWorld(24, 30);
  world.grid.fillRect(10, 0, 1, 30, BLOCKED);
  const id = world.add({ x, y: 15.5, radius: 0.4, speed: 4 });
  world.step();
  world.grid.fillRect(left, 11, 5, 9, BLOCKED);
  run(world, 90);
  assertClearOfWalls(world);
  expect(world.get(id).x).toSatisfy(isOnItsSide);
});

test.each([
  ['a slope', (x, y) => (x + y) / 126],
  ['waves', (x, y) => (1 + Math.sin(x / 5) * Math.cos(y / 7)) / 2],
])('a walk is straight over costs from 1 to 1.001 in %s', (_, shade) => {
  const world = openWorld(64, 64);
  world.grid.setCosts(
    0,
    0,
    64,
    64,
    Array.from({ length: 64 * 64 }, (_, i) => 1 + 0.001 * shade(i % 64, i >> 6)),
  );
  const [start, goal] = [
    { x: 5.5, y: 5.5 },
    { x: 55.5, y: 28.5 },
  ];
  const id = world.add({ ...start, radius: 0.4, speed: 4 });
  world.moveTo(id, goal);
  const length = distance(start, goal);
  let [stray, corners] = [0, 0];
  const ticks = ticksToArrive(world, id, 600, () => {
    const { x, y } = world.get(id);
    stray = Math.max(
      stray,
      Math.abs((x - start.x) * (goal.y - start.y) - (y - start.y) * (goal.x - start.x)) / length,
    );
    corners = Math.max(corners, world.route(id).length);
  });
  expect(stray).toBeLessThan(0.25);
  expect(corners).toBeLessThanOrEqual(2);
  expect(ticks).toBeLessThan((1.02 * 30 * length) / 4);
});

test.each([
  [0, 4],
  [1, 1],
  [2, 4],
])('with mud in row %d of three, a body of radius 1.2 walks %d cells a second', (row, pace) => {
  const world = openWorld(60, 3);
  world.grid.fillRect(0, row, 60, 1, 4);
  const id = world.add({ x: 2.5, y: 1.5, radius: 1.2, speed: 4 });
  world.moveTo(id, { x: 57.5, y: 1.5 });
  run(world, 30);
  const before = world.get(id).x;
  run(world, 150);
  expect((world.get(id).x - before) / 5).toBeCloseTo(pace, 1);
});
