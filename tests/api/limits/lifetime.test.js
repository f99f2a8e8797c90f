import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Grid, init, memoryUsage, World } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { createScene, USES } from './uses.js';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');
const OWNERS = ['grid', 'index', 'world'];

/** Finalizers run in a later task than the collection, and one may make more garbage. */
async function collect() {
  for (let round = 0; round < 5; round++) {
    gc();
    await pause(5);
  }
}

function usedScene(uses = Object.values(USES)) {
  const scene = createScene(6, 3);
  for (const use of uses) use(scene);
  return scene;
}

function playRounds(count) {
  for (let round = 0; round < count; round++) {
    // Each call has its turn in every fifth round.
    const scene = usedScene(Object.values(USES).filter((_, at) => at % 5 === round % 5));
    for (let at = 0; at < 3; at++) scene[OWNERS[(round + at) % 3]].dispose();
  }
}

beforeAll(async () => {
  await init();
  const scene = usedScene();
  for (const owner of OWNERS) scene[owner].dispose();
  playRounds(100);
});

test('ten thousand rounds of create, use and dispose leave memory flat', async () => {
  await collect();
  const [before, { heapUsed }] = [memoryUsage(), process.memoryUsage()];
  playRounds(10_000);
  expect(memoryUsage()).toEqual(before);
  await collect();
  expect(process.memoryUsage().heapUsed - heapUsed).toBeLessThan(3 << 20);
});

test('objects that nobody disposed of are freed once collected, though their results live on', async () => {
  const before = memoryUsage().used;
  const cell = { x: 0, y: 0 };
  const results = (({ grid, world }) => [
    grid.findPath(cell, cell),
    grid.flowField(cell),
    world.units(),
    grid.movementRange(cell, 2),
  ])(usedScene());
  expect(memoryUsage().used).toBeGreaterThan(before);
  await collect();
  expect(memoryUsage().used).toBe(before);
  expect([results[0].cost, results[1].distanceAt({ x: 1, y: 0 }), results[2].count]).toEqual([0, 1, 3]);
  expect([...results[3].pathTo({ x: 1, y: 0 }).xy]).toEqual([0, 0, 1, 0]);
});

test('a world and a search keep their grid from being collected', async () => {
  const world = new World(new Grid(4, 1));
  const search = new Grid(4, 1).startSearch({ x: 0, y: 0 }, { x: 3, y: 0 });
  await collect();
  expect([world.grid.getCost(3, 0), search.step(Infinity).cost]).toEqual([1, 3]);
});
