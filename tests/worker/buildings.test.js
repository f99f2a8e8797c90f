import { Grid, init, World } from 'gridstrike';
import { expect, onTestFinished, test } from 'vitest';
import { poolFor } from './support.js';

test('a pool meets buildings as walls, from before it was made until each is gone, in order', async () => {
  await init();
  const grid = new Grid(20, 5);
  const world = new World(grid);
  onTestFinished(() => [world, grid].forEach((object) => object.dispose()));
  grid.defineMover('tank', { otherwise: 2 });
  const dam = { x: 10, y: 2.5, footprint: { width: 2, height: 5 }, health: 1 };
  const first = world.add(dam);
  const saved = world.snapshot();
  const pool = await poolFor(grid);
  const cost = async () => (await pool.findPath({ x: 0, y: 0 }, { x: 19, y: 0 }, { mover: 'tank' })).cost;

  const changes = [
    [() => grid.fillRect(9, 0, 2, 5, 2), Infinity],
    [() => world.remove(first), 42],
    [() => world.load(saved), Infinity],
    [() => world.setPoses({ id: [first], xy: [10, 3.5] }), 38],
    [() => world.set(first, { y: 1.5 }), 54],
    [() => world.damage(world.add(dam), 1), Infinity],
    [() => world.step(), 54],
    [() => world.damage(first, 1) && world.advance(0.1), 38],
    [() => world.add(dam), Infinity],
    [() => world.dispose(), 38],
  ];
  const costs = changes.map(([change]) => (change(), cost()));
  expect(await Promise.all(costs)).toEqual(changes.map(([, expected]) => expected));
});

test("a pool's field goes stale when a building falls", async () => {
  await init();
  const grid = new Grid(20, 5);
  const world = new World(grid);
  onTestFinished(() => [world, grid].forEach((object) => object.dispose()));
  const house = world.add({ x: 10, y: 2, footprint: { width: 2, height: 2 }, health: 1 });
  const field = await (await poolFor(grid, 1)).flowField({ x: 0, y: 0 });
  world.damage(house, 1);
  expect([field.stale, field.distanceAt({ x: 10, y: 2 })]).toEqual([false, Infinity]);
  world.step();
  expect(field.stale).toBe(true);
});
