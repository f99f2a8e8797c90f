// Who gives way to whom, and the settings `mass` and `acceleration`.
import { BLOCKED, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { assertClearOfWalls, distance, openWorld, own, run, ticksToArrive } from './support.js';

describe('in a lane for one', () => {
  test('a walker squeezes past an idle unit', () => {
    const world = openWorld(50, 1);
    const id = world.add({ x: 2.5, y: 0.5, radius: 0.4, speed: 4 });
    const idle = world.add({ x: 20.5, y: 0.5, radius: 0.4, speed: 4 });
    world.moveTo(id, { x: 47.5, y: 0.5 });
    let moved = 0;
    const ticks = ticksToArrive(world, id, 600, () => {
      assertClearOfWalls(world);
      moved = Math.max(moved, Math.abs(world.get(idle).x - 20.5));
    });
    expect(ticks).toBeLessThan(600);
    expect(moved).toBeLessThan(5);
    expect(world.get(id).x).toBeCloseTo(47.5);
  });

  test('a slow unit keeps its own speed with ten fast ones behind it', () => {
    const world = openWorld(60, 1);
    const slow = world.add({ x: 12.5, y: 0.5, radius: 0.4, speed: 0.5 });
    const fast = Array.from({ length: 10 }, (_, i) =>
      world.add({ x: 1.5 + i, y: 0.5, radius: 0.4, speed: 3 }),
    );
    world.moveTo([slow, ...fast], { x: 58.5, y: 0.5 });
    for (let second = 0; second < 30; second += 5) {
      const before = world.get(slow).x;
      run(world, 150);
      const pace = (world.get(slow).x - before) / 5;
      expect(pace, `from ${second} s`).toBeLessThan(0.55);
      expect(pace, `from ${second} s`).toBeGreaterThan(0.4);
    }
  });
});

describe('mass', () => {
  /** How far each of two idle units moves when they start out overlapping. */
  function parting(...bodies) {
    const world = openWorld(20, 20);
    const starts = bodies.map((body, i) => ({ x: 10 + 0.4 * i, y: 10, radius: 0.4, speed: 3, ...body }));
    const ids = starts.map((unit) => world.add(unit));
    run(world, 90);
    expect(distance(...ids.map((id) => world.get(id)))).toBeGreaterThan(
      0.8 * (starts[0].radius + starts[1].radius),
    );
    return ids.map((id, i) => distance(world.get(id), starts[i]));
  }

  test('equal bodies give way equally', () => {
    const [a, b] = parting({}, {});
    expect(a).toBeCloseTo(b, 2);
  });

  test.each([
    ['the lighter', { mass: 10 }, { mass: 1 }],
    ['by default the smaller', { radius: 1.2 }, {}],
    ['a large body that is light', { mass: 10 }, { radius: 1.2, mass: 1 }],
  ])('%s gives way', (_, firm, yielding) => {
    for (const [stays, goes] of [parting(firm, yielding), parting(yielding, firm).reverse()])
      expect(goes).toBeGreaterThan(3 * stays);
  });

  test('of two walkers that meet, the lighter steps aside', () => {
    const world = openWorld(30, 20);
    const ids = [20, 1].map((mass, i) => world.add({ x: 5 + 20 * i, y: 10, radius: 0.4, speed: 3, mass }));
    ids.forEach((id, i) => world.moveTo(id, { x: 25 - 20 * i, y: 10 }));
    let asides = [0, 0];
    const note = () => (asides = ids.map((id, i) => Math.max(asides[i], Math.abs(world.get(id).y - 10))));
    expect(ticksToArrive(world, ids, 300, note)).toBeLessThan(300);
    expect(asides[1]).toBeGreaterThan(2 * asides[0]);
  });

  test('no mass moves a unit of speed 0', () => {
    const world = openWorld(20, 20);
    const post = world.add({ x: 10, y: 10, radius: 0.4, mass: 0.01 });
    world.add({ x: 10.3, y: 10, radius: 0.4, speed: 3, mass: 1000 });
    run(world, 60);
    expect(world.get(post)).toMatchObject({ x: 10, y: 10 });
  });
});

describe('acceleration', () => {
  /** The speed in each tick of a walk of 20 cells at up to 4 a second. */
  function speeds(settings, tickRate) {
    const world = openWorld(30, 10, { tickRate });
    const id = world.add({ x: 2, y: 5, radius: 0.4, speed: 4, ...settings });
    world.moveTo(id, { x: 22, y: 5 });
    const trail = [2];
    expect(ticksToArrive(world, id, 10 * tickRate, () => trail.push(world.get(id).x))).toBeLessThan(Infinity);
    run(world, tickRate);
    return { end: world.get(id), each: trail.slice(1).map((x, tick) => (x - trail[tick]) * tickRate) };
  }

  test('none is needed by default, and the walk ends exactly on its goal', () => {
    const { end, each } = speeds({}, 30);
    for (const speed of each.slice(0, 149)) expect(speed).toBeCloseTo(4, 3);
    expect(end).toMatchObject({ x: 22, y: 5 });
  });

  test.each([10, 30, 120])('is in cells a second², at %d ticks a second', (tickRate) => {
    const { end, each } = speeds({ acceleration: 2 }, tickRate);
    expect(Math.abs(each[tickRate - 1] - 2)).toBeLessThan(0.25);
    expect(each[3 * tickRate]).toBeCloseTo(4, 2);
    const gains = each.map((speed, tick) => (speed - (each[tick - 1] ?? 0)) * tickRate);
    expect(Math.max(...gains)).toBeLessThan(2.1);
    expect(distance(end, { x: 22, y: 5 })).toBeLessThan(0.05);
  });

  test('a unit that is sent back does not turn on the spot', () => {
    const world = openWorld(60, 10);
    const id = world.add({ x: 2, y: 5, radius: 0.4, speed: 4, acceleration: 4 });
    world.moveTo(id, { x: 58, y: 5 });
    run(world, 90);
    world.moveTo(id, { x: 2, y: 5 });
    run(world, 15);
    expect(world.get(id).velocity.x).toBeCloseTo(2, 0);
    expect(ticksToArrive(world, id, 300)).toBeLessThan(300);
  });

  test('a sluggish unit rounds corners clear of walls, and does not circle its goal', () => {
    const world = openWorld(30, 20);
    for (const x of [8, 14, 20]) world.grid.fillRect(x, x === 14 ? 5 : 0, 1, 15, BLOCKED);
    const id = world.add({ x: 2, y: 2, radius: 0.4, speed: 8, acceleration: 3 });
    world.moveTo(id, { x: 25, y: 3 });
    expect(ticksToArrive(world, id, 1200, () => assertClearOfWalls(world))).toBeLessThan(1200);
  });
});

describe.each(['mass', 'acceleration'])('the setting %s', (name) => {
  test('is omitted until it is given, kept, and cleared by null', () => {
    const world = openWorld(10, 10);
    const id = world.add({ x: 1, y: 1, radius: 0.4 });
    expect(world.get(id)).not.toHaveProperty(name);
    world.set(id, { [name]: 2.5 });
    world.set(id, { radius: 0.8, [name]: undefined });
    expect(world.get(id)[name]).toBe(2.5);
    expect(own(World.restore(world.snapshot())).get(id)[name]).toBe(2.5);
    world.set(id, { [name]: null });
    expect(world.get(id)).not.toHaveProperty(name);
    expect(world.get(world.add({ x: 1, y: 1, [name]: null }))).not.toHaveProperty(name);
  });

  test('counts in the hash, and leaves no trace once cleared', () => {
    const world = openWorld(10, 10);
    const id = world.add({ x: 1, y: 1, radius: 0.4 });
    const plain = world.hash();
    world.set(id, { [name]: 7 });
    expect(world.hash()).not.toBe(plain);
    world.set(id, { [name]: null });
    expect(world.hash()).toBe(plain);
  });

  test.each([0, -1, NaN, '2', true, {}])('refuses %o, and nothing changes', (value) => {
    const world = openWorld(10, 10);
    const id = world.add({ x: 1, y: 1, [name]: 3 });
    const before = world.hash();
    expectError(() => world.add({ x: 1, y: 1, [name]: value }), 'invalid-argument', new RegExp(name));
    expectError(() => world.set(id, { x: 5, [name]: value }), 'invalid-argument', new RegExp(name));
    expect(world.hash()).toBe(before);
  });
});
