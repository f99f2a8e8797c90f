// What is kept between questions must follow edits: the prepared index, and flow fields that are refilled.
import assert from 'node:assert/strict';
import { BLOCKED, init } from 'gridstrike';
import { beforeAll, describe, test } from 'vitest';
import { costsFrom } from '../../reference/paths.js';
import { assertRightField } from '../../support/flood-checks.js';
import { assertClose, assertRightPath } from '../../support/path-checks.js';
import { only } from '../../support/random-maps.js';
import { forRandomMaps, MIXES } from './seeded.js';

beforeAll(init);

/** Mostly single cells, since a large edit makes the engine start anew. */
function editALittle(twins, random) {
  const { x, y } = twins.cell();
  random.pick([
    () => twins.fillRect(x, y, 1, 1, twins.randomCost()),
    () => twins.fillRect(x, y, 1, 1, BLOCKED),
    () => twins.toggleSomeCell(),
    () => twins.edit(),
    () => (random() < 0.1 ? twins.addSomeLink() : twins.toggleSomeCell()),
  ])();
}

function checkSomePaths(twins, options, count) {
  const { grid, map } = twins;
  const start = twins.likelyOpenCell();
  const costs = costsFrom(map, start, options);
  for (let left = count; left > 0; left--) {
    const goal = twins.likelyOpenCell();
    assertClose(grid.findPath(start, goal, options).cost, costs[map.indexOf(goal)]);
  }
  const goal = twins.likelyOpenCell();
  assertRightPath(map, grid.findPath(start, goal, options), start, goal, options);
}

describe.each(MIXES)('with %s', (_, features) => {
  test('an index that was prepared once gives cheapest paths through any edits', () => {
    const settings = (random) => ({ maxSide: random.pick([12, 24, 40]) });
    forRandomMaps(12, features, settings, (twins, random) => {
      const gait = twins.someGait();
      twins.grid.prepare(only(gait, 'mover', 'diagonals', 'diagonalCost'));
      for (let left = 16; left > 0; left--) {
        editALittle(twins, random);
        checkSomePaths(twins, random() < 0.7 ? { ...gait, size: undefined } : gait, random.pick([1, 4, 60]));
      }
      assert.ok(twins.grid.prepared);
    });
  });

  test('refilled fields equal new ones, bit for bit', () => {
    const settings = (random) => ({ maxSide: random.pick([10, 40, 90]) });
    forRandomMaps(20, features, settings, (twins, random) => {
      const { grid, map } = twins;
      const kept = Array.from({ length: random.pick([1, 3]) }, () => ({
        goals: twins.cells(3),
        options: { ...twins.someGait(), ...only(twins.someOptions(), 'avoid') },
      }));
      for (let left = 40; left > 0; left--) {
        editALittle(twins, random);
        const one = random.pick(kept);
        if (random() < 0.05) one.goals = twins.cells(3);
        const field = (one.field = grid.flowField(one.goals, one.options, one.field));
        const fresh = grid.flowField(one.goals, one.options);
        assert.deepEqual([field.distance, field.direction], [fresh.distance, fresh.direction]);
        for (const { from } of map.links) assert.deepEqual(field.next(from), fresh.next(from));
        if (left === 1 && map.costs.length < 1600) assertRightField(map, field, one.goals, one.options);
      }
    });
  });
});

test.each(['never', 'no-corners'])(
  'a jump graph gives cheapest paths while walls come and go, and while it is rebuilt, with diagonals %s',
  (diagonals) => {
    forRandomMaps(12, [], { palette: 'uniform', maxSide: 48, links: 0 }, (twins, random) => {
      twins.grid.prepare({ diagonals });
      for (let left = 14; left > 0; left--) {
        const { x, y } = twins.cell();
        twins.fillRect(x, y, 1, 1, BLOCKED);
        if (random() < 0.3) twins.fillSomeRect();
        if (random() < 0.2) twins.toggleSomeCell();
        checkSomePaths(twins, { diagonals }, random.pick([2, 30, 1500]));
      }
    });
  },
);
