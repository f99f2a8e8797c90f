// Every order ends, and where it should, whatever the crowd does around it.
import { BLOCKED, circle } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { distance, ofType, openWorld, ranks, run, ticksToArrive } from './support.js';

/** A map of 40 × 30 with thin walls, and a function that picks the centre of a cell on it. */
function randomMap(random, tickRate) {
  const world = openWorld(40, 30, { tickRate });
  for (let left = 20; left > 0; left--) {
    const [width, height] = random.pick([
      [1, 1 + random.int(12)],
      [1 + random.int(12), 1],
    ]);
    world.grid.fillRect(random.int(40 - width), random.int(30 - height), width, height, BLOCKED);
  }
  return { world, place: () => ({ x: random.int(40) + 0.5, y: random.int(30) + 0.5 }) };
}

test('on random maps, each walker reports once that it has arrived or is blocked', () => {
  for (let seed = 0; seed < 250; seed++) {
    const random = seededRandom(seed);
    const { world, place } = randomMap(random, random.pick([10, 30, 60]));
    const body = { radius: random.pick([0, 0.2, 0.4, 0.5, 0.9]), speed: random.pick([4, 8]) };
    const ids = Array.from({ length: random.pick([1, 3, 3, 8, 30]) }, () =>
      world.add({ ...place(), ...body }),
    );
    if (random() < 0.3) for (const id of ids) world.moveTo(id, place());
    else
      world.moveTo(ids, place(), random.pick([{}, { within: 2 }, { partial: true }, { formation: 'keep' }]));
    const events = [];
    while (events.length < ids.length && world.tick < 120 * world.tickRate) events.push(...world.step());
    events.push(...run(world, 10));
    expect(
      events.map(({ unit }) => unit).sort((a, b) => a - b),
      `seed ${seed}`,
    ).toEqual(ids);
  }
});

test('a walker that has to brake does not stay behind the wall that it swung round', () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = seededRandom(seed);
    const { world, place } = randomMap(random, 30);
    const id = world.add({ ...place(), radius: random.pick([0, 0.4]), speed: 4, acceleration: 2 });
    world.moveTo(id, place());
    let [standing, longest] = [0, 0];
    while (world.step().length === 0 && world.tick < 3000) {
      standing = distance(world.get(id).velocity, { x: 0, y: 0 }) < 0.1 ? standing + 1 : 0;
      longest = Math.max(longest, standing);
    }
    expect([longest < 60, world.tick < 3000], `seed ${seed}`).toEqual([true, true]);
  }
});

test('the last of three gets past the rim of the crowd that two have made', () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = seededRandom(seed);
    const world = openWorld(40, 30);
    const place = () => ({ x: random.int(40) + 0.5, y: random.int(30) + 0.5 });
    const ids = [0, 1, 2].map(() => world.add({ ...place(), radius: 0.4, speed: 4 }));
    world.moveTo(ids, place());
    expect(ticksToArrive(world, ids, 500), `seed ${seed}`).toBeLessThan(500);
  }
});

describe.each([
  ['has queued a hold', (world, ids) => world.holdPosition(ids, { queue: true }), () => {}],
  ['is told to hold as it arrives', () => {}, (world, id) => world.holdPosition(id)],
  ['loses its speed as it arrives', () => {}, (world, id) => world.set(id, { speed: 0 })],
])('a crowd that %s', (_, atStart, onArrival) => {
  test.each([0, 3])('gathers within %d of its goal', (within) => {
    const world = openWorld(50, 30);
    const [ids, goal] = [ranks(world, 35, { x: 3, y: 10 }), { x: 35, y: 15 }];
    world.moveTo(ids, goal, { within });
    atStart(world, ids);
    let arrivals = 0;
    while (arrivals < ids.length && world.tick < 1200) {
      for (const { unit } of ofType(world.step(), 'arrive')) {
        arrivals++;
        onArrival(world, unit);
      }
    }
    expect(arrivals).toBe(ids.length);
    expect(Math.max(...ids.map((id) => distance(world.get(id), goal)))).toBeLessThan(within + 7);
  });
});

test('a crowd that had no room at its goal walks there again from where it is put', () => {
  const world = openWorld(60, 30);
  world.grid.fillRect(48, 0, 12, 30, BLOCKED);
  world.grid.fillRect(48, 14, 8, 3, 1);
  const [ids, goal] = [ranks(world, 60, { x: 3, y: 8 }), { x: 55, y: 15.5 }];
  world.moveTo(ids, goal);
  expect(ticksToArrive(world, ids, 3000)).toBeLessThan(3000);
  for (const [i, id] of ids.entries()) world.set(id, { x: 3 + (i % 5), y: 8 + Math.floor(i / 5) });
  world.moveTo(ids, goal);
  expect(run(world, 60)).toEqual([]);
  expect(ticksToArrive(world, ids, 3000)).toBeLessThan(3000);
});

test.each(['one goal', 'a goal each'])('large bodies with %s pass both ways through a link', (goals) => {
  const world = openWorld(70, 30, { tickRate: 60 });
  world.grid.fillRect(35, 0, 1, 30, BLOCKED);
  world.grid.addLink({ x: 28, y: 15 }, { x: 42, y: 15 }, { cost: 4 });
  const placeOf = (i, left) => ({ x: left + (i % 4) * 2.2, y: 10 + (i >> 2) * 2.2 });
  const ids = [5, 58].flatMap((left) =>
    Array.from({ length: 16 }, (_, i) => {
      const id = world.add({ ...placeOf(i, left), radius: 0.9, speed: 4 });
      world.moveTo(id, placeOf(goals === 'one goal' ? 5 : i, 63 - left));
      return id;
    }),
  );
  expect(ticksToArrive(world, ids, 1800)).toBeLessThan(1800);
});

test.each([30, 120])('a walker in a slow crowd turns at its full rate, at %d ticks a second', (tickRate) => {
  const world = openWorld(60, 40, { tickRate });
  const weapon = { shape: circle({ radius: 1 }), turnRate: 90 };
  const ids = ranks(world, 25, { x: 25, y: 15, speed: 2, team: 0, forward: { x: -1, y: 0.01 }, weapon });
  world.moveTo(ids, { x: 55, y: 17 });
  run(world, tickRate);
  expect(Math.abs(world.get(ids[12]).forward.x)).toBeLessThan(0.1);
});
