import { BLOCKED, Grid, init } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { DIAGONALS, gridOf } from '../../support/random-grids.js';

beforeAll(init);

const at = (x, y) => ({ x, y });

describe.each(['auto', 'astar', 'prepared'])('known pitfalls, %s', (mode) => {
  const find = (grid, start, goal, options = {}) => {
    if (mode === 'prepared') grid.prepare({ diagonals: options.diagonals });
    return grid.findPath(start, goal, { ...options, algorithm: mode === 'astar' ? 'astar' : 'auto' });
  };

  test('a search leaves no trace', () => {
    const grid = gridOf('.../.../...');
    expect([find(grid, at(0, 0), at(2, 2)).cost, find(grid, at(0, 0), at(2, 2)).cost]).toEqual([4, 4]);
  });

  test('a diagonal beside a wall is not overlooked', () => {
    const path = find(gridOf('...../#.##./#..../#....'), at(0, 0), at(4, 3), { diagonals: 'no-corners' });
    expect(path.cost).toBeCloseTo(6.4142, 4);
  });

  test('open ground gives a straight line', () => {
    const path = find(new Grid(10, 10), at(0, 0), at(7, 0), { diagonals: 'no-corners' });
    expect([path.cost, path.points]).toEqual([7, [0, 1, 2, 3, 4, 5, 6, 7].map((x) => at(x, 0))]);
  });

  test('only always squeezes between two corners', () => {
    const passes = (diagonals) => find(gridOf('#./.#'), at(1, 0), at(0, 1), { diagonals }).status === 'found';
    expect(DIAGONALS.filter(passes)).toEqual(['always']);
  });

  test('within reaches a goal that is walled in', () => {
    const path = find(gridOf('...../...../.###./.#.#./.###./...../.....'), at(0, 0), at(2, 3), { within: 2 });
    expect(path).toMatchObject({ status: 'found', cost: 3 });
  });

  test('partial ends at the nearest cell, and the cheapest among equals', () => {
    const path = find(gridOf('..../.##./.#.#/.##.'), at(0, 0), at(3, 3), { partial: true });
    expect([path.status, path.reason, path.cost, path.points.at(-1)]).toEqual([
      'partial',
      'no-route',
      4,
      at(3, 1),
    ]);
  });

  test('an any-angle path goes round a wall', () => {
    const path = find(gridOf('.../.#./...'), at(0, 0), at(2, 2), { anyAngle: true });
    expect([
      [at(0, 0), at(2, 0), at(2, 2)],
      [at(0, 0), at(0, 2), at(2, 2)],
    ]).toContainEqual(path.points);
  });
});

test('an any-angle path on open ground is one line', () => {
  const path = new Grid(50, 50).findPath(at(1, 1), at(31, 41), { anyAngle: true });
  expect([path.cost, path.points]).toEqual([50, [at(1, 1), at(31, 41)]]);
});

test('start equal to goal is found, unless it is a wall', () => {
  const grid = gridOf('.#');
  expect(grid.findPath(at(0.2, 0.9), at(0.7, 0))).toMatchObject({
    status: 'found',
    cost: 0,
    xy: Int32Array.of(0, 0),
  });
  expect(grid.findPath(at(1, 0), at(1, 0), { partial: true })).toMatchObject({
    status: 'unreachable',
    reason: 'start-blocked',
    points: [],
  });
});

test('of several goals it takes the cheapest, not the nearest', () => {
  expect(gridOf('9....').findPath(at(1, 0), [at(0, 0), at(4, 0)])).toMatchObject({ goalIndex: 1, cost: 3 });
});

test('a path takes a teleporter that starts behind it, and says where', () => {
  const grid = new Grid(100, 1);
  grid.addLink(at(0, 0), at(98, 0), { cost: 0 });
  expect(grid.findPath(at(2, 0), at(99, 0))).toMatchObject({ cost: 3, links: [2] });
  grid.setCost(0, 0, BLOCKED);
  expect(grid.findPath(at(2, 0), at(99, 0))).toMatchObject({ cost: 97, links: [] });
});

test('a long dear path still tells the cheapest cells apart', () => {
  const grid = new Grid(8192, 2);
  grid.fillRect(0, 0, 8190, 2, 10_000);
  grid.fillRect(8190, 0, 2, 2, 0.02);
  grid.setCost(8190, 1, 0.01);
  expect(grid.findPath(at(0, 1), at(8191, 0), { diagonals: 'no-corners' }).points.at(-1)).toEqual(
    at(8191, 0),
  );
  expect(grid.findPath(at(0, 1), at(8191, 1)).cost).toBeCloseTo(8189 * 10_000 + 0.03, 4);
});

test('avoid and noStop take typed arrays too', () => {
  const grid = gridOf('.../...');
  expect(grid.findPath(at(0, 0), at(2, 0), { avoid: Float32Array.of(1.5, 0.5) }).cost).toBe(4);
  expect(grid.findPath(at(0, 0), at(2, 0), { noStop: Int32Array.of(2, 0) }).reason).toBe('goal-blocked');
  expect(grid.findPath(at(0, 0), at(2, 0), { avoid: new Array(2000).fill(at(1, 0)) }).cost).toBe(4);
});

test('a result outlasts later calls and memory growth', () => {
  const grid = new Grid(200, 1);
  const path = grid.findPath(at(0, 0), at(199, 0));
  const copy = path.xy.slice();
  new Grid(4096, 4096).dispose();
  grid.findPath(at(199, 0), at(0, 0));
  expect(path.xy).toEqual(copy);
});

test('out is refilled in place', () => {
  const grid = new Grid(50, 1);
  const path = grid.findPath(at(0, 0), at(49, 0));
  const { buffer } = path.xy;
  expect(path.points).toHaveLength(50);
  expect(grid.findPath(at(3, 0), at(2, 0), {}, path)).toBe(path);
  expect([path.points, path.cost, path.xy.buffer === buffer]).toEqual([[at(3, 0), at(2, 0)], 1, true]);
});

test('findPaths answers each request, and a bad one changes nothing', () => {
  const grid = gridOf('..#./..#.');
  const goals = [at(1, 1), [at(3, 0), at(0, 1)], at(3, 1)];
  const requests = goals.map((goal) => ({ start: at(0, 0), goal }));
  const options = { avoid: [at(1, 0)] };
  const paths = grid.findPaths(requests, options);
  expect(paths).toEqual(goals.map((goal) => grid.findPath(at(0, 0), goal, options)));
  expectError(
    () => grid.findPaths([requests[1], { start: at(0, 9) }], options, paths),
    'out-of-bounds',
    /requests\[1\]\.start\.y is 9/,
  );
  expect(paths.map(({ cost }) => cost)).toEqual([2, 1, Infinity]);
  expect(grid.findPaths([requests[1]], options, paths).map(({ cost }) => cost)).toEqual([1]);
});

test('the index stays in force through edits', () => {
  const grid = new Grid(9, 9);
  expect(grid.prepared).toBe(false);
  grid.prepare();
  for (const [edit, cost] of [
    [() => grid.setCost(1, 0, BLOCKED), 4],
    [() => grid.fillRect(1, 1, 1, 1, 2), 5],
    [() => grid.addLink(at(0, 1), at(2, 0)), 2],
  ]) {
    edit();
    expect([grid.prepared, grid.findPath(at(0, 0), at(2, 0)).cost]).toEqual([true, cost]);
  }
});

test.each([
  [[at(NaN, 0), at(0, 0)], 'invalid-argument', /start\.x is NaN/],
  [[at(0, 0), at(0, '1')], 'invalid-argument', /goal\.y is "1"/],
  [[null, at(0, 0)], 'invalid-argument', /start is null/],
  [[at(0, 0)], 'invalid-argument', /goal is undefined/],
  [[at(0, 0), []], 'invalid-argument', /at least one/],
  [[at(0, 0), [1, 1]], 'invalid-argument', /goal\[0\] is 1/],
  [[at(-0.5, 0), at(0, 0)], 'out-of-bounds', /start\.x is -0.5/],
  [[at(0, 0), [at(0, 0), at(3, 0)]], 'out-of-bounds', /goal\[1\]\.x is 3/],
  ...[
    [{ diagonals: true }, /diagonals is true.*'no-corners'/],
    [{ diagonal: 'always' }, /no setting "diagonal"/],
    [{ algorithm: 'jps' }, /algorithm/],
    [{ heuristic: 'manhattan', diagonals: 'always' }, /overestimate/],
    [{ weight: 0.5 }, /weight is 0.5/],
    [{ weight: Infinity }, /weight/],
    [{ within: NaN }, /within is NaN/],
    [{ lineOfSight: true }, /needs within/],
    [{ size: 1.5 }, /size is 1.5/],
    [{ partial: 1 }, /partial is 1/],
    [{ avoid: at(1, 1) }, /avoid is an object/],
    [{ noStop: Int32Array.of(1) }, /even length/],
    [null, /options is null/],
  ].map(([options, message]) => [[at(0, 0), at(1, 1), options], 'invalid-argument', message]),
  [[at(0, 0), at(1, 1), { avoid: Int32Array.of(0, 3) }], 'out-of-bounds', /avoid\[1\] is 3/],
  [[at(0, 0), at(1, 1), {}, {}], 'invalid-argument', /out is an object/],
])('misuse %# throws and leaves the grid usable', (args, code, message) => {
  const grid = new Grid(3, 3);
  expectError(() => grid.findPath(...args), code, message);
  expect(grid.findPath(at(0, 0), at(2, 2)).cost).toBe(4);
});
