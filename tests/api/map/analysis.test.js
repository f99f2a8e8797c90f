import assert from 'node:assert/strict';
import {
  blockingCells,
  circle,
  coverage,
  exposure,
  fittingCells,
  init,
  safestPaths,
  unreachableCells,
} from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { blockingCellsOf, underThreat, unreachableCellsOf } from '../../reference/analysis.js';
import { pairsOf } from '../../reference/sight.js';
import { LegalSteps } from '../../reference/steps.js';
import { assertSameMap } from '../../support/map-checks.js';
import { assertClose, assertRightPath } from '../../support/path-checks.js';
import { only } from '../../support/random-maps.js';
import { forRandomMaps, MIXES } from './seeded.js';

beforeAll(init);

const someThreat = (twins) =>
  coverage(
    twins.grid,
    twins.cells(3).map((cell) => ({ ...cell, weapon: { shape: circle({ radius: 3 }), damage: 2 } })),
  );

describe.each(MIXES.slice(1))('with %s', (_, features) => {
  test('blockingCells agrees with a search for each cell', () => {
    let betweenTheEnds = 0;
    forRandomMaps(60, features, { maxSide: 7 }, (twins) => {
      const options = only(twins.someGait(), 'mover', 'diagonals', 'diagonalCost');
      const routes = twins.cells(2).map(() => ({ start: twins.likelyOpenCell(), goal: twins.cells(2) }));
      const expected = blockingCellsOf(twins.map, routes, options);
      assert.deepEqual([...blockingCells(twins.grid, routes, options).cells], expected);
      if (expected.filter(Boolean).length > 2 * routes.length) betweenTheEnds++;
    });
    expect(betweenTheEnds).toBeGreaterThan(0);
  });

  test('unreachableCells and fittingCells agree with a search and a look at each cell', () => {
    forRandomMaps(
      25,
      features,
      (random) => ({ maxSide: random.pick([14, 14, 14, 40]) }),
      (twins) => {
        const { grid, map } = twins;
        const [starts, gait] = [twins.cells(2), twins.someGait()];
        for (let round = 0; round < 2; round++) {
          const steps = new LegalSteps(map, gait);
          const fits = map.cells().map((cell) => Number(steps.canStand(cell)));
          assert.deepEqual([...fittingCells(grid, only(gait, 'size', 'mover')).cells], fits);
          assert.deepEqual(
            [...unreachableCells(grid, starts, gait).cells],
            unreachableCellsOf(map, starts, gait),
          );
          twins.edit(3);
        }
      },
    );
  });

  test('a safest path is a cheapest one with threat added, and leaves the grid as it was', () => {
    forRandomMaps(35, features, {}, (twins, random) => {
      const [threat, caution] = [someThreat(twins), random.pick([0.5, 10, 5000])];
      const [start, goal] = [twins.likelyOpenCell(), twins.likelyOpenCell()];
      const options = {
        ...twins.someGait(),
        ...only(twins.someOptions(), 'turnCost', 'endsMove', 'partial'),
      };
      const [path] = safestPaths(twins.grid, [{ start, goal }], threat, { ...options, caution });
      assertRightPath(underThreat(twins.map, threat, caution), path, start, goal, options);
      assertSameMap(twins.grid, twins.map);
    });
  });

  test("exposure spends half of each step in each of its cells, at the mover's pace", () => {
    let walked = 0;
    forRandomMaps(30, features, { links: 0 }, (twins) => {
      const { grid, map } = twins;
      const [threat, mover] = [someThreat(twins), twins.someMoverName()];
      const path = grid.findPath(twins.likelyOpenCell(), twins.likelyOpenCell(), { mover, partial: true });
      const steps = new LegalSteps(map, { mover });
      const halves = pairsOf(path.points).flat();
      const total = (rate) =>
        halves.reduce((sum, cell) => sum + (rate(map.indexOf(cell)) * steps.cost(cell)) / 8, 0);
      const actual = exposure(grid, path, threat, { speed: 4, mover });
      assertClose(actual.length, halves.length / 2);
      assertClose(
        actual.seconds,
        total(() => 1),
      );
      assertClose(
        actual.secondsUnderFire,
        total((index) => Math.sign(threat.attackers[index])),
      );
      assertClose(
        actual.damage,
        total((index) => threat.damage[index]),
      );
      walked += actual.length;
    });
    expect(walked).toBeGreaterThan(50);
  });
});
