import { Grid, init, memoryUsage } from 'gridstrike';
import { expect, test } from 'vitest';
import { Ballast, isOutOfMemory } from '../model/ballast.js';
import { createScene, TOWER, USES } from './uses.js';

const start = { x: 0, y: 0 };

function outcomeOf(call) {
  try {
    call();
    return 'no error';
  } catch (error) {
    return isOutOfMemory(error) ? undefined : String(error);
  }
}

test('with all 2 GB in use, each call that needs more says so and harms nothing', async () => {
  await init();
  const small = Grid.fromRows(['.#.', '...'], { blocked: ['#'] });
  const held = small.findPath(start, { x: 2, y: 0 });
  const scene = createScene(256, 5000);
  const state = () => [
    scene.world.hash(),
    scene.index.query(TOWER, start),
    scene.grid.getLinks(),
    scene.grid.prepared,
  ];
  const before = state();

  const ballast = new Ballast();
  const outcomes = {};
  for (const [name, use] of Object.entries(USES)) {
    ballast.fill(4096);
    outcomes[name] = outcomeOf(() => use(scene));
    ballast.release(3);
    expect(small.findPath(start, { x: 2, y: 0 }).cost, `after ${name}`).toBe(4);
  }
  expect(outcomes).toEqual({});
  expect(memoryUsage().reserved).toBeGreaterThan(2 ** 31 - 2 ** 20);

  ballast.release();
  expect(state()).toEqual(before);
  expect([...held.xy]).toEqual([0, 0, 0, 1, 1, 1, 2, 1, 2, 0]);
  expect(scene.grid.findPath(start, scene.goal).cost).toBe(510);
  for (const use of Object.values(USES)) use(scene);
});

test('findPaths that runs out partway leaves whole paths in out, and can be called again', async () => {
  await init();
  const grid = new Grid(512, 512);
  const to = (...xs) => xs.map((x) => ({ start, goal: { x, y: 0 } }));
  const out = grid.findPaths(to(1, 2));
  // So many goals need more of the engine's memory than the first request does.
  const requests = [...to(3), { start, goal: new Array(500_000).fill({ x: 4, y: 0 }) }];
  const lengths = () => out.map(({ cost, points }) => [cost, points.length - 1]);

  const ballast = new Ballast();
  ballast.fill(4096);
  expect(outcomeOf(() => grid.findPaths(requests, {}, out))).toBeUndefined();
  expect(lengths()).toEqual([
    [3, 3],
    [2, 2],
  ]);
  ballast.release();
  expect(grid.findPaths(requests, {}, out).map(({ cost }) => cost)).toEqual([3, 4]);
});
