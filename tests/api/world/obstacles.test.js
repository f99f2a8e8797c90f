// Units that routes go round: those of speed 0, and those that hold their position.
import { BLOCKED, circle, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { distance, ofType, openWorld, own, ranks, run, ticksToArrive } from './support.js';

const [NEAR_DOOR, FAR_DOOR] = [
  { x: 15.5, y: 5.5 },
  { x: 15.5, y: 15.5 },
];
const [START, GOAL] = [
  { x: 3.5, y: 5.5 },
  { x: 27.5, y: 5.5 },
];

function walled(...doors) {
  const world = openWorld(30, 20);
  world.grid.fillRect(15, 0, 1, 20, BLOCKED);
  for (const { x, y } of doors) world.grid.setCost(Math.floor(x), Math.floor(y), 1);
  return world;
}

/** Sends walkers through the wall, and gives the rows in which they passed it. */
function doorsTaken(world, ids, afterEachTick = () => {}) {
  world.moveTo(ids, GOAL);
  const rows = new Set();
  const ticks = ticksToArrive(world, ids, 600, () => {
    for (const { x, y } of ids.map((id) => world.get(id))) if (Math.floor(x) === 15) rows.add(Math.floor(y));
    afterEachTick();
  });
  expect(ticks).toBeLessThan(600);
  return [...rows];
}

const KINDS = {
  'a unit of speed 0': (world, unit) => world.add({ radius: 0.4, ...unit }),
  'a unit that holds its position'(world, unit) {
    const id = world.add({ radius: 0.4, speed: 3, ...unit });
    world.holdPosition(id);
    return id;
  },
};

describe.each(Object.keys(KINDS))('%s', (kind) => {
  const stand = KINDS[kind];

  test.each([1, 10])('in the nearer door sends %d by the other', (count) => {
    const world = walled(NEAR_DOOR, FAR_DOOR);
    const guard = stand(world, NEAR_DOOR);
    expect(doorsTaken(world, ranks(world, count, START))).toEqual([15]);
    expect(world.get(guard)).toMatchObject(NEAR_DOOR);
  });

  test('turns aside a walker that is under way', () => {
    const world = walled(NEAR_DOOR, FAR_DOOR);
    const ids = ranks(world, 1, START);
    world.moveTo(ids, GOAL);
    run(world, 30);
    stand(world, NEAR_DOOR);
    expect(doorsTaken(world, ids)).toEqual([15]);
  });

  test.each([1, 10])('in the only door keeps %d waiting, unreported, until it is gone', (count) => {
    const world = walled(NEAR_DOOR);
    const guard = stand(world, NEAR_DOOR);
    const ids = ranks(world, count, START);
    world.moveTo(ids, GOAL);
    expect(run(world, 600)).toEqual([]);
    for (const id of ids) expect(world.get(id).x).toBeLessThan(15.5);
    world.remove(guard);
    expect(ticksToArrive(world, ids, 600)).toBeLessThan(600);
  });

  test.each([10, 30])('in an unbroken line lets no runner through, at %d ticks a second', (tickRate) => {
    const world = openWorld(40, 20, { tickRate });
    for (let y = 0.5; y < 20; y++) stand(world, { x: 20.5, y, radius: 0.5 });
    const runners = ranks(world, 20, { x: 3, y: 8, speed: 8 });
    world.moveTo(runners, { x: 37, y: 10 });
    let farthest = 0;
    const note = () => (farthest = Math.max(farthest, ...runners.map((id) => world.get(id).x)));
    expect(run(world, 30 * tickRate, note)).toEqual([]);
    expect(farthest).toBeLessThan(20.5);
  });

  test.each([0.4, 3])('of radius %d on a goal is reached on touching it', (radius) => {
    const world = openWorld(40, 20);
    stand(world, { x: 27.5, y: 9.5, radius });
    const [id] = ranks(world, 1, START);
    world.moveTo(id, { x: 27.5, y: 9.5 });
    expect(ticksToArrive(world, id, 300)).toBeLessThan(300);
    expect(Math.abs(distance(world.get(id), { x: 27.5, y: 9.5 }) - radius - 0.4)).toBeLessThan(0.2);
  });

  test("is ignored by the grid's own queries, and by fliers", () => {
    const world = walled(NEAR_DOOR, FAR_DOOR);
    stand(world, NEAR_DOOR);
    expect(doorsTaken(world, ranks(world, 1, { ...START, flying: true }))).toEqual([5]);
    const { grid } = world;
    expect([grid.findPath(START, GOAL).cost, grid.getCost(15, 5), grid.hasLineOfSight(START, GOAL)]).toEqual([
      24,
      1,
      true,
    ]);
  });

  test.each([{ radius: 0 }, { flying: true }])('is no obstacle with %o', (settings) => {
    const world = walled(NEAR_DOOR, FAR_DOOR);
    stand(world, { ...NEAR_DOOR, ...settings });
    expect(doorsTaken(world, ranks(world, 1, START))).toEqual([5]);
  });

  test('is still one in a restored world', () => {
    const world = walled(NEAR_DOOR, FAR_DOOR);
    stand(world, NEAR_DOOR);
    const copy = own(World.restore(world.snapshot()));
    expect(doorsTaken(copy, ranks(copy, 1, START))).toEqual([15]);
  });
});

test('a unit of speed 0 is an obstacle only once the game has not moved it for a second', () => {
  const world = walled(NEAR_DOOR, FAR_DOOR);
  const cart = world.add({ ...NEAR_DOOR, radius: 0.4 });
  const [id] = ranks(world, 1, { ...START, speed: 0.5 });
  const takesFarDoor = () => world.route(id).some(({ y }) => y > 14);
  const rock = () => world.setPoses({ id: [cart], xy: [15.45 + 0.1 * (world.tick % 2), 5.5] });
  run(world, 5, rock);
  world.moveTo(id, GOAL);
  run(world, 60, rock);
  expect([world.route(id).length > 0, takesFarDoor()]).toEqual([true, false]);
  run(world, 25);
  expect(takesFarDoor()).toBe(false);
  run(world, 35);
  expect(takesFarDoor()).toBe(true);
});

test('a unit of speed 0 that holds its position is an obstacle at once', () => {
  const world = walled(NEAR_DOOR, FAR_DOOR);
  const cart = world.add({ x: 20.5, y: 1.5, radius: 0.4 });
  world.set(cart, NEAR_DOOR);
  world.holdPosition(cart);
  const [id] = ranks(world, 1, START);
  world.moveTo(id, GOAL);
  run(world, 2);
  expect(world.route(id).some(({ y }) => y > 14)).toBe(true);
});

test.each([
  ['an idle unit', () => {}],
  ["the activity 'holding'", (world, id) => world.attackMove(id, GOAL)],
])('%s is no obstacle', (what, order) => {
  const world = walled(NEAR_DOOR, FAR_DOOR);
  const [guard] = ranks(world, 1, {
    ...NEAR_DOOR,
    team: 0,
    weapon: { shape: circle({ radius: 9 }), cooldown: 1 },
  });
  world.add({ x: 20.5, y: 1.5, team: 1 });
  order(world, guard);
  run(world, 60);
  expect(world.get(guard).activity).toBe(what.includes('idle') ? 'idle' : 'holding');
  expect(doorsTaken(world, ranks(world, 1, { ...START, team: 0 }))).toEqual([5]);
});

describe('holdPosition', () => {
  test('ends a walk, shoots what is in range, and does not close in', () => {
    const world = openWorld(30, 20);
    const weapon = { shape: circle({ radius: 3, warnRadius: 9 }), damage: 1, cooldown: 0.5 };
    const [id] = ranks(world, 1, { ...START, team: 0, weapon });
    world.moveTo(id, GOAL);
    run(world, 10);
    world.holdPosition(id);
    const { x, y } = world.get(id);
    const foe = world.add({ x: x + 6, y, team: 1, health: 3 });
    expect(run(world, 60).map(({ type }) => type)).toEqual(['warn']);
    expect(world.get(id)).toMatchObject({ x, y, activity: 'idle' });
    world.set(foe, { x: x + 2 });
    run(world, 5);
    expect(world.get(id)).toMatchObject({ activity: 'holding', target: foe });
    expect(ofType(run(world, 60), 'death')).toHaveLength(1);
    expect(world.get(id)).toMatchObject({ x, y, activity: 'idle', speed: 3 });
  });

  test('is never pushed, by a heavy crowd or by a body put on top of it', () => {
    const world = openWorld(40, 20);
    const [id] = ranks(world, 1, { x: 15.5, y: 9.5 });
    world.holdPosition([id]);
    ranks(world, 1, { x: 15.6, y: 9.5 });
    const crowd = ranks(world, 50, { x: 2, y: 5, mass: 100 });
    world.moveTo(crowd, { x: 16.5, y: 9.5 });
    expect(ticksToArrive(world, crowd, 900)).toBeLessThan(900);
    expect(world.get(id)).toMatchObject({ x: 15.5, y: 9.5 });
  });

  test.each([
    ['stop', (world, id) => world.stop(id)],
    ['moveTo', (world, id) => world.moveTo(id, { x: 20.5, y: 1.5 })],
  ])('ends with %s, which opens the way', (_, order) => {
    const world = walled(NEAR_DOOR);
    const [guard] = ranks(world, 1, NEAR_DOOR);
    world.holdPosition(guard);
    const ids = ranks(world, 1, START);
    world.moveTo(ids, GOAL);
    run(world, 200);
    order(world, guard);
    expect(doorsTaken(world, ids)).toEqual([5]);
  });

  test('skips units that are gone, and bad input changes nothing', () => {
    const world = openWorld(30, 20);
    const [id, gone] = ranks(world, 2, START);
    world.moveTo(id, GOAL);
    world.remove(gone);
    const before = world.hash();
    world.holdPosition(gone);
    expectError(() => world.holdPosition([id, 99]), 'invalid-argument', /99/);
    expectError(() => world.holdPosition(), 'invalid-argument', /ids/);
    expectError(() => world.holdPosition(id, { within: 1 }), 'invalid-argument', /within/);
    expect(world.hash()).toBe(before);
  });
});
