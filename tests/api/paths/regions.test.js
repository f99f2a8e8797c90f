import assert from 'node:assert/strict';
import { BLOCKED, Grid, init, memoryUsage } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { costsFrom } from '../../reference/paths.js';
import { DIAGONALS, gridOf } from '../../support/random-grids.js';
import { forRandomGrids } from './seeded.js';

beforeAll(init);

test('isConnected stays right under edits, links and sizes', () => {
  const settings = (random) => ({ maxSide: random.pick([8, 45, 90]), links: random.pick([0, 0, 6]) });
  forRandomGrids(100, settings, (twins, random) => {
    const options = { diagonals: random.pick(DIAGONALS), size: random.pick([1, 1, 1, 2]) };
    for (let round = 0; round < 6; round++) {
      const start = twins.likelyOpenCell();
      for (let edits = random.pick([1, 40]); edits > 0; edits--) {
        twins[random() < 0.05 ? 'fillSomeRect' : 'toggleSomeCell']();
        twins.grid.isConnected(start, start, options);
      }
      const costs = costsFrom(twins.map, start, options);
      twins.map
        .cells()
        .forEach((cell, index) =>
          assert.equal(twins.grid.isConnected(start, cell, options), costs[index] < Infinity),
        );
    }
  });
});

test('cells that touch only at a corner where four tiles of labels meet are joined only under always', () => {
  for (const [a, b] of [
    [
      { x: 31, y: 31 },
      { x: 32, y: 32 },
    ],
    [
      { x: 32, y: 31 },
      { x: 31, y: 32 },
    ],
  ]) {
    const grid = new Grid(64, 64);
    grid.fillRect(0, 0, 64, 64, BLOCKED);
    for (const { x, y } of [a, b]) grid.setCost(x, y, 1);
    expect(DIAGONALS.filter((diagonals) => grid.isConnected(a, b, { diagonals }))).toEqual(['always']);
  }
});

test('a one-way link connects one way', () => {
  const grid = gridOf('.#.');
  grid.addLink({ x: 0, y: 0 }, { x: 2, y: 0 }, { oneWay: true });
  expect(grid.isConnected({ x: 0, y: 0 }, { x: 2, y: 0 })).toBe(true);
  expect(grid.isConnected({ x: 2, y: 0 }, { x: 0, y: 0 })).toBe(false);
});

test('a walled-in goal on a 2048 × 2048 map is refused without a search', () => {
  const grid = new Grid(2048, 2048);
  const [start, goal] = [
    { x: 3, y: 3 },
    { x: 1001, y: 1001 },
  ];
  expect(grid.isConnected(start, goal)).toBe(true);
  grid.fillRect(1000, 1000, 3, 3, BLOCKED);
  grid.setCost(goal.x, goal.y, 1);
  const before = memoryUsage().used;
  expect(grid.findPath(start, goal)).toMatchObject({ status: 'unreachable', reason: 'no-route' });
  // A search would have needed its 8 bytes a cell.
  expect(memoryUsage().used - before).toBeLessThan(100_000);
  const search = grid.startSearch(start, goal);
  expect(search.step().reason).toBe('no-route');
  expect(search.steps).toBe(0);
  grid.dispose();
});
