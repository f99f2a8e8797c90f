import { BLOCKED, Grid, init, World } from 'gridstrike';
import { createPool } from 'gridstrike/worker';
import { expect, onTestFinished, test } from 'vitest';

test("a pool follows a world's load, in order", async () => {
  await init();
  const grid = new Grid(20, 10);
  const world = new World(grid);
  const pool = await createPool(grid, { workers: 2 });
  onTestFinished(() => [pool, world, grid].forEach((object) => object.dispose()));
  const cost = async () => (await pool.findPath({ x: 0, y: 0 }, { x: 19, y: 0 })).cost;

  const open = world.snapshot();
  grid.fillRect(10, 0, 1, 10, BLOCKED);
  grid.addLink({ x: 9, y: 0 }, { x: 11, y: 0 }, { cost: 50 });
  const linked = world.snapshot();
  grid.addLink({ x: 0, y: 0 }, { x: 19, y: 0 }, { cost: 3 });
  const costs = [cost()];
  for (const bytes of [open, linked, open]) {
    world.load(bytes);
    costs.push(cost());
  }
  expect(await Promise.all(costs)).toEqual([3, 19, 67, 19]);
});
