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

test('refuses what it cannot convert', () => {
  expectError(() => space({ cellSize: 0 }), 'invalid-argument', /cellSize is 0/);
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
