import { BLOCKED, Grid, init } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { barriersOf, lengthOf, shortestLines } from '../../reference/routes.js';
import { centreOf } from '../../reference/sight.js';
import { LegalSteps } from '../../reference/steps.js';
import { at, gridOf } from '../../support/random-grids.js';
import { assertRightRoute, RADII, somePosition } from '../../support/route-checks.js';
import { forRandomMaps, SQUARE_MIXES } from './seeded.js';

beforeAll(init);

test.each(SQUARE_MIXES)(
  'with %s, a route is legal for its disc and costs what its lines do',
  (_, features) => {
    const statuses = new Set();
    let route;
    forRandomMaps(80, features, {}, (twins, random) => {
      for (let left = 5; left > 0; left--) {
        twins.edit();
        const options = {
          radius: twins.random.pick(RADII),
          mover: twins.someMoverName(),
          partial: random() < 0.3,
        };
        const [from, to] = [somePosition(twins), somePosition(twins)];
        route = twins.grid.findRoute(from, to, options, route);
        assertRightRoute(twins.map, route, from, to, options);
        statuses.add(route.status);
      }
    });
    expect(statuses.size).toBe(3);
  },
);

test.each([0, 0.25, 0.4])('on even ground a disc of radius %d goes nearly the shortest way', (radius) => {
  const ratios = [];
  forRandomMaps(40, [], { palette: 'uniform', maxSide: 20, links: 0 }, (twins, random) => {
    const { grid, map } = twins;
    for (let left = random.int(25); left > 0; left--) {
      const side = twins.someSide();
      if (side) twins.setEdge(...side, { blocked: true });
    }
    const shortest = shortestLines(barriersOf(map, new LegalSteps(map)), radius);
    for (let left = 3; left > 0; left--) {
      const [from, to] = [centreOf(twins.likelyOpenCell()), centreOf(twins.likelyOpenCell())];
      const { status, cost } = grid.findRoute(from, to, { radius });
      if (status === 'found' && lengthOf(from, to) > 3)
        ratios.push(cost / Math.fround(twins.randomCost()) / shortest(from, to));
    }
  });
  expect(ratios.length).toBeGreaterThan(30);
  expect(Math.min(...ratios)).toBeGreaterThan(0.997);
  // Its corners are square, which costs a wider disc more than the true arcs do.
  expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.01 + radius / 10);
  expect(Math.max(...ratios)).toBeLessThan(1.1 + radius / 2);
});

test('the reference knows the line round the end of a wall, with its arcs', () => {
  const barriers = [
    [at(5, 0), at(5, 1)],
    [at(5, -50), at(5, 0)],
  ];
  expect(shortestLines(barriers)(at(2, -3), at(8, -3))).toBeCloseTo(10, 4);
  expect(shortestLines(barriers, 0.5)(at(4.5, -3), at(5.5, -3))).toBeCloseTo(8 + Math.PI / 2, 1);
});

test('a route stays straight over gently varying costs, and goes round mud', () => {
  const costs = Array.from({ length: 40 * 20 }, (_, cell) => 1 + ((cell * 7) % 11) / 2000);
  const grid = Grid.fromCosts(40, 20, costs);
  const ends = [at(1.3, 2.6), at(38.2, 15.1)];
  expect(grid.findRoute(...ends).points).toEqual(ends);
  grid.fillRect(15, 4, 10, 10, 50);
  const { cost, points } = grid.findRoute(...ends);
  expect(points.length).toBeGreaterThan(2);
  expect(cost).toBeLessThan(1.1 * lengthOf(...ends));
});

test('not even a point squeezes between two walls that touch at a corner', () => {
  expect(gridOf('.#/#.').findRoute(at(0.5, 0.5), at(1.5, 1.5))).toMatchObject({
    status: 'unreachable',
    reason: 'no-route',
  });
});

test('a route to a point beside a wall ends as near as the disc fits', () => {
  const grid = new Grid(8, 3);
  grid.fillRect(6, 0, 1, 3, BLOCKED);
  const { status, points } = grid.findRoute(at(1, 1.5), at(5.9, 1.5), { radius: 0.25 });
  expect([status, points]).toEqual(['found', [at(1, 1.5), at(5.75, 1.5)]]);
});
