import fc from 'fast-check';
import { circle, init, rect, sector, zoneOf, zoneOf3D } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXACT_DEGREES, exactlyInside, referenceZone } from '../../reference/shapes.js';
import { referenceZone3D } from '../../reference/shapes-3d.js';
import { expectError } from '../../support/errors.js';
import { seededRandom } from '../../support/random.js';
import { directions, directions3D, real, shapes } from './arbitraries.js';

beforeAll(() => init());

const facing = (x, y) => ({ x: 0, y: 0, forward: { x, y } });
const EAST = facing(1, 0);

describe('edges', () => {
  const tower = circle({ radius: 5, warnRadius: 13, minRadius: 2 });
  const beam = sector({ radius: 7, degrees: 90 });
  const wall = rect({ length: 4, halfWidth: 3, warnLength: 6 });
  test.each([
    ['a circle has its rim', tower, EAST, [3, 4], 'attack'],
    ['a warning zone has its rim', tower, EAST, [5, 12], 'warn'],
    ['minRadius itself is inside', tower, EAST, [0, 2], 'attack'],
    ['nearer than minRadius is outside', tower, EAST, [1, 1], 'outside'],
    ['a disc that reaches out of the hole is inside', tower, EAST, [1, 0, 1], 'attack'],
    ['a sector has its edge', beam, facing(1, 1), [3, 0], 'attack'],
    ['a sector has its apex', beam, EAST, [0, 0], 'attack'],
    ['a sector has a disc that touches its edge', beam, facing(1, 1), [3, -2, 2], 'attack'],
    ['a sector has a disc that touches its corner', beam, facing(1, 1), [10, -4, 5], 'attack'],
    ['a sector has a disc that touches its apex', beam, EAST, [-3, 0, 3], 'attack'],
    ['0° is a ray', sector({ radius: 7, degrees: 0 }), facing(1, 3), [2, 6], 'attack'],
    ['0° is not a line', sector({ radius: 7, degrees: 0 }), facing(1, 3), [-2, -6], 'outside'],
    ['360° has what is dead behind', sector({ radius: 7, degrees: 360 }), EAST, [-7, 0], 'attack'],
    ['a rect has its far edge', wall, EAST, [4, 0], 'attack'],
    ['a rect lacks its near edge', wall, EAST, [0, 0], 'outside'],
    ['a rect lacks its sides', wall, EAST, [2, 3], 'outside'],
    ['a rect warns beyond its length', wall, EAST, [6, 2], 'warn'],
    ['a rect has a disc that touches its far edge', wall, EAST, [5, 0, 1], 'attack'],
    ['a rect lacks a disc that touches its side', wall, EAST, [2, 4, 1], 'outside'],
    ['a rect lacks a disc that touches its corner', wall, EAST, [9, 7, 5], 'outside'],
    ['a rect of no width is empty', rect({ length: 4, halfWidth: 0 }), EAST, [2, 0, 1], 'outside'],
  ])('%s', (_, shape, attacker, [x, y, radius], zone) => {
    expect(zoneOf(shape, attacker, { x, y, radius })).toBe(zone);
  });

  test('are exact for points with whole numbers up to 4,096', () => {
    const random = seededRandom(1);
    const wrong = [];
    const check = (shape, [x, y], forward) => {
      for (const offset of [
        [x, y],
        [x + 1, y],
        [x - 1, y],
        [x, y + 1],
        [x, y - 1],
      ]) {
        const inside = zoneOf(shape, facing(...forward), { x: offset[0], y: offset[1] }) === 'attack';
        if (inside !== exactlyInside(shape, offset, forward)) wrong.push({ shape, offset, forward });
      }
    };
    for (let round = 0; round < 2000; round++) {
      const [x, y] = [random.int(4095) - 2047, 1 + random.int(2047)];
      const onEdge = { 0: [x, y], 90: [x - y, x + y], 180: [-y, x], 270: [-x - y, x - y] };
      for (const degrees in onEdge)
        check(sector({ radius: 4096, degrees: +degrees }), onEdge[degrees], [x, y]);
      const [a, b, c] = random.pick([
        [3, 4, 5],
        [5, 12, 13],
        [20, 21, 29],
      ]);
      const [k, m, n] = [4096, 2048, 2048].map((most) => 1 + random.int(most / c - 1));
      check(circle({ radius: c * k }), [a * k, b * k], [1, 0]);
      const box = rect({ length: c * m, halfWidth: c * n });
      for (const side of [0, n]) check(box, [a * m - b * side, b * m + a * side], [a * k, b * k]);
    }
    expect(wrong).toEqual([]);
  });

  test('are exact for discs with whole numbers up to 256', () => {
    const random = seededRandom(2);
    for (let round = 0; round < 1000; round++) {
      // Scenes are laid out along the axes in fives, then turned by the 3-4-5 angle.
      const [k, reach, width, r] = [50, 12, 12, 5].map((most) => 1 + random.int(most));
      const zone = (shape, [fx, fy], ahead, side, radius) =>
        zoneOf(shape, facing(fx, fy), { x: 3 * ahead - 4 * side, y: 4 * ahead + 3 * side, radius });
      const box = rect({ length: 5 * reach, halfWidth: 5 * width });
      const atCorner = (radius) => zone(box, [3 * k, 4 * k], reach + 3 * r, width + 4 * r, radius);
      expect([atCorner(25 * r), atCorner(25 * r + 1)]).toEqual(['outside', 'attack']);
      const beam = sector({ radius: 5 * reach, degrees: 90 });
      const diagonal = [-Math.ceil(k / 2), 7 * Math.ceil(k / 2)];
      const atTip = (radius) => zone(beam, diagonal, reach + 3 * r, -4 * r, radius);
      expect([atTip(25 * r - 1), atTip(25 * r)]).toEqual(['outside', 'attack']);
      const atEdge = (radius) => zone(beam, diagonal, reach - 1, -r, radius);
      expect([atEdge(5 * r - 1), atEdge(5 * r)]).toEqual(['outside', 'attack']);
    }
  });

  test('of a cone are exact at multiples of 30° and 45°', () => {
    const wrong = [];
    const scale = 1365;
    for (const degrees of EXACT_DEGREES) {
      const shape = sector({ radius: 4095, degrees });
      for (const forward of [
        [1, 1, 0],
        [2, 1, 1],
        [0, 0, -3],
      ]) {
        const [x, y, z] = forward.map((part) => part * scale);
        for (let i = 0; i < 125; i++) {
          const offset = [i % 5, Math.floor(i / 5) % 5, Math.floor(i / 25)].map((part) => (part - 2) * scale);
          const target = { x: offset[0], y: offset[1], z: offset[2] };
          const inside = zoneOf3D(shape, { x: 0, y: 0, z: 0, forward: { x, y, z } }, target) === 'attack';
          if (inside !== exactlyInside(shape, offset, forward)) wrong.push({ degrees, forward, offset });
        }
      }
    }
    expect(wrong).toEqual([]);
  });
});

test('zoneOf agrees with the reference for points and discs', () => {
  const place = real(-10, 10);
  const attackers = fc.record({ x: place, y: place, forward: directions(place) });
  const targets = fc.record({ x: place, y: place, radius: fc.oneof(fc.constant(0), real(0, 6)) });
  const agrees = (shape, attacker, target) => {
    const { zone, clearance } = referenceZone(shape, attacker, target);
    return clearance < 1e-6 || zoneOf(shape, attacker, target) === zone;
  };
  fc.assert(fc.property(shapes(real(0, 16)), attackers, targets, agrees), { seed: 3, numRuns: 15_000 });
});

test('zoneOf3D agrees with the reference', () => {
  const place = real(-8, 8);
  const point = { x: place, y: place, z: place };
  const attackers = fc.record({ ...point, forward: directions3D(place), right: directions3D(place) });
  const agrees = (shape, attacker, target) => {
    const { zone, clearance } = referenceZone3D(shape, attacker, target);
    return clearance < 1e-6 || zoneOf3D(shape, attacker, target) === zone;
  };
  fc.assert(fc.property(shapes(real(0, 20)), attackers, fc.record(point), agrees), {
    seed: 4,
    numRuns: 5000,
  });
});

test('forward may have any length but zero', () => {
  const beam = sector({ radius: 7, degrees: 90 });
  for (const size of [5e-324, 1e-60, 1e-40, 1e39, 1.7e308]) {
    expect(zoneOf(beam, facing(size, size), { x: 3, y: 0 })).toBe('attack');
    expect(zoneOf(beam, facing(size, size), { x: 3, y: -0.001 })).toBe('outside');
  }
  expectError(
    () => zoneOf(beam, facing(0, 0), EAST),
    'invalid-argument',
    /attacker\.forward is a zero vector/,
  );
});

test('shapes are plain JSON', () => {
  expect(circle({ radius: 5 })).toStrictEqual({ kind: 'circle', radius: 5 });
  const stored = JSON.parse(JSON.stringify(sector({ radius: 2, warnRadius: 4, degrees: 10 })));
  expect(zoneOf(stored, EAST, { x: 3, y: 0, z: 99 })).toBe('warn');
});

const POINT = { x: 1, y: 1, z: 1 };
test.each([
  [() => circle({ radius: NaN }), /circle\.radius is NaN/],
  [() => circle({ radius: '5' }), /circle\.radius is "5"/],
  [() => circle({ radius: 5, warnRadius: 4 }), /warnRadius is 4, but must be at least radius \(5\)/],
  [() => circle({ radius: 5, minRadius: 6 }), /minRadius is 6/],
  [() => circle({ radius: 5, warnradius: 6 }), /no setting "warnradius"/],
  [() => circle(5), /circle is 5/],
  [() => sector({ radius: 5, degrees: 361 }), /degrees is 361/],
  [() => rect({ length: 4, halfWidth: -1 }), /halfWidth is -1/],
  [() => rect({ length: 4, halfWidth: 1, warnLength: 3 }), /warnLength is 3/],
  [() => zoneOf({ kind: 'cone' }, POINT, POINT), /shape\.kind is "cone"/],
  [() => zoneOf(null, POINT, POINT), /shape is null/],
  [() => zoneOf(rect({ length: 1, halfWidth: 1 }), POINT, POINT), /attacker\.forward is undefined/],
  [() => zoneOf(circle({ radius: 1 }), { x: 0, y: NaN }, POINT), /attacker\.y is NaN/],
  [() => zoneOf(circle({ radius: 1 }), POINT, { ...POINT, radius: -1 }), /target\.radius is -1/],
  [() => zoneOf3D(circle({ radius: 1 }), POINT, { x: 0, y: 0 }), /target\.z is undefined/],
  [() => zoneOf3D(rect({ length: 1, halfWidth: 1 }), { ...POINT, forward: POINT }, POINT), /attacker\.right/],
])('misuse %# is refused with %s', (call, message) => expectError(call, 'invalid-argument', message));

test('sizes and coordinates go up to 1e7', () => {
  expect(zoneOf(circle({ radius: 1e7 }), { x: -1e7, y: 0 }, { x: 1e7, y: 0, radius: 1e7 })).toBe('attack');
  expectError(() => circle({ radius: 1e7 + 1 }), 'limit');
  expectError(() => zoneOf(circle({ radius: 1 }), POINT, { x: -1e7 - 1, y: 0 }), 'limit');
});
