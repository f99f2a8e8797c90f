// Faults that games are known for, in ranges and in crowds.
import { circle, rect, sector } from 'gridstrike';
import { expect, test } from 'vitest';
import {
  assertClearOfWalls,
  distance,
  ofType,
  openWorld,
  run,
  ticksToArrive,
  tightestFit,
  told,
  worldOf,
} from './support.js';

test.each([
  [circle({ radius: 5 }), { x: 1, y: 0 }, [3, 4]],
  [sector({ radius: 5, degrees: 90 }), { x: 1, y: 1 }, [5, 0]],
  [rect({ length: 5, halfWidth: 1 }), { x: 3, y: 4 }, [3, 4]],
])('a unit exactly on the edge of %j is chosen and hit', (shape, forward, [dx, dy]) => {
  const world = openWorld(20, 20);
  world.add({ x: 2, y: 2, forward, weapon: { shape, damage: 1 } });
  world.add({ x: 2 + dx, y: 2 + dy, health: 1 });
  expect(told(world.step())).toEqual(['enter 1 2', 'attack 1 2', 'death 2', 'exit 1 2']);
});

test.each([0, 0.1, 0.5])(
  'no sight, shot or unit of radius %d passes between walls that touch at a corner',
  (radius) => {
    const world = worldOf(['..##', '..##', '##..', '##..']);
    const weapon = { shape: circle({ radius: 9 }), damage: 1, lineOfSight: true };
    const crowd = Array.from({ length: 12 }, () =>
      world.add({ x: 1.5, y: 1.5, radius, team: 0, speed: 50, weapon }),
    );
    const foe = world.add({ x: 2.5, y: 2.5, team: 1 });
    world.moveTo(crowd.slice(0, 6), { x: 2.5, y: 2.5 });
    world.chase(crowd.slice(6), foe);
    const events = run(world, 200, () => assertClearOfWalls(world));
    expect(new Set(events.map(({ type }) => type))).toEqual(new Set(['blocked']));
    for (const id of crowd) expect(world.get(id).x).toBeLessThan(2);
  },
);

test.each([
  ['stands', () => {}],
  ['fidgets', (world, id) => world.set(id, { x: 20 + (world.tick % 2) * 0.2 })],
  ['walks away', (world, id) => world.moveTo(id, { x: 58, y: 5 })],
])('a chaser stays in range of a target that %s, with no flicker', (_, act) => {
  const world = openWorld(60, 10);
  const hunter = world.add({
    x: 2,
    y: 5,
    radius: 0.4,
    speed: 4,
    weapon: { shape: circle({ radius: 3 }), cooldown: 0.5 },
  });
  const prey = world.add({ x: 20, y: 5, radius: 0.4, speed: 1 });
  world.chase(hunter, prey);
  const events = run(world, 600, () => act(world, prey));
  expect(told(events.filter(({ type }) => type !== 'attack'))).toEqual(['arrive 1 2', 'enter 1 2']);
  expect(ofType(events, 'attack').length).toBeGreaterThan(25);
  expect(distance(world.get(hunter), world.get(prey))).toBeGreaterThan(2.5);
});

test.each([
  [3, 0.3, 20],
  [3, 0.4, 50],
  [3, 0.5, 30],
  [1, 0.4, 4],
])('two groups get through a corridor %d wide, head on (radius %d, %d each)', (width, radius, count) => {
  const rows = Array.from(
    { length: 15 },
    (_, y) => '.'.repeat(14) + (y >= 6 && y < 6 + width ? '.' : '#').repeat(20) + '.'.repeat(14),
  );
  const world = worldOf(rows);
  const group = (left) =>
    Array.from({ length: count }, (_, i) =>
      world.add({ x: left + (i % 7) * 1.1, y: 3.5 + Math.floor(i / 7) * 1.1, radius, speed: 4 }),
    );
  const [west, east] = [group(5), group(36)];
  world.moveTo(west, { x: 42.5, y: 7.5 });
  world.moveTo(east, { x: 5.5, y: 7.5 });
  expect(ticksToArrive(world, [...west, ...east], 1500, () => assertClearOfWalls(world))).toBeLessThan(1500);
  for (const id of west) expect(world.get(id).x).toBeGreaterThan(34);
  for (const id of east) expect(world.get(id).x).toBeLessThan(14);
});

test.each([
  [0.25, { x: 40.5, y: 30.5 }, 6],
  [0.4, { x: 40.5, y: 30.5 }, 10],
  [0.5, { x: 59.5, y: 59.5 }, 20],
])('200 units of radius %d sent to %j arrive around it and come to rest', (radius, goal, spread) => {
  const world = openWorld(60, 60);
  const ids = Array.from({ length: 200 }, (_, i) =>
    world.add({ x: 1.5 + (i % 10), y: 1.5 + Math.floor(i / 10), radius, speed: 4 }),
  );
  world.moveTo(ids, goal);
  expect(ticksToArrive(world, ids, 1200)).toBeLessThan(1200);
  run(world, 330);
  const resting = world.units().xy;
  expect(run(world, 30)).toEqual([]);
  expect(world.units().xy).toEqual(resting);
  expect(Math.max(...ids.map((id) => distance(world.get(id), goal)))).toBeLessThan(spread);
  expect(tightestFit(world)).toBeGreaterThan(0.8);
});
