import { BLOCKED, circle, World } from 'gridstrike';
import { expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { distance, ofType, openWorld, own, ranks, run, told } from './support.js';

const QUEUE = { queue: true };
const MOST_QUEUED = 1024;
const [A, B, C] = [
  { x: 10.5, y: 2.5 },
  { x: 10.5, y: 12.5 },
  { x: 2.5, y: 12.5 },
];

function scene() {
  const world = openWorld(30, 20);
  const weapon = { shape: circle({ radius: 1.5 }), damage: 1, cooldown: 0.2 };
  return { world, id: world.add({ x: 2.5, y: 2.5, radius: 0.4, speed: 6, team: 0, weapon }) };
}

/** Where a unit stood at each of its arrivals, to the nearest cell's centre. */
function arrivals(world, id, ticks = 600) {
  const places = [];
  for (let tick = 0; tick < ticks; tick++) {
    for (const { unit } of ofType(world.step(), 'arrive')) {
      const { x, y } = world.get(unit);
      if (unit === id) places.push({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });
    }
  }
  return places;
}

test('queued moves run in turn, and each reports its own arrival, a repeat too', () => {
  const { world, id } = scene();
  world.moveTo(id, A, QUEUE);
  world.moveTo(id, A, QUEUE);
  world.attackMove(id, B, QUEUE);
  world.follow(id, [A, C], QUEUE);
  expect(arrivals(world, id)).toEqual([A, A, B, C]);
  expect(world.get(id)).toMatchObject({ ...C, activity: 'arrived' });
  world.moveTo(id, B, QUEUE);
  expect(arrivals(world, id)).toEqual([B]);
});

test('every unit of a crowd works through its own queue', () => {
  const world = openWorld(30, 20);
  const ids = ranks(world, 20, { x: 20, y: 2 });
  for (const goal of [A, B, C]) world.moveTo(ids, goal, QUEUE);
  expect(told(run(world, 900)).toSorted()).toEqual(
    ids.flatMap((id) => Array(3).fill(`arrive ${id}`)).toSorted(),
  );
  for (const id of ids) expect(distance(world.get(id), C)).toBeLessThan(4);
});

test.each([
  ['moveTo', (world, id) => world.moveTo(id, C), [C]],
  ['a repeat of the order under way', (world, id) => world.moveTo(id, A), [A]],
  ['attackMove', (world, id) => world.attackMove(id, C, { queue: false }), [C]],
  ['follow', (world, id) => world.follow(id, [C]), [C]],
  ['holdPosition', (world, id) => world.holdPosition(id), []],
  ['stop', (world, id) => world.stop(id), []],
])('%s clears the queue', (_, order, expected) => {
  const { world, id } = scene();
  world.moveTo(id, A);
  world.moveTo(id, B, QUEUE);
  run(world, 5);
  order(world, id);
  expect(arrivals(world, id)).toEqual(expected);
});

test('a queued chase waits its turn, and lasts until its target is gone', () => {
  const { world, id } = scene();
  const foe = world.add({ x: 25.5, y: 15.5, team: 1, health: 10 });
  world.moveTo(id, A);
  world.chase(id, foe, QUEUE);
  world.moveTo(id, C, QUEUE);
  const events = run(world, 600).filter(({ type }) => type === 'arrive' || type === 'death');
  expect(told(events)).toEqual([`arrive ${id}`, `arrive ${id} ${foe}`, `death ${foe}`, `arrive ${id}`]);
  expect(world.get(id)).toMatchObject(C);
});

test.each(['before', 'after'])('a chase of a unit that is removed %s it is queued is skipped', (when) => {
  const { world, id } = scene();
  const foe = world.add({ x: 25.5, y: 15.5, team: 1 });
  world.moveTo(id, A);
  if (when === 'before') world.remove(foe);
  world.chase(id, foe, QUEUE);
  world.moveTo(id, B, QUEUE);
  world.remove(foe);
  expect(arrivals(world, id)).toEqual([A, B]);
});

test('a queued hold begins on arrival', () => {
  const { world, id } = scene();
  world.moveTo(id, A);
  world.holdPosition(id, QUEUE);
  expect(arrivals(world, id, 100)).toEqual([A]);
  ranks(world, 1, { x: A.x + 0.2, y: A.y, team: 0 });
  run(world, 30);
  expect(world.get(id)).toMatchObject({ ...A, activity: 'idle' });
});

test.each([
  ['holding', (world, id) => world.holdPosition(id)],
  ['a loop', (world, id) => world.follow(id, [A, B], { loop: true })],
])('%s yields to a queued order', (_, order) => {
  const { world, id } = scene();
  order(world, id);
  run(world, 100);
  world.moveTo(id, C, QUEUE);
  expect(arrivals(world, id).at(-1)).toEqual(C);
  expect(world.get(id)).toMatchObject({ ...C, activity: 'arrived' });
});

test('a blocked move does not yield', () => {
  const { world, id } = scene();
  world.grid.setCost(10, 2, BLOCKED);
  world.moveTo(id, A);
  world.moveTo(id, B, QUEUE);
  expect(told(run(world, 200))).toEqual([`blocked ${id}`]);
  world.grid.setCost(10, 2, 1);
  expect(arrivals(world, id)).toEqual([A, B]);
});

test('a queue counts in the hash, and is kept in a snapshot', () => {
  const { world, id } = scene();
  world.moveTo(id, A);
  const before = world.hash();
  world.follow(id, [C, B], QUEUE);
  expect(world.hash()).not.toBe(before);
  world.moveTo(id, C, QUEUE);
  run(world, 10);
  expect(arrivals(own(World.restore(world.snapshot())), id)).toEqual([A, B, C]);
});

test('a full queue refuses an order for the whole group', () => {
  const { world, id } = scene();
  const [other] = ranks(world, 1, { x: 20, y: 15 });
  // Whether or not the order under way counts, one of the last two is refused.
  for (let i = 0; i < MOST_QUEUED; i++) world.moveTo(id, i % 2 ? A : B, QUEUE);
  let before;
  const overfill = () => {
    for (const ids of [[id], [other, id]]) {
      before = world.hash();
      world.moveTo(ids, C, QUEUE);
    }
  };
  expectError(overfill, 'limit', /1,?024/);
  expectError(() => world.holdPosition([other, id], QUEUE), 'limit');
  expect(world.hash()).toBe(before);
  world.moveTo(id, C);
  expect(arrivals(world, id)).toEqual([C]);
});

test.each([
  ['chase', (world, id, options) => world.chase(id, world.count, options)],
  ['follow', (world, id, options) => world.follow(id, [B], options)],
  ['holdPosition', (world, id, options) => world.holdPosition(id, options)],
])('%s refuses bad options, and nothing changes', (_, order) => {
  const { world, id } = scene();
  world.add({ x: 20, y: 15 });
  world.moveTo(id, A);
  order(world, id, QUEUE);
  const before = world.hash();
  expectError(() => order(world, id, { queue: 1 }), 'invalid-argument', /queue/);
  expectError(() => order(world, id, { queued: true }), 'invalid-argument', /queued/);
  expect(world.hash()).toBe(before);
});
