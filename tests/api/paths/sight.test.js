import assert from 'node:assert/strict';
import { init } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { isSegmentClear, sees } from '../../reference/sight.js';
import { expectError } from '../../support/errors.js';
import { gridOf } from '../../support/random-grids.js';
import { forRandomGrids } from './seeded.js';

beforeAll(init);

test('line of sight matches the reference, both ways', () => {
  forRandomGrids(150, {}, (twins) => {
    for (let left = 10; left > 0; left--) twins.setSomeOpaque();
    for (let left = 60; left > 0; left--) {
      const [a, b] = [twins.cell(), twins.cell()];
      assert.equal(twins.grid.hasLineOfSight(a, b), sees(twins.map, a, b));
      assert.equal(twins.grid.hasLineOfSight(b, a), sees(twins.map, a, b));
    }
  });
});

test('a ray is stopped both ways or neither, on the edge of an opaque cell, with nothing in the way before', () => {
  forRandomGrids(150, {}, (twins, random) => {
    const { grid, map } = twins;
    for (let left = 10; left > 0; left--) twins.setSomeOpaque();
    const inside = ({ x, y }) => ({ x: x + (1 + random.int(3)) / 4, y: y + (1 + random.int(3)) / 4 });
    for (let left = 60; left > 0; left--) {
      const [a, b] = [inside(twins.cell()), inside(twins.cell())];
      const hit = grid.raycast(a, b);
      assert.equal(hit === undefined, isSegmentClear(map, a, b));
      assert.equal(hit === undefined, grid.raycast(b, a) === undefined);
      if (!hit) continue;
      assert.ok(map.isOpaque(hit.cell.x, hit.cell.y));
      assert.ok(Math.abs(Math.hypot(hit.x - a.x, hit.y - a.y) - hit.distance) < 1e-9);
      if (hit.distance === 0) continue;
      assert.ok(
        Math.abs(Math.max(Math.abs(hit.x - hit.cell.x - 0.5), Math.abs(hit.y - hit.cell.y - 0.5)) - 0.5) <
          1e-9,
      );
      const share = (Math.ceil((hit.distance / Math.hypot(b.x - a.x, b.y - a.y)) * 1024 - 1e-6) - 1) / 1024;
      const justBefore = { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
      if (justBefore.x % 1 !== 0 && justBefore.y % 1 !== 0) assert.ok(isSegmentClear(map, a, justBefore));
    }
  });
});

test('nothing passes between two walls that touch at a corner, but sight may graze one', () => {
  const grid = gridOf('#./.#');
  expect(grid.hasLineOfSight({ x: 1, y: 0 }, { x: 0, y: 1 })).toBe(false);
  expect(grid.raycast({ x: 1.5, y: 0.5 }, { x: 0.5, y: 1.5 })).toMatchObject({ x: 1, y: 1 });
  expect(grid.raycast({ x: 1, y: 0 }, { x: 1, y: 1.9 })).toBeDefined();
  grid.setCost(0, 0, 1);
  expect(grid.hasLineOfSight({ x: 1, y: 0 }, { x: 0, y: 1 })).toBe(true);
});

test('water stops feet but not arrows, until it follows the wall again', () => {
  const grid = gridOf('.#.');
  const ends = [
    { x: 0, y: 0 },
    { x: 2, y: 0 },
  ];
  grid.setOpaque(1, 0, false);
  expect([grid.hasLineOfSight(...ends), grid.isConnected(...ends), grid.isOpaque(1, 0)]).toEqual([
    true,
    false,
    false,
  ]);
  grid.setOpaque(1, 0, null);
  expect([grid.hasLineOfSight(...ends), grid.isOpaque(1, 0)]).toEqual([false, true]);
});

test('a hit gives the point, the cell and its side', () => {
  const hit = gridOf('...#').raycast({ x: 0.5, y: 0.25 }, { x: 4 - 1e-12, y: 0.25 });
  expect(hit).toEqual({ x: 3, y: 0.25, distance: 2.5, cell: { x: 3, y: 0 }, normal: { x: -1, y: 0 } });
});

test('a ray may end a hair inside the edge of the grid, but not on it', () => {
  const grid = gridOf('...');
  expect(grid.raycast({ x: 0, y: 0 }, { x: 3 - 1e-12, y: 1 - 1e-12 })).toBeUndefined();
  expectError(() => grid.raycast({ x: 0, y: 0 }, { x: 3, y: 0 }), 'out-of-bounds', /to\.x is 3/);
});
