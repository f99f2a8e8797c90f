import { space, TargetIndex, zoneOf, circle } from 'gridstrike';
import { expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';

test('converts between pixels and cells', () => {
  const pixels = space({ cellSize: 32, origin: { x: -64, y: 16 } });
  expect(pixels.toGrid({ x: -80, y: 96 })).toEqual({ x: -0.5, y: 2.5 });
  expect(pixels.cellAt({ x: -80, y: 96 })).toEqual({ x: -1, y: 2 });
  expect(pixels.toWorld({ x: -0.5, y: 2.5 })).toEqual({ x: -80, y: 96 });
  expect(pixels.cellCenter({ x: 2.9, y: 0 })).toEqual({ x: 16, y: 32 });
  expect([pixels.lengthToGrid(48), pixels.lengthToWorld(2)]).toEqual([1.5, 64]);
  expect(pixels.pathToWorld({ xy: Int32Array.of(0, 0, 1, 0) })).toEqual([
    { x: -48, y: 32 },
    { x: -16, y: 32 },
  ]);
});

test("converts to a 3D engine's ground plane, at the origin's height", () => {
  const ground = space({ cellSize: 2, origin: { y: 7, z: 10 }, plane: 'xz' });
  expect(ground.toGrid({ x: 3, y: 99, z: 14 })).toEqual({ x: 1.5, y: 2 });
  expect(ground.toWorld({ x: 1.5, y: 2 })).toEqual({ x: 3, y: 7, z: 14 });
  expect(ground.directionToGrid({ x: 0, y: 5, z: -1 })).toEqual({ x: 0, y: -1 });
  expect(ground.directionToWorld({ x: 0, y: -1 })).toEqual({ x: 0, y: 0, z: -1 });
});

const near = ({ x, y }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
const HEXES = ['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'];

test('lays hexes out from the top left of the box around them', () => {
  const centres = (topology) => {
    const path = { xy: [0, 0, 1, 1] };
    return space({ topology, cellSize: 10, origin: { x: 100 } })
      .pathToWorld(path)
      .flatMap(({ x, y }) => [x, y]);
  };
  const [tip, next] = [10 / Math.sqrt(3), 25 / Math.sqrt(3)];
  const expected = [
    [105, tip, 120, next],
    [110, tip, 115, next],
    [100 + tip, 5, 100 + next, 20],
    [100 + tip, 10, 100 + next, 15],
  ];
  expect(HEXES.map(centres)).toEqual(expected.map((all) => all.map((value) => expect.closeTo(value, 6))));
});

test.each(HEXES)(
  'in %s a point is in the hex with the nearest centre, and converts both ways',
  (topology) => {
    const pixels = space({ topology, cellSize: 7, origin: { x: 3, y: -2 } });
    for (let at = 0; at < 2000; at++) {
      const point = { x: 30 * Math.sin(at), y: 30 * Math.cos(at * at) };
      const distanceTo = (cell) =>
        Math.hypot(pixels.cellCenter(cell).x - point.x, pixels.cellCenter(cell).y - point.y);
      const cell = pixels.cellAt(point);
      const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ x: cell.x + dx, y: cell.y + dy })));
      expect(distanceTo(cell)).toBe(Math.min(...around.map(distanceTo)));
      expect(pixels.toWorld(pixels.toGrid(point))).toEqual(near(point));
      if (at > 0) expect(pixels.toGrid(pixels.toWorld(point))).toEqual(near(point));
    }
  },
);

test('squashed hexes keep their neighbours in the same directions', () => {
  const pixels = space({ topology: 'hex-odd-r', hexSize: { width: 14, height: 12, side: 6 }, plane: 'xz' });
  expect(pixels.cellCenter({ x: 0, y: 1 })).toEqual({ x: 14, y: 0, z: 15 });
  const length = Math.hypot(7, 9);
  const heading = pixels.directionToGrid({ x: 7, z: 9 });
  expect(heading).toEqual(near({ x: length / 2, y: (length * Math.sqrt(3)) / 2 }));
  expect(pixels.directionToWorld(heading)).toEqual({ x: expect.closeTo(7), y: 0, z: expect.closeTo(9) });
  expect([pixels.lengthToWorld(2), pixels.directionToGrid({ x: 0, z: 0 })]).toEqual([28, { x: 0, y: 0 }]);
});

test('refuses what it cannot convert', () => {
  expectError(() => space({ cellSize: 0 }), 'invalid-argument', /cellSize is 0/);
  const hexSize = { width: 8, height: 6, side: 7 };
  expectError(() => space({ topology: 'hex' }), 'invalid-argument', /topology is "hex"/);
  expectError(() => space({ hexSize }), 'invalid-argument', /topology of hexes/);
  expectError(() => space({ topology: 'hex-odd-r', hexSize }), 'invalid-argument', /hexSize.side is 7/);
  expectError(() => space({ plane: 'yz' }), 'invalid-argument', /plane is "yz"/);
  expectError(
    () => space({ plane: 'xz' }).toGrid({ x: 1, y: 1 }),
    'invalid-argument',
    /point\.z is undefined/,
  );
});

test('spaces and shapes need no init(), but range checks do', () => {
  const [tower, centre] = [circle({ radius: 1 }), space().cellCenter({ x: 0, y: 0 })];
  expectError(() => zoneOf(tower, centre, centre), 'not-initialized');
  expectError(() => new TargetIndex(), 'not-initialized');
});
