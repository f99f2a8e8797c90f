// The manual's promises on maps small enough to work out by hand, which also hold the reference to account.
import { BLOCKED, circle, Grid, init, memoryUsage, sector } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { at, DIAGONALS, gridOf } from '../../support/random-grids.js';

beforeAll(init);

const origin = at(0, 0);
const WALL = { blocked: true };

describe('a mover', () => {
  test('pays within the range of costs, is stopped by any wall, and is replaced whole', () => {
    const grid = gridOf('.5#');
    grid.fillTerrain(0, 0, 3, 1, 'road');
    const costsWith = (mover) => {
      grid.defineMover('cart', mover);
      return [1, 2].map((x) => grid.findPath(origin, at(x, 0), { mover: 'cart' }).cost);
    };
    expect(costsWith({ terrain: { road: 10_000 } })).toEqual([10_000, Infinity]);
    expect(costsWith({ otherwise: 0.5 })).toEqual([2.5, Infinity]);
    expect(costsWith({})).toEqual([5, Infinity]);
    grid.setCost(1, 0, 0.5);
    expect(costsWith({ terrain: { road: 0.01 } })).toEqual([Math.fround(0.01), Infinity]);
  });

  test('is read when it is defined, and knows a terrain that is painted later', () => {
    const [grid, tank] = [gridOf('...'), { terrain: { ['__proto__']: BLOCKED } }];
    grid.defineMover('tank', tank);
    tank.terrain = {};
    expect(grid.isConnected(origin, at(2, 0), { mover: 'tank' })).toBe(true);
    grid.setTerrain(1, 0, '__proto__');
    expect(grid.isConnected(origin, at(2, 0), { mover: 'tank' })).toBe(false);
    expect([grid.isConnected(origin, at(2, 0)), grid.hasLineOfSight(origin, at(2, 0))]).toEqual([true, true]);
  });

  test('has an index of its own, which follows edits to its ground', () => {
    const grid = gridOf('..../..../....');
    grid.defineMover('tank', { terrain: { forest: BLOCKED } });
    grid.prepare({ mover: 'tank' });
    expect(grid.prepared).toBe(true);
    grid.fillTerrain(1, 0, 1, 2, 'forest');
    expect([grid.prepared, grid.findPath(origin, at(3, 0), { mover: 'tank' }).cost]).toEqual([true, 7]);
  });

  test('whose ground has one cost is served by jump search, which needs no label for each cell', () => {
    const grid = new Grid(1024, 1024);
    grid.fillTerrain(500, 0, 9, 900, 'forest');
    grid.defineMover('tank', { terrain: { forest: BLOCKED } });
    const bytesFor = (algorithm) => {
      const before = memoryUsage().used;
      grid.findPath(origin, at(1000, 0), { mover: 'tank', algorithm });
      return memoryUsage().used - before;
    };
    bytesFor('auto');
    expect(bytesFor('astar')).toBeGreaterThan(3 << 20);
    grid.dispose();
  });
});

test('rounding of heights is forgiven, a real excess is not, and a link ignores both', () => {
  const grid = gridOf('....');
  grid.setHeights(0, 0, 4, 1, [0.2, 0.3, 0.401, 9]);
  grid.defineMover('cart', { maxClimb: 0.1 });
  const reach = (from) => grid.movementRange(from, 9, { mover: 'cart' }).points.map(({ x }) => x);
  expect([reach(origin), reach(at(3, 0))]).toEqual([
    [0, 1],
    [3, 2, 1, 0],
  ]);
  grid.addLink(at(1, 0), at(3, 0));
  expect(reach(origin)).toEqual([0, 1, 3, 2]);
});

describe('an edge', () => {
  test.each([
    [WALL, [false, false, false]],
    [{ blocked: true, opaque: false }, [false, false, true]],
    [{ opaque: true }, [true, true, false]],
    [{ oneWay: true }, [false, true, true]],
    [{ oneWay: true, blocked: true }, [false, true, false]],
    [null, [true, true, true]],
  ])('%j, set from the right, allows going right, going left and sight: %j', (edge, expected) => {
    const [grid, right] = [gridOf('..'), at(1, 0)];
    const allowed = () => [
      grid.isConnected(origin, right),
      grid.isConnected(right, origin),
      grid.hasLineOfSight(origin, right),
    ];
    grid.setEdge(origin, right, { oneWay: true, opaque: true });
    grid.setEdge(right, origin, edge);
    expect(allowed()).toEqual(expected);
    const got = grid.getEdge(origin, right);
    grid.setEdge(origin, right, WALL);
    grid.setEdge(got?.from ?? origin, got?.to ?? right, got);
    expect(allowed()).toEqual(expected);
  });

  test.each([
    ['../..', [], ['no-corners', 'one-corner', 'always']],
    ['../..', [at(1, 0)], ['one-corner', 'always']],
    ['../#.', [at(1, 0)], ['always']],
    ['../..', [at(1, 0), at(0, 1)], []],
  ])('on %s, with walls toward %j, leaves a diagonal step to %j', (picture, walled, rules) => {
    const grid = gridOf(picture);
    for (const cell of walled) grid.setEdge(origin, cell, WALL);
    const isOneStep = (diagonals) => grid.findPath(origin, at(1, 1), { diagonals }).points.length === 2;
    expect(DIAGONALS.filter(isOneStep)).toEqual(rules);
  });

  test('with a link across it is a fence with a cost', () => {
    const grid = gridOf('..');
    grid.setEdge(origin, at(1, 0), WALL);
    grid.addLink(origin, at(1, 0), { cost: 4 });
    expect(grid.findPath(origin, at(1, 0))).toMatchObject({ cost: 4, links: [0] });
  });

  test('stops a ray, whose cell is the one beyond', () => {
    const grid = gridOf('...');
    grid.setEdge(at(1, 0), at(2, 0), { opaque: true });
    const hit = { x: 2, y: 0.25, distance: 0.5, cell: at(1, 0), normal: at(1, 0) };
    expect(grid.raycast(at(2.5, 0.25), at(0.5, 0.25))).toEqual(hit);
  });
});

describe('hexes', () => {
  test.each([
    ['hex-odd-r', [1, 0, 2, 0, 0, 1, 2, 1, 1, 2, 2, 2]],
    ['hex-even-r', [0, 0, 1, 0, 0, 1, 2, 1, 0, 2, 1, 2]],
    ['hex-odd-q', [1, 0, 0, 1, 2, 1, 0, 2, 1, 2, 2, 2]],
    ['hex-even-q', [0, 0, 1, 0, 2, 0, 0, 1, 2, 1, 1, 2]],
  ])('%s gives (1, 1) these neighbours', (topology, xy) => {
    expect(new Grid(3, 3, { topology }).neighbors(at(1.9, 1.9)).flatMap(({ x, y }) => [x, y])).toEqual(xy);
  });

  test('sight along a side passes one wall but not two, nor one at the rim', () => {
    const sees = (picture, x) =>
      gridOf(picture, { topology: 'hex-odd-r' }).hasLineOfSight(at(x, 0), at(x, 2));
    expect(['../#./..', '../.#/..', '../##/..'].map((picture) => sees(picture, 1))).toEqual([
      true,
      true,
      false,
    ]);
    expect(['../../..', '../#./..'].map((picture) => sees(picture, 0))).toEqual([true, false]);
  });

  test('a circle is a hexagon, and a sector of 60° holds both of its edges', () => {
    const grid = new Grid(9, 9, { topology: 'hex-even-q' });
    const count = (shape) => grid.cellsIn(shape, { x: 4.9, y: 4.1, forward: at(1, 0) }).points.length;
    expect([0, 1, 2, 3].map((radius) => count(circle({ radius })))).toEqual([1, 7, 19, 37]);
    expect(count(sector({ radius: 3, degrees: 60 }))).toBe(10);
  });
});

describe('tactics', () => {
  test('a turn costs, but not the first step or the one after a link', () => {
    const grid = gridOf('..#./#.#.');
    grid.addLink(at(1, 1), at(3, 1));
    expect(grid.findPath(origin, at(3, 0), { turnCost: 10 }).cost).toBe(14);
  });

  test('a diagonal counts as diagonalCost in a distance, as in a path', () => {
    const [grid, question] = [new Grid(6, 3), [origin, at(5, 2), { diagonals: 'always', diagonalCost: 1.5 }]];
    expect([grid.distance(...question), grid.findPath(...question).cost]).toEqual([6, 6]);
  });

  test('a zone of control may be entered, and left only at the start', () => {
    const range = gridOf('.....').movementRange(at(1, 0), 9, { endsMove: Int32Array.of(1, 0, 3, 0) });
    expect(range.points.map(({ x }) => x).sort()).toEqual([0, 1, 2, 3]);
  });

  test('a path in a range passes through a friend, on whom it cannot end', () => {
    const range = gridOf('....').movementRange(origin, 2, { noStop: [at(1, 0)] });
    expect([...range.pathTo(at(2.5, 0.5)).xy]).toEqual([0, 0, 1, 0, 2, 0]);
    expect([1, 3].map((x) => range.pathTo(at(x, 0)).reason)).toEqual(['no-route', 'no-route']);
  });

  test('a room shows all of its walls and nothing behind them', () => {
    const { points } = gridOf('#####./#...#./#####.').fieldOfView(at(1, 1));
    expect([points.length, points.some(({ x }) => x === 5)]).toEqual([15, false]);
  });
});
