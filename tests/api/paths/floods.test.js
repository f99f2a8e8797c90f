import assert from 'node:assert/strict';
import { BLOCKED, Grid, init, memoryUsage } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { assertRightField, assertRightRange } from '../../support/flood-checks.js';
import { gridOf } from '../../support/random-grids.js';
import { forRandomGrids } from './seeded.js';

beforeAll(init);

const withLinks = (random) => ({ links: random.pick([0, 0, 2, 25]) });
const origin = { x: 0, y: 0 };

describe('movementRange', () => {
  test('lists every cell within the budget, cheapest first, with its cost', () => {
    let range;
    forRandomGrids(400, withLinks, (twins, random) => {
      const { diagonals, size, avoid, noStop } = twins.someOptions();
      const options = { diagonals, size, avoid, noStop };
      const [start, budget] = [twins.likelyOpenCell(), random.pick([0, 0.05, 3, 7.5, 20_000, Infinity])];
      range = twins.grid.movementRange(start, budget, options, range);
      assertRightRange(twins.map, range, start, budget, options);
    });
  });

  test('ten steps of 0.1 fit a budget of 1', () => {
    expect(Grid.fromCosts(12, 1, new Array(12).fill(0.1)).movementRange(origin, 1).costs).toHaveLength(11);
  });

  test('passes through a friend and stops at an enemy', () => {
    const range = gridOf('......').movementRange(origin, 9, {
      noStop: [{ x: 1, y: 0 }],
      avoid: [origin, { x: 4, y: 0 }],
    });
    expect(range.points.map(({ x }) => x)).toEqual([0, 2, 3]);
  });

  test('refuses a budget that is negative or not a number', () => {
    for (const budget of [-1, NaN, '3', undefined])
      expectError(() => gridOf('.').movementRange(origin, budget), 'invalid-argument', /budget/);
  });
});

describe('flowField', () => {
  test('gives every cell its cheapest cost, and a move that keeps to it and ends at a goal', () => {
    let field;
    forRandomGrids(300, withLinks, (twins) => {
      const { map } = twins;
      const { diagonals, size, avoid } = twins.someOptions();
      const goals = twins.cells(4);
      field = twins.grid.flowField(goals, { diagonals, size, avoid }, field);
      assertRightField(map, field, goals, { diagonals, size, avoid });
      for (let cell = twins.cell(), moves = 0; cell; cell = field.next(cell))
        assert.ok(moves++ <= map.costs.length);
    });
  });

  test('samples many positions at once, links and places off the grid included', () => {
    const grid = gridOf('..#./..#.');
    grid.addLink({ x: 3, y: 0 }, origin, { cost: 2 });
    const field = grid.flowField(origin, { diagonals: 'no-corners' });
    const samples = field.sample({ xy: [1.9, 1.1, 3.5, 1.5, 3.5, 0.5, 0.2, 0.2, -4, 0, 99, 99], count: 5 });
    expect(samples.distance).toEqual(Float32Array.of(Math.SQRT2, 3, 2, 0, Infinity));
    expect(samples.heading).toEqual(Float32Array.of(-Math.SQRT1_2, -Math.SQRT1_2, 0, -1, 0, 0, 0, 0, 0, 0));
    expect(samples.next).toEqual(Int32Array.of(0, 0, 3, 0, 0, 0, 0, 0, -4, 0));
    const { buffer } = samples.heading;
    expect(field.sample({ xy: [1, 0] }, samples)).toBe(samples);
    expect(samples.heading).toEqual(Float32Array.of(-1, 0));
    expect(samples.heading.buffer).toBe(buffer);
    expectError(() => field.sample({ xy: [0, NaN] }), 'invalid-argument', /xy\[1\] is NaN/);
  });

  test('knows when an edit has made it stale, and outlives its grid', () => {
    const grid = gridOf('...');
    const field = grid.flowField(origin);
    grid.setCost(1, 0, 1);
    grid.setOpaque(1, 0, true);
    expect(field.stale).toBe(false);
    grid.setCost(1, 0, BLOCKED);
    expect([field.stale, field.distanceAt({ x: 2, y: 0 })]).toEqual([true, 2]);
    expect(grid.flowField(origin, {}, field)).toBe(field);
    expect([field.stale, field.distanceAt({ x: 2, y: 0 })]).toEqual([false, Infinity]);
    grid.addLink(origin, { x: 2, y: 0 });
    grid.dispose();
    expect([field.stale, field.distanceAt(origin)]).toEqual([true, 0]);
  });
});

test('a grid keeps nothing of a large field until it is refilled', () => {
  const grid = new Grid(2048, 2048);
  const before = memoryUsage().used;
  const field = grid.flowField(origin);
  expect(memoryUsage().used - before).toBeLessThan(1 << 20);
  grid.flowField(origin, {}, field);
  expect(memoryUsage().used - before).toBeGreaterThan(12 * 2048 * 2048);
  grid.dispose();
});
