import assert from 'node:assert/strict';
import { init } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { costsFrom } from '../../reference/paths.js';
import { assertClose, assertRightPath, assertRightSearches } from '../../support/path-checks.js';
import { only } from '../../support/random-maps.js';
import { forRandomMaps, MIXES } from './seeded.js';

beforeAll(init);

const toPrepare = (options) => only(options, 'mover', 'diagonals', 'diagonalCost');

/** Many goals from one start, since one reference flood answers them all. */
function checkManyGoals(twins, options) {
  const { grid, map } = twins;
  const start = twins.likelyOpenCell();
  const costs = costsFrom(map, start, options);
  const requests = twins.cells(50).map((goal) => ({ start, goal }));
  grid.findPaths(requests, options).forEach(({ cost }, at) => {
    assertClose(cost, costs[map.indexOf(requests[at].goal)]);
  });
}

describe.each(MIXES)('with %s', (_, features) => {
  test('any mix of options gives the right path, between edits and prepares', () => {
    const seen = new Set();
    forRandomMaps(70, features, {}, (twins, random) => {
      for (let left = 8; left > 0; left--) {
        const options = twins.someOptions();
        twins.edit(random.int(3));
        if (random() < 0.3) twins.grid.prepare(toPrepare(random() < 0.8 ? options : twins.someGait()));
        const [start, goal] = [twins.likelyOpenCell(), random() < 0.3 ? twins.cells(8) : twins.cell()];
        const path = twins.grid.findPath(start, goal, options);
        assertRightPath(twins.map, path, start, goal, options);
        seen.add(`${path.status} ${path.reason}`);
      }
    });
    expect(seen.size).toBe(6);
  });

  test('each search finds the cheapest costs on maps of several tiles, under edits', () => {
    const settings = (random) => ({
      maxSide: random.pick([12, 45, 70]),
      palette: random.pick(['uniform', 'uniform', 'patches', 'extreme']),
    });
    forRandomMaps(14, features, settings, (twins, random) => {
      const gait = { ...twins.someGait(), ...(random() < 0.2 && { turnCost: random.pick([0.01, 0.7]) }) };
      for (let round = 0; round < 2; round++) {
        checkManyGoals(twins, { ...gait, algorithm: random.pick(['auto', 'auto', 'astar']) });
        twins.grid.prepare(toPrepare(gait));
        checkManyGoals(twins, gait);
        twins.edit(random.pick([1, 10]));
      }
    });
  });

  test('interleaved searches keep to their budgets, and are right for the grid at their last step', () => {
    forRandomMaps(30, features, {}, (twins) => assertRightSearches(twins, () => twins.edit(2)));
  });

  test('a search closes each cell at its true cost, so its estimate never overshoots', () => {
    forRandomMaps(40, features, {}, (twins) => {
      const [start, gait] = [twins.likelyOpenCell(), twins.someGait()];
      const costs = costsFrom(twins.map, start, gait);
      const search = twins.grid.startSearch(start, twins.likelyOpenCell(), gait);
      search.step(Infinity);
      const { xy, g } = search.closed();
      g.forEach((cost, at) =>
        assertClose(cost, costs[twins.map.indexOf({ x: xy[2 * at], y: xy[2 * at + 1] })]),
      );
    });
  });

  test('isConnected stays right under edits', () => {
    const answers = new Set();
    forRandomMaps(
      14,
      features,
      (random) => ({ maxSide: random.pick([8, 40, 70]) }),
      (twins, random) => {
        const { grid, map } = twins;
        const gaits = [twins.someGait(), twins.someGait()];
        for (let round = 0; round < 4; round++) {
          const [start, gait] = [twins.likelyOpenCell(), random.pick(gaits)];
          for (let edits = random.pick([1, 1, 12]); edits > 0; edits--) {
            twins.edit();
            grid.isConnected(start, twins.cell(), gait);
          }
          const expected = Array.from(costsFrom(map, start, gait), (cost) => cost < Infinity);
          assert.deepEqual(
            map.cells().map((cell) => grid.isConnected(start, cell, gait)),
            expected,
          );
          for (const answer of expected) answers.add(answer);
        }
      },
    );
    expect(answers.size).toBe(2);
  });
});
