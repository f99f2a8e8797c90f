import { BLOCKED, blockingCells, fittingCells, Grid, init, memoryUsage, unreachableCells } from 'gridstrike';
import { beforeAll, describe, expect, it } from 'vitest';
import { blockingCellsOf, unreachableCellsOf } from '../../reference/analysis.js';
import { LegalSteps } from '../../reference/steps.js';
import { expectError } from '../../support/errors.js';
import { DIAGONALS, gridOf, TwinGrids } from '../../support/random-grids.js';
import { seededRandom } from '../../support/random.js';

beforeAll(() => init());

const picture = ({ cells, width }) =>
  Array.from(cells, (mark, cell) => (cell > 0 && cell % width === 0 ? '/' : '') + '.x'[mark]).join('');
const at = (x, y) => ({ x, y });

describe('blockingCells', () => {
  it('marks a doorway, the start and a lone goal', () => {
    const routes = [{ start: at(0, 0), goal: at(4, 0) }];
    expect(picture(blockingCells(gridOf('..#../...../..#..'), routes))).toBe('x...x/.xxx./.....');
    expect(picture(blockingCells(gridOf('..#../...../..#..'), routes, { diagonals: 'always' }))).toBe(
      'x...x/..x../.....',
    );
  });

  it('counts a one-way link only in its direction', () => {
    const grid = gridOf('.....');
    grid.addLink(at(1, 0), at(4, 0), { oneWay: true });
    expect(picture(blockingCells(grid, [{ start: at(0, 0), goal: at(4, 0) }]))).toBe('xx..x');
    expect(picture(blockingCells(grid, [{ start: at(4, 0), goal: at(0, 0) }]))).toBe('xxxxx');
  });

  it.each(DIAGONALS)('agrees with a search for each cell (%s)', (diagonals) => {
    let betweenTheEnds = 0;
    for (let seed = 0; seed < 120; seed++) {
      const random = seededRandom(seed + 1000 * DIAGONALS.indexOf(diagonals));
      const twins = new TwinGrids(random, { maxSide: 8, palette: 'uniform', links: random.pick([0, 2, 9]) });
      const shared = twins.cells(2);
      const routes = twins.cells(3).map(() => ({
        start: twins.likelyOpenCell(),
        goal: random() < 0.6 ? shared : [twins.likelyOpenCell()],
      }));
      const expected = blockingCellsOf(twins.map, routes, { diagonals });
      expect([...blockingCells(twins.grid, routes, { diagonals }).cells], `seed ${seed}`).toEqual(expected);
      if (expected.filter(Boolean).length > 2 * routes.length) betweenTheEnds++;
      twins.grid.dispose();
    }
    expect(betweenTheEnds).toBeGreaterThan(5);
  });

  it('follows a corridor of half a million cells, and gives its memory back', () => {
    const grid = new Grid(1024, 1023);
    for (let y = 1; y < 1023; y += 2) grid.fillRect((y >> 1) % 2, y, 1023, 1, BLOCKED);
    const count = () =>
      blockingCells(grid, [{ start: at(0, 0), goal: at(0, 1022) }]).cells.reduce((sum, mark) => sum + mark);
    expect(count()).toBe(512 * 1024 + 511);
    const before = memoryUsage();
    count();
    expect(memoryUsage()).toEqual(before);
    grid.dispose();
  });
});

it('unreachableCells and fittingCells agree with a search and a look at each cell', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seededRandom(seed);
    const twins = new TwinGrids(random, {
      maxSide: seed % 10 === 0 ? 45 : 14,
      palette: 'uniform',
      links: random.pick([0, 6]),
    });
    const { map, grid } = twins;
    const options = { diagonals: random.pick(DIAGONALS), size: random.pick([1, 1, 2, 3]) };
    const starts = twins.cells(3).slice(random.int(2));
    const steps = new LegalSteps(map, options);
    const fits = map.cells().map((cell) => Number(steps.canStand(cell)));
    const unreachable = unreachableCellsOf(map, starts, options);
    expect([...fittingCells(grid, options.size).cells], `seed ${seed}`).toEqual(fits);
    expect([...unreachableCells(grid, starts, options).cells], `seed ${seed}`).toEqual(unreachable);
    grid.dispose();
  }
});

it('a mask is refilled in place, and left alone by a call that fails', () => {
  const grid = gridOf('.#.');
  const out = fittingCells(grid, 1);
  const { cells } = out;
  expect(unreachableCells(grid, at(0, 0), {}, out)).toBe(out);
  expect(out.cells).toBe(cells);
  expectError(
    () => unreachableCells(grid, [at(0, 0), at(3, 0)], {}, out),
    'out-of-bounds',
    /starts\[1\].x is 3/,
  );
  expectError(
    () => blockingCells(grid, [{ start: at(0, 0), goal: [] }], {}, out),
    'invalid-argument',
    /routes\[0\].goal/,
  );
  expectError(() => blockingCells(grid, [], { size: 2 }, out), 'invalid-argument', /size/);
  expectError(() => fittingCells(grid, 0, out), 'invalid-argument', /size is 0/);
  expectError(() => fittingCells({}, 1, out), 'invalid-argument', /a Grid/);
  expect(picture(out)).toBe('..x');
  expect(picture(fittingCells(grid, 8192))).toBe('...');
  grid.dispose();
  expectError(() => fittingCells(grid, 1), 'disposed');
});
