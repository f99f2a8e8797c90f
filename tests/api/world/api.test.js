import { ACTIVITIES, circle, EVENT_TYPES, Grid, memoryUsage, sector, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { openWorld, own, run, told } from './support.js';

const SHAPE = circle({ radius: 5, warnRadius: 8 });

test('a unit has defaults, and what get gives can be added again', () => {
  const world = openWorld(10, 10);
  expect(world.get(world.add({ x: 1, y: 2 }))).toEqual({
    ...{ id: 1, x: 1, y: 2, radius: 0, forward: { x: 1, y: 0 }, speed: 0, health: Infinity, flying: false },
    ...{ activity: 'idle', wayLeft: Infinity, velocity: { x: 0, y: 0 } },
  });
  const weapon = {
    ...{
      shape: sector({ radius: 3, degrees: 360, minRadius: 1 }),
      damage: 0.1,
      cooldown: 0.3,
      priority: 'first',
    },
    ...{
      lineOfSight: true,
      targets: 'flying',
      teams: 2 ** 31,
      area: true,
      releaseMargin: 0.5,
      maxTracked: 7,
      turnRate: 90,
      sweep: -45,
    },
  };
  const unit = {
    x: 3,
    y: 4,
    radius: 0.5,
    team: 31,
    forward: { x: 2, y: 3 },
    speed: 6,
    health: 1e12,
    flying: true,
    weapon,
  };
  expect(world.get(world.add(world.get(world.add(unit))))).toMatchObject(unit);
  world.set(3, { team: null, weapon: null, y: 5 });
  expect(world.get(3)).toMatchObject({ ...unit, y: 5, team: undefined, weapon: undefined });
});

test('a stale id never names a new unit', () => {
  const world = openWorld(10, 10);
  const stale = world.add({ x: 1, y: 1 });
  world.remove(stale);
  const fresh = Array.from(
    { length: 100 },
    () => (world.step(), world.add({ x: 2, y: 2, health: 1, speed: 1 })),
  );
  expect(fresh).not.toContain(stale);
  const before = world.hash();
  world.moveTo([stale], { x: 5, y: 5 });
  expect([
    world.get(stale),
    world.set(stale, { x: 3 }),
    world.damage(stale, 1),
    world.remove(stale),
    world.route(stale),
  ]).toEqual([undefined, false, false, false, []]);
  expect(world.hash()).toBe(before);
});

test('query gives ids, as the units are now', () => {
  const world = openWorld(30, 10);
  const ids = [1, 2, 3, 8, 20].map((x, i) => world.add({ x, y: 1, team: i % 2 }));
  world.remove(ids[0]);
  const hits = world.query(SHAPE, { x: 1, y: 1 });
  expect([[...hits.attack].sort(), [...hits.warn]]).toEqual([[2, 3], [4]]);
  world.set(5, { x: 4 });
  expect(world.query(SHAPE, { x: 1, y: 1, team: 1, exclude: 3 }, hits)).toBe(hits);
  expect([[...hits.attack], [...hits.warn]]).toEqual([[5], []]);
});

test('a game can move its own units in bulk', () => {
  const world = openWorld(30, 10);
  const id = [
    world.add({ x: 1, y: 1, weapon: { shape: sector({ radius: 5, degrees: 90 }) } }),
    world.add({ x: 20, y: 1 }),
  ];
  world.setPoses({ id: id.toReversed(), xy: [10, 5, 10, 1] });
  expect(world.step()).toEqual([]);
  world.setPoses({ id: Uint32Array.from(id), forward: [0, 1e-200, NaN, NaN], count: 1 });
  expect(told(world.step())).toEqual(['enter 1 2']);
  const units = world.units();
  units.xy[3] = 9;
  world.setPoses(units);
  expect(told(world.step())).toEqual(['exit 1 2']);
  world.setPoses({ id: [2], xy: [30 - 1e-12, 0] });
  expect(world.get(2).x).toBeLessThan(30);
});

describe('for the game loop', () => {
  function skirmish(options) {
    const world = openWorld(40, 10, { tickRate: 10, ...options });
    world.add({
      x: 9,
      y: 1,
      team: 3,
      forward: { x: 0, y: 2 },
      weapon: { shape: SHAPE, damage: 1, cooldown: 0.2 },
    });
    world.moveTo(world.add({ x: 1, y: 1, radius: 0.25, speed: 10, health: 50, flying: true }), {
      x: 39,
      y: 1,
    });
    return world;
  }

  test('units gives columns', () => {
    const world = skirmish();
    run(world, 3);
    const columns = Object.entries(world.units()).map(([name, column]) => [
      name,
      column.length ? [...column] : column,
    ]);
    expect(Object.fromEntries(columns)).toEqual({
      ...{ count: 2, id: [1, 2], target: [2, 0], xy: [9, 1, 4, 1], forward: [0, 1, 1, 0], radius: [0, 0.25] },
      ...{
        velocity: [0, 0, 10, 0],
        health: [Infinity, 49],
        team: [3, -1],
        activity: [0, ACTIVITIES.indexOf('moving')],
        flying: [0, 1],
        maxHealth: [Infinity, 50],
        tag: [0, 0],
        footprint: [0, 0, 0, 0],
      },
    });
  });

  test('step, stepBulk and advance tell the same events', () => {
    const [objects, bulk, frames] = [skirmish(), skirmish(), skirmish()];
    const [expected, fromBulk, fromFrames] = [[], [], []];
    for (let tick = 0, list, events, frame; tick < 45; tick++) {
      expected.push(...told((list = objects.step(list))));
      events = bulk.stepBulk(events);
      for (let i = 0; i < events.count; i++)
        fromBulk.push(`${EVENT_TYPES[events.type[i]]} ${events.unit[i]} ${events.target[i] || ''}`.trim());
      if (tick % 3 === 0) fromFrames.push(...told([...(frame = frames.advance(0.3, frame)).events]));
    }
    expect(expected.length).toBeGreaterThan(8);
    expect([fromBulk, fromFrames, frames.hash()]).toEqual([expected, expected, objects.hash()]);
  });

  test('advance runs whole ticks, up to a bound, and interpolates', () => {
    const world = skirmish({ maxTicksPerAdvance: 4 });
    const frame = world.advance(0.125);
    const { xy } = frame.units;
    expect([frame.ticks, frame.alpha, xy[2]]).toEqual([1, 0.25, 1.25]);
    expect(world.advance(0.05, frame)).toBe(frame);
    expect([frame.ticks, frame.units.xy === xy, xy[2]]).toEqual([0, true, 1.75]);
    expect([world.advance(1e9).ticks, world.advance(0).ticks, world.tick]).toEqual([4, 0, 5]);
  });

  test('rules in onTick give one outcome at any frame rate', () => {
    const outcomes = [1, 2, 6].map((ticksEach) => {
      const world = skirmish({ maxTicksPerAdvance: 6 });
      const [heard, framed] = [[], []];
      const slow = (events) => {
        heard.push(...told([...events]));
        for (const { type, target } of events) if (type === 'attack') world.set(target, { speed: 4 });
      };
      while (world.tick < 24)
        framed.push(...told([...world.advance(ticksEach / 10, undefined, slow).events]));
      expect(framed).toEqual(heard);
      expect(world.get(2).speed).toBe(4);
      return [world.hash(), heard];
    });
    expect(outcomes.slice(1)).toEqual([outcomes[0], outcomes[0]]);
  });

  test('onTick may add units, throw, or dispose of the world', () => {
    const world = skirmish();
    const frame = world.advance(0);
    world.advance(0.2, frame, () => Array.from({ length: 500 }, () => world.add({ x: 30, y: 9 })));
    expect([frame.units.count, frame.units.id[1001]]).toEqual([1002, 1002]);
    expect(() => world.advance(0.2, frame, () => JSON.parse(''))).toThrow(SyntaxError);
    expect(world.tick).toBe(3);
    world.advance(0.2, frame, () => world.dispose());
    expect([frame.ticks, frame.units.count]).toEqual([1, 0]);
  });

  test('results outlive later calls, and out grows', () => {
    const world = skirmish();
    const [events, kept, out] = [world.step(), world.units(), world.units()];
    for (let i = 0; i < 60_000; i++) world.add({ x: 30, y: 9 });
    run(world, 3);
    expect([world.units(out).count, out.id[60_001]]).toEqual([60_002, 60_002]);
    expect([told(events), kept.count, kept.xy[2]]).toEqual([['warn 1 2'], 2, 2]);
  });
});

test.each([
  [() => new World({}), 'invalid-argument', /grid is an object/],
  [(world) => new World(world.grid, { tickRate: 0 }), 'invalid-argument', /tickRate is 0/],
  [(world) => new World(world.grid, { tickrate: 9 }), 'invalid-argument', /no setting "tickrate"/],
  [(world) => world.add({ x: 1 }), 'invalid-argument', /unit\.y is undefined/],
  [(world) => world.add({ x: 10, y: 1 }), 'out-of-bounds', /unit\.x is 10/],
  [(world) => world.add({ x: 1, y: 1, team: 32 }), 'invalid-argument', /unit\.team is 32/],
  [(world) => world.add({ x: 1, y: 1, radius: 2e7 }), 'limit', /unit\.radius/],
  [(world) => world.add({ x: 1, y: 1, weapon: SHAPE }), 'invalid-argument', /weapon has no setting "kind"/],
  [
    (world) => world.add({ x: 1, y: 1, weapon: { shape: SHAPE, priority: 'x' } }),
    'invalid-argument',
    /priority/,
  ],
  [
    (world) => world.add({ x: 1, y: 1, weapon: { shape: SHAPE, cooldown: 1e-9 } }),
    'invalid-argument',
    /cooldown/,
  ],
  [(world) => world.set(1, { x: 5, forward: { x: 0, y: 0 } }), 'invalid-argument', /zero vector/],
  [(world) => world.set(1, { x: 5, health: NaN }), 'invalid-argument', /changes\.health is NaN/],
  [(world) => world.get('1'), 'invalid-argument', /id is "1"/],
  [(world) => world.remove(7), 'invalid-argument', /id is 7/],
  [(world) => world.damage(1, -1), 'invalid-argument', /amount is -1/],
  [(world) => world.moveTo([1, 7], { x: 5, y: 5 }), 'invalid-argument', /is 7/],
  [(world) => world.moveTo(1, { x: 5, y: -1 }), 'out-of-bounds', /goal\.y is -1/],
  [(world) => world.moveTo(1), 'invalid-argument', /goal is undefined/],
  [(world) => world.chase(1, 1), 'invalid-argument', /another unit/],
  [(world) => world.follow(1, []), 'invalid-argument', /at least one point/],
  [
    (world) =>
      world.follow(1, [
        { x: 1, y: 1 },
        { x: NaN, y: 1 },
      ]),
    'invalid-argument',
    /waypoints\[1\]\.x/,
  ],
  [(world) => world.setPoses({ id: [1, 1], xy: [2, 2, 3, 11] }), 'out-of-bounds', /poses\.xy\[3\] is 11/],
  [(world) => world.setPoses({ id: [1], xy: [2, 2], forward: [0, 0] }), 'invalid-argument', /zero vector/],
  [(world) => world.setPoses({ id: [1, 2], xy: [2, 2, 3, 3] }), 'invalid-argument', /poses\.id\[1\] is 2/],
  [(world) => world.setPoses({ id: [1], xy: [2] }), 'invalid-argument', /an array of 2/],
  [(world) => world.advance(-1), 'invalid-argument', /seconds is -1/],
  [(world) => world.advance(1, undefined, {}), 'invalid-argument', /onTick is an object/],
  [(world) => world.step({}), 'invalid-argument', /out is an object/],
  [(world) => world.step(Object.freeze([])), 'invalid-argument', /not frozen/],
  [(world) => world.step([Object.freeze({})]), 'invalid-argument', /not frozen/],
  [(world) => world.advance(1, Object.freeze({})), 'invalid-argument', /not frozen/],
  [(world) => world.stepBulk(Object.freeze(world.advance(0).events)), 'invalid-argument', /not frozen/],
  [(world) => world.units(Object.freeze(world.units())), 'invalid-argument', /not frozen/],
  [(world) => world.stepBulk([]), 'invalid-argument', /out is an array/],
])('misuse %# is refused, and changes nothing', (call, code, message) => {
  const world = openWorld(10, 10);
  world.add({ x: 1, y: 1, speed: 1 });
  const before = world.hash();
  expectError(() => call(world), code, message);
  expect(world.hash()).toBe(before);
});

test('a world keeps its grid alive, and disposal in any order frees everything', () => {
  openWorld(2, 2).add({ x: 1, y: 1 });
  const before = memoryUsage().used;
  const grid = new Grid(20, 20);
  const world = new World(grid);
  expect(world.grid).toBe(grid);
  grid.dispose();
  world.moveTo(world.add({ x: 1, y: 1, speed: 600 }), { x: 18, y: 1 });
  world.grid.setCost(5, 5, 2);
  expect(told(world.step())).toEqual(['arrive 1']);
  expectError(() => new World(grid), 'disposed');
  const copy = World.restore(world.snapshot());
  expect(copy.grid.getCost(5, 5)).toBe(2);
  for (const each of [world, world, copy]) each.dispose();
  expect(memoryUsage().used).toBeLessThanOrEqual(before);
  for (const call of [() => world.step(), () => world.grid, () => world.get(1)])
    expectError(call, 'disposed');
});

test('memory is flat while units come and go, with or without ticks', () => {
  const world = openWorld(20, 20);
  world.add({ x: 10, y: 10, team: 0, weapon: { shape: SHAPE, damage: 1, cooldown: 0 } });
  const churn = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      world.moveTo(world.add({ x: 1, y: 1 + (round % 17), radius: 0.3, team: 1, speed: 9, health: 1 }), {
        x: 10,
        y: 11,
      });
      world.step();
    }
    for (let round = 0; round < rounds; round++) world.remove(world.add({ x: 1, y: 1 }));
    return memoryUsage().used;
  };
  // The first round leaves room that the second is the first to use.
  churn(2000);
  const settled = churn(2000);
  expect(churn(10_000)).toBeLessThan(settled * 1.05);
});

test('a world holds up to 1,000,000 units', () => {
  const world = own(new World(own(new Grid(4, 4))));
  const unit = { x: 1, y: 1 };
  for (let i = 0; i < 1_000_000; i++) world.add(unit);
  expectError(() => world.add(unit), 'limit', /1000000 units/);
  world.remove(1);
  expect([world.add(unit), world.step()]).toEqual([1_000_001, []]);
});
