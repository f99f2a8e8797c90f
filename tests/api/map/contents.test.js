// What a grid holds, and how that is copied.
import assert from 'node:assert/strict';
import { Grid, init } from 'gridstrike';
import { beforeAll, describe, test } from 'vitest';
import { HEXES, neighborsOf, stepsApart } from '../../reference/board.js';
import { ReferenceMap } from '../../reference/map.js';
import { costsFrom } from '../../reference/paths.js';
import { assertRightField } from '../../support/flood-checks.js';
import { assertSameMap } from '../../support/map-checks.js';
import { DIAGONALS } from '../../support/random-grids.js';
import { forRandomMaps, MIXES } from './seeded.js';

beforeAll(init);

function assertSameInUse(twins, grid, map) {
  assertSameMap(grid, map);
  const [goals, gait] = [
    twins.cells(2),
    { ...twins.someGait(), mover: twins.random.pick([...map.movers.keys()]) },
  ];
  assertRightField(map, grid.flowField(goals, gait), goals, gait);
}

describe.each(MIXES)('with %s', (_, features) => {
  test('a grid reports what it was given', () => {
    forRandomMaps(
      30,
      features,
      (random) => ({ maxSide: random.pick([6, 14, 40]) }),
      (twins) => {
        const { grid, map } = twins;
        twins.edit(20);
        assertSameMap(grid, map);
        const side = twins.someSide();
        if (side)
          assert.deepEqual(
            [grid.getEdge(...side), grid.getEdge(...side.toReversed())],
            [map.edge(...side), map.edge(...side)],
          );
        const rect = twins.someRect();
        assert.deepEqual(grid.getEdges(rect), twins.edgesIn(rect));
      },
    );
  });

  test('a clone has it all, and goes its own way', () => {
    forRandomMaps(25, features, {}, (twins) => {
      twins.grid.findPath(twins.cell(), twins.cell(), twins.someOptions());
      const [original, before] = [twins.grid, twins.map.copy()];
      twins.grid = original.clone();
      assertSameInUse(twins, twins.grid, twins.map);
      twins.edit(10);
      assertSameInUse(twins, original, before);
      original.dispose();
      assertSameInUse(twins, twins.grid, twins.map);
    });
  });

  test("fromLevel joins a level's costs, topology, terrain and edges", () => {
    forRandomMaps(25, features, { links: 0 }, (twins) => {
      const { map } = twins;
      const grid = Grid.fromLevel(twins.toLevel());
      map.heights.fill(0);
      for (const [name, mover] of map.movers) grid.defineMover(name, mover);
      assertSameInUse(twins, grid, map);
      grid.dispose();
    });
  });
});

test.each([...DIAGONALS.map((diagonals) => ['square', diagonals]), ...HEXES.map((topology) => [topology])])(
  'neighbors and distance on %s (%s) are those of a search of open ground, whatever the walls',
  (topology, diagonals) => {
    const map = new ReferenceMap(7, 6, undefined, topology);
    const grid = Grid.fromCosts(7, 6, new Array(42).fill(-1), { topology });
    const options = diagonals && { diagonals };
    for (const from of map.cells()) {
      const steps = [...costsFrom(map, from, { diagonals, diagonalCost: 1 })];
      assert.deepEqual(
        map.cells().map((to) => stepsApart(topology, from, to, diagonals)),
        steps,
      );
      assert.deepEqual(
        map.cells().map((to) => grid.distance(from, to, options)),
        steps,
      );
      assert.deepEqual(grid.neighbors(from, options), neighborsOf(map, from, diagonals));
    }
    grid.dispose();
  },
);
