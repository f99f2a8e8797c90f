import assert from 'node:assert/strict';
import { BLOCKED, Grid, init, memoryUsage } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { costsFrom } from '../../reference/paths.js';
import { expectError } from '../../support/errors.js';
import { assertClose, assertRightSearches } from '../../support/path-checks.js';
import { DIAGONALS, gridOf } from '../../support/random-grids.js';
import { forRandomGrids } from './seeded.js';

beforeAll(init);

const origin = { x: 0, y: 0 };

test('interleaved searches keep to their budgets, and are right for the grid at their last step', () => {
  forRandomGrids(
    200,
    (random) => ({ links: random.pick([0, 3]) }),
    (twins) => assertRightSearches(twins, () => twins.toggleSomeCell()),
  );
});

test('each step closes the open cell of least f, whose g is then its true cost', () => {
  forRandomGrids(
    60,
    (random) => ({ maxSide: 14, links: random.pick([0, 3]) }),
    (twins, random) => {
      const options = {
        diagonals: random.pick(DIAGONALS),
        heuristic: random.pick(['euclidean', 'octile', 'none']),
      };
      const [start, goal] = [twins.likelyOpenCell(), twins.likelyOpenCell()];
      const costs = costsFrom(twins.map, start, options);
      const search = twins.grid.startSearch(start, goal, options);
      while (search.state === 'searching' && search.open().f.length > 0) {
        const least = Math.min(...search.open().f);
        search.step();
        const node = search.nodeAt(search.current);
        assert.deepEqual([node.f, node.g + node.h, node.open], [least, least, false]);
        assertClose(node.g, costs[twins.map.indexOf(search.current)]);
      }
    },
  );
});

test('shows its open and closed cells with g, h and f', () => {
  const search = gridOf('.3./...').startSearch(origin, { x: 2, y: 0 });
  expect(search.step()).toBeUndefined();
  const doubles = (...values) => Float64Array.from(values);
  expect(search.closed()).toEqual({ xy: Int32Array.of(0, 0), g: doubles(0), h: doubles(2), f: doubles(2) });
  expect(search.open()).toEqual({
    xy: Int32Array.of(1, 0, 0, 1),
    g: doubles(3, 1),
    h: doubles(1, 3),
    f: doubles(4, 4),
  });
  expect(search.nodeAt({ x: 2, y: 1 })).toBeUndefined();
  expect(search.step(Infinity).cost).toBe(4);
  expect(search).toMatchObject({ state: 'done', current: { x: 2, y: 0 }, path: { status: 'found' } });
});

test('an edit starts it again, and leaves a finished one its path', () => {
  const grid = new Grid(5, 2);
  const search = grid.startSearch(origin, { x: 4, y: 0 });
  search.step(3);
  grid.setCost(1, 0, BLOCKED);
  search.step();
  expect([search.steps, search.restarts]).toEqual([1, 1]);
  expect(search.step(100).cost).toBe(6);
  grid.setCost(1, 0, 1);
  expect([search.step().cost, search.closed().g.length]).toEqual([6, 0]);
});

test('an edit of sight alone starts again only a search that needs sight', () => {
  const grid = new Grid(6, 1);
  grid.setOpaque(4, 0, true);
  const searches = [{}, { within: Infinity, lineOfSight: true }].map((options) =>
    grid.startSearch(origin, { x: 5, y: 0 }, options),
  );
  for (const search of searches) search.step(2);
  grid.setOpaque(4, 0, false);
  expect(searches.map((search) => [search.step(100).cost, search.restarts])).toEqual([
    [5, 0],
    [0, 1],
  ]);
});

test('a finished search still shows its cells after another has taken its memory', () => {
  const grid = gridOf('..#./....');
  const first = grid.startSearch(origin, { x: 3, y: 0 });
  first.step(Infinity);
  const closed = first.closed();
  grid.startSearch({ x: 3, y: 1 }, origin).step(Infinity);
  expect(first.closed()).toEqual(closed);
});

test('a cancelled search stays stopped', () => {
  const search = new Grid(9, 9).startSearch(origin, { x: 8, y: 8 });
  search.step(2);
  search.cancel();
  expect([search.step(Infinity), search.state, search.steps, search.open().g.length]).toEqual([
    undefined,
    'cancelled',
    2,
    0,
  ]);
});

test('abandoned searches hold bounded memory, and one that lost its place goes on where it was', () => {
  const before = memoryUsage().used;
  const grid = new Grid(2048, 2048);
  const searches = Array.from({ length: 12 }, (_, y) => grid.startSearch({ x: 0, y }, { x: 30, y }));
  for (const search of searches) search.step(10);
  expect(memoryUsage().used - before).toBeLessThan(300 << 20);
  searches[0].step();
  expect([searches[0].steps, searches[0].current]).toEqual([11, { x: 10, y: 0 }]);
  grid.dispose();
  expect(memoryUsage().used - before).toBeLessThan(10_000);
  expectError(() => searches[0].step(), 'disposed');
});

test('refuses a bad budget', () => {
  const search = gridOf('..').startSearch(origin, { x: 1, y: 0 });
  for (const budget of [-1, 1.5, NaN, '2'])
    expectError(() => search.step(budget), 'invalid-argument', /budget/);
});
