import { BLOCKED, Grid, init, memoryUsage } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { gridOf } from '../../support/random-grids.js';

beforeAll(init);

const at = (x, y) => ({ x, y });

test('costs go in and out as float32, and what comes out is accepted back', () => {
  const grid = Grid.fromCosts(3, 2, [1, BLOCKED, 0.01, 10_000, 0.1, 2]);
  expect([grid.width, grid.height, grid.getCost(1.9, 1.2)]).toEqual([3, 2, Math.fround(0.1)]);
  expect(Grid.fromCosts(3, 2, grid.toCosts()).toCosts()).toEqual(
    Float32Array.of(1, -1, 0.01, 10_000, 0.1, 2),
  );
});

test('fromRows reads values, a predicate or a cost function', () => {
  const rows = [[0, 1], Int8Array.of(-1, 2)];
  expect([...Grid.fromRows(rows, { blocked: [-1, 1] }).toCosts()]).toEqual([1, -1, -1, 1]);
  expect([...Grid.fromRows(rows, { blocked: (value) => value > 0 }).toCosts()]).toEqual([1, -1, 1, -1]);
  expect([...Grid.fromRows(rows, { cost: (value, x, y) => value + 2 + x + y }).toCosts()]).toEqual([
    2, 4, 2, 6,
  ]);
});

test('fromRows reads a string by code point', () => {
  expect([...Grid.fromRows(['.🌲.'], { blocked: ['🌲'] }).toCosts()]).toEqual([1, -1, 1]);
});

test('rectangles are edited in place', () => {
  const grid = new Grid(3, 3);
  grid.fillRect(1, 0, 2, 2, 5);
  grid.setCosts(0, 1, 2, 2, [2, BLOCKED, 3, 4]);
  grid.fillRect(2, 2, 0, 1, 9);
  expect([...grid.toCosts()]).toEqual([1, 5, 5, 2, -1, 5, 3, 4, 1]);
});

test('a clone has the costs, links and opacity, and goes its own way', () => {
  const grid = gridOf('.#3');
  grid.addLink(at(0, 0), at(2, 0), { cost: 7, oneWay: true });
  grid.setOpaque(1, 0, false);
  grid.setOpaque(2, 0, true);
  const copy = grid.clone();
  grid.setCost(0, 0, BLOCKED);
  grid.dispose();
  expect([[...copy.toCosts()], copy.isOpaque(1, 0), copy.isOpaque(2, 0)]).toEqual([[1, -1, 3], false, true]);
  expect(copy.getLinks()).toEqual([{ from: at(0, 0), to: at(2, 0), cost: 7 }]);
});

test('links are replaced and removed, one way or both', () => {
  const grid = new Grid(3, 1);
  grid.addLink(at(0, 0), at(2, 0));
  grid.addLink(at(2, 0), at(0, 0), { cost: 4, oneWay: true });
  expect(grid.getLinks().map(({ cost }) => cost)).toEqual([1, 4]);
  expect(grid.removeLink(at(0, 0), at(2, 0), { oneWay: true })).toBe(true);
  expect(grid.getLinks()).toHaveLength(1);
  expect([grid.removeLink(at(0, 0), at(2, 0)), grid.removeLink(at(0, 0), at(2, 0))]).toEqual([true, false]);
});

test.each([
  [() => new Grid(0, 1), 'invalid-argument', /width is 0/],
  [() => new Grid(2, 2.5), 'invalid-argument', /height is 2.5/],
  [() => Grid.fromCosts(2, 2, [1, 1, 1]), 'invalid-argument', /array of 3.*need 4/],
  [() => Grid.fromCosts(2, 1, [1, 0]), 'invalid-argument', /costs\[1\] is 0/],
  [() => Grid.fromCosts(1, 1, 'a'), 'invalid-argument', /costs is "a"/],
  [() => Grid.fromRows([[0]]), 'invalid-argument', /exactly one of/],
  [() => Grid.fromRows([[0]], { blocked: [1], cost: () => 1 }), 'invalid-argument', /exactly one of/],
  [() => Grid.fromRows([[0]], { blocked: 1 }), 'invalid-argument', /blocked is 1/],
  [() => Grid.fromRows([], { blocked: [1] }), 'invalid-argument', /at least one row/],
  [() => Grid.fromRows([0, 1], { blocked: [1] }), 'invalid-argument', /rows\[0\] is 0/],
  [() => Grid.fromRows([[0, 0], [0]], { blocked: [1] }), 'invalid-argument', /rows\[1\] is 1, but must be 2/],
  [() => Grid.fromRows([[0, NaN]], { blocked: [1] }), 'invalid-argument', /rows\[0\]\[1\] is NaN/],
  [() => Grid.fromRows([[0]], { cost: (value) => value }), 'invalid-argument', /cost of rows\[0\]\[0\] is 0/],
  [
    () => Grid.fromRows([['0', '-1']], { blocked: [-1] }),
    'invalid-argument',
    /\[0\]\[1\] is "-1".*same type/,
  ],
  [() => Grid.fromRows([[0, 1]], { blocked: ['1'] }), 'invalid-argument', /same type/],
  [(grid) => grid.findPaths([], {}, [{}]), 'invalid-argument', /out is/],
  [
    (grid) => grid.findPaths([{ start: at(0, 0), goal: at(1, 1), options: {} }]),
    'invalid-argument',
    /second argument/,
  ],
  [(grid) => grid.getCost(2, 0), 'out-of-bounds', /x is 2/],
  [(grid) => grid.setCost(0, 0, NaN), 'invalid-argument', /cost is NaN/],
  [(grid) => grid.setCost(0, 0, 0.0099), 'invalid-argument', /0.01 to 10000/],
  [(grid) => grid.setCost(0, 0, 10_001), 'invalid-argument', /0.01 to 10000/],
  [(grid) => grid.fillRect(1, 0, 2, 1, 5), 'out-of-bounds', /width is 2.*at most 1/],
  [(grid) => grid.setCosts(0, 0, 2, 1, [5, '5']), 'invalid-argument', /costs\[1\] is "5"/],
  [(grid) => grid.setOpaque(0, 0), 'invalid-argument', /opaque is undefined/],
  [(grid) => grid.addLink(at(0, 0), at(0.5, 0)), 'invalid-argument', /both \(0, 0\)/],
  [(grid) => grid.addLink(at(0, 0), at(1, 0), { cost: -1 }), 'invalid-argument', /cost is -1/],
  [(grid) => grid.prepare('no-corners'), 'invalid-argument', /options is "no-corners"/],
])('misuse %# throws, changes nothing and leaks nothing', (misuse, code, message) => {
  const grid = Grid.fromCosts(2, 2, [1, 2, 3, 4]);
  const { used } = memoryUsage();
  expectError(() => misuse(grid), code, message);
  expect([[...grid.toCosts()], grid.getLinks(), memoryUsage().used]).toEqual([[1, 2, 3, 4], [], used]);
});

test('sizes just inside the limits work, and those just outside are refused', () => {
  for (const [width, height] of [
    [8192, 2048],
    [1, 8192],
  ]) {
    const grid = new Grid(width, height);
    expect(grid.findPath(at(0, 0), at(width - 1, height - 1)).cost).toBe(width + height - 2);
    grid.dispose();
  }
  for (const [width, height] of [
    [8193, 1],
    [1, 8193],
    [4097, 4096],
  ])
    expectError(() => new Grid(width, height), 'limit');
});

test('a grid holds 65,536 links and refuses one more', () => {
  const grid = new Grid(512, 129);
  for (let link = 0; link < 65_536; link++)
    grid.addLink(at(link % 512, link >> 9), at(link % 512, (link >> 9) + 1), { oneWay: true });
  expectError(() => grid.addLink(at(0, 0), at(9, 9), { oneWay: true }), 'limit');
  grid.addLink(at(0, 0), at(0, 1), { cost: 0.5, oneWay: true });
  expect(grid.findPath(at(0, 0), at(0, 2)).cost).toBe(1.5);
  grid.dispose();
});

test('dispose frees everything, twice is harmless, and later use throws', () => {
  const { used } = memoryUsage();
  const grid = new Grid(100, 100);
  grid.prepare();
  grid.findPath(at(0, 0), at(50, 50), { size: 2, algorithm: 'astar' });
  grid.flowField(at(0, 0));
  grid.dispose();
  grid[Symbol.dispose]();
  expect(memoryUsage().used).toBeLessThanOrEqual(used + 4096);
  for (const use of [
    () => grid.getCost(0, 0),
    () => grid.findPath(at(0, 0), at(1, 1)),
    () => grid.clone(),
    () => grid.prepared,
  ]) {
    expectError(use, 'disposed');
  }
});
