// What a game reads in order to draw motion: velocities, and facings between ticks.
import { World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { openWorld, own, ranks, run, ticksToArrive } from './support.js';

describe('velocity', () => {
  test.each([10, 30, 144])('is in cells a second, at %d ticks a second, and 0 at rest', (tickRate) => {
    const world = openWorld(20, 20, { tickRate });
    const id = world.add({ x: 2, y: 2, radius: 0.4, speed: 5 });
    world.moveTo(id, { x: 8, y: 10 });
    expect(world.get(id).velocity).toEqual({ x: 0, y: 0 });
    run(world, 2);
    expect(world.get(id).velocity).toEqual({ x: expect.closeTo(3, 2), y: expect.closeTo(4, 2) });
    ticksToArrive(world, id, 3 * tickRate);
    world.step();
    expect(world.get(id).velocity).toEqual({ x: 0, y: 0 });
  });

  test('is what each unit moved in the last tick, pushes and mud included, in get and in units', () => {
    const world = openWorld(30, 20);
    world.grid.fillRect(8, 0, 2, 20, 3);
    const walkers = ranks(world, 20, { x: 2, y: 8 });
    ranks(world, 10, { x: 12, y: 9 });
    world.remove(walkers[3]);
    world.moveTo(walkers, { x: 25, y: 10 });
    let [error, units] = [0, undefined];
    for (let tick = 0; tick < 240; tick++) {
      const before = world.units().xy;
      world.step();
      const { count, id, xy, velocity } = (units = world.units(units));
      for (let k = 0; k < 2 * count; k++)
        error = Math.max(error, Math.abs(velocity[k] - 30 * (xy[k] - before[k])));
      const i = tick % count;
      expect(world.get(id[i]).velocity).toEqual({
        x: expect.closeTo(velocity[2 * i], 5),
        y: expect.closeTo(velocity[2 * i + 1], 5),
      });
    }
    expect(error).toBeLessThan(1e-3);
    expect(units.velocity).toBeInstanceOf(Float32Array);
  });

  test('is in a frame and in a snapshot', () => {
    const world = openWorld(20, 20);
    const id = world.add({ x: 2, y: 2, speed: 3 });
    world.moveTo(id, { x: 18, y: 2 });
    expect(world.advance(3.5 / 30).units.velocity[0]).toBeCloseTo(3, 3);
    expect(own(World.restore(world.snapshot())).get(id).velocity).toEqual(world.get(id).velocity);
  });

  test('add and set accept what get returns, and ignore the velocity', () => {
    const world = openWorld(20, 20);
    const id = world.add({ x: 2, y: 2, radius: 0.4, speed: 3, mass: 2, acceleration: 50 });
    world.moveTo(id, { x: 18, y: 2 });
    run(world, 10);
    const unit = world.get(id);
    expect(unit.velocity.x).toBeCloseTo(3, 3);
    const [added, changed] = [world.add({ ...unit, y: 8 }), world.add({ x: 1, y: 1 })];
    world.set(changed, { ...unit, y: 14 });
    world.step();
    for (const copy of [added, changed])
      expect(world.get(copy)).toMatchObject({
        x: unit.x,
        mass: 2,
        acceleration: 50,
        velocity: { x: 0, y: 0 },
      });
  });

  test('setPoses accepts what units returns', () => {
    const world = openWorld(20, 20);
    const id = world.add({ x: 2, y: 2 });
    const units = world.units();
    units.xy[0] = 7;
    units.velocity[0] = 30;
    world.setPoses(units);
    run(world, 2);
    expect(world.get(id)).toMatchObject({ x: 7, y: 2, velocity: { x: 0, y: 0 } });
  });
});

describe('advance', () => {
  const degreesOf = ({ forward }) => (Math.atan2(forward[1], forward[0]) * 180) / Math.PI;

  test('turns a facing smoothly through the last tick, at length 1', () => {
    const world = openWorld(20, 20, { tickRate: 10 });
    world.add({ x: 10, y: 10, weapon: { shape: { kind: 'sector', radius: 3, degrees: 30 }, sweep: 200 } });
    world.advance(0.1);
    for (let quarter = 1; quarter <= 24; quarter++) {
      const { units } = world.advance(0.025);
      expect(Math.abs(degreesOf(units) - 5 * quarter), `quarter ${quarter}`).toBeLessThan(0.5);
      expect(Math.hypot(units.forward[0], units.forward[1])).toBeCloseTo(1, 5);
    }
    expect(degreesOf(world.units())).toBeCloseTo(140, 1);
  });

  test('gives a facing of length 1 halfway through an about-turn', () => {
    const world = openWorld(20, 20);
    world.moveTo(world.add({ x: 10, y: 10, speed: 3 }), { x: 1, y: 10 });
    const { forward } = world.advance(1.5 / 30).units;
    expect(Math.hypot(forward[0], forward[1])).toBeCloseTo(1, 5);
  });

  test('shows a new unit with the facing that it was given', () => {
    const world = openWorld(20, 20);
    world.advance(1.25 / 30);
    world.add({ x: 10, y: 10, forward: { x: 0, y: 1 } });
    expect(degreesOf(world.advance(0.25 / 30).units)).toBeCloseTo(90, 3);
  });
});
