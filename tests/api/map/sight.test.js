import assert from 'node:assert/strict';
import { circle, coverage, init, rect, sector } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { neighborsOf } from '../../reference/board.js';
import { lengthOf, sideBetween } from '../../reference/routes.js';
import { fieldOfView, isSegmentClear, sees } from '../../reference/sight.js';
import { assertRightCellsIn, assertRightZone } from '../../support/map-checks.js';
import { at } from '../../support/random-grids.js';
import { forRandomMaps, MIXES } from './seeded.js';

beforeAll(init);

const inside = (random, { x, y }) => at(x + (1 + random.int(3)) / 4, y + (1 + random.int(3)) / 4);

function someAttack(twins, random) {
  const size = () => random.int(28) / 4;
  const shape = random.pick([
    () => circle({ radius: 2 + size(), warnRadius: 12, minRadius: random.int(3) }),
    () => sector({ radius: 1 + size(), degrees: random.int(361), minRadius: random.int(2) }),
    () => rect({ length: size(), halfWidth: size() / 2 }),
  ])();
  const forward = at(random.int(7) - 3, random.pick([-2, -1, 1, 3]));
  return [shape, { ...inside(random, twins.cell()), forward }, random() < 0.5];
}

describe.each(MIXES.filter(([name]) => !['terrain', 'heights'].includes(name)))('with %s', (_, features) => {
  test('line of sight matches the reference, both ways, under edits', () => {
    const answers = new Set();
    forRandomMaps(60, features, {}, (twins) => {
      for (let left = 60; left > 0; left--) {
        if (left % 10 === 0) twins.edit();
        const [a, b] = [twins.cell(), twins.cell()];
        const expected = sees(twins.map, a, b);
        const both = [twins.grid.hasLineOfSight(a, b), twins.grid.hasLineOfSight(b, a)];
        assert.deepEqual(both, [expected, expected], JSON.stringify([a, b]));
        answers.add(expected);
      }
    });
    expect(answers.size).toBe(2);
  });

  test('a field of view has the cells that are seen and the walls beside them', () => {
    let view;
    forRandomMaps(
      60,
      features,
      (random) => ({ maxSide: random.pick([10, 10, 20]) }),
      (twins, random) => {
        for (let left = 4; left > 0; left--) {
          twins.edit();
          const [eye, radius] = [
            twins.likelyOpenCell(),
            random.pick([undefined, 0, 1, 1.5, 4, Math.sqrt(13), 9, Infinity]),
          ];
          view = twins.grid.fieldOfView(eye, { radius }, view);
          assert.deepEqual(view.points, fieldOfView(twins.map, eye, radius), JSON.stringify({ eye, radius }));
        }
      },
    );
  });

  // Here the grid's own sight, which is checked above, stands in for the slow reference.
  test('a wide field of view holds exactly the clear cells that hasLineOfSight accepts', () => {
    forRandomMaps(12, features, { maxSide: 150 }, (twins, random) => {
      const { grid, map } = twins;
      twins.fillRect(0, 0, map.width, map.height, 1);
      for (let left = random.int(map.costs.length >> 6); left > 0; left--) twins.toggleSomeCell();
      const eye = twins.cell();
      const isClear = ({ x, y }) => !grid.isOpaque(x, y);
      const expected = map.cells().filter((cell) => isClear(cell) && grid.hasLineOfSight(eye, cell));
      assert.deepEqual(grid.fieldOfView(eye).points.filter(isClear), expected);
    });
  });

  test('cellsIn and coverage have the cells of a shape', () => {
    let cells;
    forRandomMaps(70, features, {}, (twins, random) => {
      const [shape, pose, lineOfSight] = someAttack(twins, random);
      cells = twins.grid.cellsIn(shape, pose, { lineOfSight }, cells);
      assertRightCellsIn(twins.map, cells, shape, pose, lineOfSight);
      const { attackers } = coverage(twins.grid, [{ ...pose, weapon: { shape, lineOfSight } }]);
      assertRightZone(twins.map, (index) => attackers[index] === 1, shape, pose, lineOfSight);
      const covered = twins.map.cells().filter((_, index) => attackers[index] === 1);
      assert.deepEqual(cells.points, covered);
    });
  });
});

test('a ray is stopped both ways or neither, at the first opaque edge or cell', () => {
  let stoppedByEdges = 0;
  forRandomMaps(150, ['edges'], {}, (twins, random) => {
    const { grid, map } = twins;
    for (let left = 40; left > 0; left--) {
      const [a, b] = [inside(random, twins.cell()), inside(random, twins.cell())];
      const hit = grid.raycast(a, b);
      const isClear = isSegmentClear(map, a, b);
      assert.deepEqual([!hit, !grid.raycast(b, a)], [isClear, isClear], JSON.stringify([a, b]));
      if (!hit || hit.distance === 0) continue;
      assert.ok(Math.abs(lengthOf(a, hit) - hit.distance) < 1e-9);
      const share = (hit.distance / lengthOf(a, b)) * 1024;
      const [before, after] = [Math.ceil(share - 1e-6) - 1, Math.floor(share + 1e-6) + 1].map((parts) =>
        at(a.x + ((b.x - a.x) * parts) / 1024, a.y + ((b.y - a.y) * parts) / 1024),
      );
      const isInside = ({ x, y }) => x % 1 !== 0 && y % 1 !== 0;
      if (isInside(before)) assert.ok(isSegmentClear(map, a, before));
      if (isInside(after)) assert.ok(!isSegmentClear(map, a, after));
      if (map.isOpaque(hit.cell.x, hit.cell.y)) continue;
      const isOnSide = ([c, d]) => Math.abs(lengthOf(c, hit) + lengthOf(hit, d) - 1) < 1e-9;
      const edges = neighborsOf(map, hit.cell).filter((near) => map.edge(near, hit.cell)?.opaque);
      assert.ok(
        edges.some((near) => isOnSide(sideBetween(near, hit.cell))),
        JSON.stringify([a, b, hit]),
      );
      stoppedByEdges++;
    }
  });
  expect(stoppedByEdges).toBeGreaterThan(100);
});
