import assert from 'node:assert/strict';
import { init } from 'gridstrike';
import { beforeAll, describe, test } from 'vitest';
import { offsetBetween } from '../../reference/board.js';
import { costsTo } from '../../reference/paths.js';
import { assertRightField, assertRightPathTo, assertRightRange } from '../../support/flood-checks.js';
import { assertClose } from '../../support/path-checks.js';
import { only } from '../../support/random-maps.js';
import { forRandomMaps, MIXES } from './seeded.js';

beforeAll(init);

describe.each(MIXES)('with %s', (_, features) => {
  test('a range lists what is within its budget, and keeps its paths when the grid has changed and gone', () => {
    let range;
    forRandomMaps(60, features, {}, (twins, random) => {
      const options = { ...twins.someGait(), ...only(twins.someOptions(), 'avoid', 'noStop', 'endsMove') };
      const [start, budget] = [twins.likelyOpenCell(), random.pick([0, 0.05, 3, 7.5, 20_000, Infinity])];
      twins.grid.movementRange(start, budget, options);
      twins.edit(2);
      range = twins.grid.movementRange(start, budget, options, range);
      const map = twins.map.copy();
      assertRightRange(map, range, start, budget, options);
      twins.edit(3);
      twins.grid.dispose();
      for (const cell of [...twins.cells(3), ...range.points.slice(-2), start])
        assertRightPathTo(map, range, cell, start, options);
    });
  });

  test('a field leads from every cell by a cheapest way, and is stale once that may be wrong', () => {
    let field;
    forRandomMaps(
      40,
      features,
      (random) => ({ maxSide: random.pick([14, 14, 14, 40]) }),
      (twins) => {
        const { grid, map } = twins;
        const [goals, options] = [
          twins.cells(3),
          { ...twins.someGait(), ...only(twins.someOptions(), 'avoid') },
        ];
        for (let round = 0; round < 2; round++) {
          field = grid.flowField(goals, options, field);
          assert.equal(field.stale, false);
          assertRightField(map, field, goals, options);
          twins.edit();
          if (!field.stale)
            costsTo(map, goals, options).forEach((cost, at) => assertClose(field.distance[at], cost));
        }
      },
    );
  });

  test("a field's samples point at the centre of the next cell", () => {
    forRandomMaps(20, features, { links: 0 }, (twins) => {
      const field = twins.grid.flowField(twins.likelyOpenCell(), twins.someGait());
      const cells = twins.map.cells();
      const { heading, next } = field.sample({ xy: cells.flatMap(({ x, y }) => [x + 0.9, y + 0.1]) });
      cells.forEach((cell, at) => {
        const to = field.next(cell) ?? cell;
        assert.deepEqual([next[2 * at], next[2 * at + 1]], [to.x, to.y]);
        const { x, y } = offsetBetween(twins.map.topology, cell, to);
        const length = Math.hypot(x, y) || 1;
        assert.ok(Math.hypot(heading[2 * at] - x / length, heading[2 * at + 1] - y / length) < 1e-6);
      });
    });
  });
});
