import assert from 'node:assert/strict';
import { init } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { costsFrom } from '../../reference/paths.js';
import { assertClose, assertRightPath, assertWalkable } from '../../support/path-checks.js';
import { DIAGONALS } from '../../support/random-grids.js';
import { forRandomGrids } from './seeded.js';

beforeAll(init);

const withLinks = (random) => ({ links: random.pick([0, 0, 1, 3, 20]) });

/** Many goals from one start, since one reference flood answers them all. */
function checkManyGoals(twins, options) {
  const { grid, map } = twins;
  const start = twins.likelyOpenCell();
  const costs = costsFrom(map, start, options);
  for (let left = 60; left > 0; left--) {
    const goal = twins.cell();
    assertClose(grid.findPath(start, goal, options).cost, costs[map.indexOf(goal)]);
  }
  const goal = twins.likelyOpenCell();
  assertRightPath(map, grid.findPath(start, goal, options), start, goal, options);
}

describe.each(['never', 'no-corners'])('on uniform grids with diagonals %s', (diagonals) => {
  const uniform = (random) => ({ palette: 'uniform', maxSide: random.pick([12, 40, 40, 140]) });

  test('jump search finds a cheapest path, under edits too', () => {
    forRandomGrids(100, uniform, (twins) => {
      checkManyGoals(twins, { diagonals });
      twins.fillSomeRect();
      twins.toggleSomeCell();
      checkManyGoals(twins, { diagonals });
    });
  });

  test('the prepared graph finds a cheapest path', () => {
    forRandomGrids(150, uniform, (twins) => {
      twins.grid.prepare({ diagonals });
      checkManyGoals(twins, { diagonals });
    });
  });
});

test.each(DIAGONALS)(
  'A* finds a cheapest path with diagonals %s, with and without landmarks',
  (diagonals) => {
    forRandomGrids(80, withLinks, (twins) => {
      checkManyGoals(twins, { diagonals, algorithm: 'astar' });
      twins.grid.prepare({ diagonals });
      checkManyGoals(twins, { diagonals });
    });
  },
);

test.each(DIAGONALS)(
  'prepared A* leaps over even ground and stays cheapest, with diagonals %s',
  (diagonals) => {
    const patches = (random) => ({ palette: 'patches', maxSide: 50, links: random.pick([0, 0, 3]) });
    forRandomGrids(40, patches, (twins, random) => {
      for (let left = random.int(30); left > 0; left--) {
        const { x, y } = twins.cell();
        const [width, height] = [twins.map.width - x, twins.map.height - y].map(
          (room) => 1 + random.int(room),
        );
        twins.fillRect(x, y, width, height, twins.randomCost());
      }
      twins.grid.prepare({ diagonals });
      checkManyGoals(twins, { diagonals });
    });
  },
);

test('any mix of options gives the right answer, between edits and prepares', () => {
  const seen = new Set();
  forRandomGrids(500, withLinks, (twins, random) => {
    for (let left = 8; left > 0; left--) {
      const options = twins.someOptions();
      twins[random.pick(['toggleSomeCell', 'fillSomeRect', 'setSomeOpaque', 'removeSomeLink'])]();
      if (random() < 0.3) twins.grid.prepare({ diagonals: random() < 0.8 ? options.diagonals : 'never' });
      const start = twins.likelyOpenCell();
      const goal = random() < 0.3 ? twins.cells(20) : twins.cell();
      const path = twins.grid.findPath(start, goal, options);
      assertRightPath(twins.map, path, start, goal, options);
      seen.add(`${path.status} ${path.reason}`);
    }
  });
  expect(seen.size).toBe(6);
});

test('an any-angle path is never dearer than the grid path', () => {
  forRandomGrids(200, withLinks, (twins, random) => {
    const [start, goal, diagonals] = [twins.likelyOpenCell(), twins.likelyOpenCell(), random.pick(DIAGONALS)];
    const costWith = (anyAngle) => twins.grid.findPath(start, goal, { diagonals, anyAngle }).cost;
    expect(costWith(true)).toBeLessThanOrEqual(costWith(false));
  });
});

test('large movers stay right through many edits and many sizes', () => {
  forRandomGrids(25, { maxSide: 40, palette: 'uniform' }, (twins, random) => {
    twins.fillRect(0, 0, twins.map.width, twins.map.height, 1);
    for (let left = 12; left > 0; left--) {
      for (let edits = random.pick([1, 3, 70]); edits > 0; edits--) {
        const { x, y } = twins.cell();
        twins.fillRect(x, y, 1, 1, -1);
        if (edits > 2) twins.fillRect(x, y, 1, 1, 1);
      }
      checkManyGoals(twins, {
        size: random.pick([2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9]),
        diagonals: random.pick(DIAGONALS),
      });
    }
  });
});

test.each(['never', 'no-corners'])(
  'paths among a few lone walls are cheapest, and depend on no earlier call, with diagonals %s',
  (diagonals) => {
    forRandomGrids(25, { palette: 'uniform', maxSide: 130 }, (twins, random) => {
      const { grid, map } = twins;
      twins.fillRect(0, 0, map.width, map.height, twins.randomCost());
      for (let left = random.int(6); left > 0; left--) twins.fillSomeRect();
      for (let round = 0; round < 4; round++) {
        const start = twins.likelyOpenCell();
        // Walls in line with the start are those that a path cannot dodge.
        for (let left = map.costs.length >> 11; left >= 0; left--) {
          const { x, y } = twins.cell();
          twins.fillRect(random.pick([x, x, start.x]), random.pick([y, y, start.y]), 1, 1, -1);
        }
        twins.toggleSomeCell();
        const [costs, copy] = [costsFrom(map, start, { diagonals }), grid.clone()];
        for (let left = 80; left > 0; left--) {
          const goal = { ...twins.cell(), ...random.pick([{}, {}, { x: start.x }, { y: start.y }]) };
          const path = grid.findPath(start, goal, { diagonals });
          assertClose(path.cost, costs[map.indexOf(goal)]);
          if (path.status === 'found') assertWalkable(map, path, start, { diagonals });
          assert.deepEqual(copy.findPath(start, goal, { diagonals }).xy, path.xy);
        }
        copy.dispose();
      }
    });
  },
);
