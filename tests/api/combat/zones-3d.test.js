import fc from 'fast-check';
import { circle, Grid, init, rect, sector, TargetIndex, World, zoneOf, zoneOf3D } from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { cross, referenceZone3D } from '../../reference/shapes-3d.js';
import { expectError } from '../../support/errors.js';
import { seededRandom } from '../../support/random.js';
import { directions, directions3D, real, shapes, shapes3D, whole } from './arbitraries.js';

let index;
beforeAll(async () => {
  await init();
  index = new TargetIndex();
  return () => index.dispose();
});

const vector = ([x, y, z]) => ({ x, y, z });
const facing = (forward, right) => ({ x: 0, y: 0, z: 0, forward: vector(forward), right: vector(right) });
const EAST = facing([1, 0, 0], [0, 1, 0]);

/** The zone, once zoneOf3D and the index are seen to agree on it. */
function zone(shape, attacker, [x, y, z, radius]) {
  index.update({ xyz: [x, y, z], radius });
  const { attack, warn } = index.query(shape, attacker);
  const found = zoneOf3D(shape, attacker, { x, y, z, radius });
  expect(attack.length ? 'attack' : warn.length ? 'warn' : 'outside').toBe(found);
  return found;
}

describe('edges', () => {
  const dome = circle({ radius: 5, warnRadius: 9, minRadius: 4 });
  const cone = sector({ radius: 7, degrees: 90 });
  const ray = sector({ radius: 9, degrees: 0 });
  const wall = rect({ length: 4, halfWidth: 3, warnLength: 6 });
  const box = rect({ ...wall, halfHeight: 2 });
  const slanted = facing([1, 1, 0], [0, 0, 1]);
  const [skewed, parallel] = [facing([1, 0, 0], [3, 4, 0]), facing([1, 0, 0], [-2, 0, 0])];
  test.each([
    ['a sphere has a ball whose centre is beyond it', circle({ radius: 5 }), EAST, [0, 0, 6, 2], 'attack'],
    ['a sphere has a ball that touches it', dome, EAST, [2, 3, 6, 2], 'attack'],
    ['a warning zone has a ball that touches it', dome, EAST, [2, 6, 9, 2], 'warn'],
    ['a ball that reaches out of the hole is inside', dome, EAST, [1, 2, 2, 1], 'attack'],
    ['a ball within the hole is outside', dome, EAST, [1, 1, 2, 1], 'outside'],
    ['a cone has a ball that touches its side', cone, slanted, [3, -2, 0, 2], 'attack'],
    ['a cone has a ball that touches its rim', cone, slanted, [10, -4, 0, 5], 'attack'],
    ['a cone has a ball that touches its apex', cone, EAST, [-2, 1, 0, 3], 'attack'],
    ['a ray has a ball that grazes it', ray, slanted, [2, 2, 3, 3], 'attack'],
    ['a ray lacks a ball on its line behind it', ray, EAST, [-3, 0, 0, 2], 'outside'],
    ['a rect has no top by default', wall, EAST, [4, 0, 1e7], 'attack'],
    ['a box has its far face', box, EAST, [4, 2, 1], 'attack'],
    ['a box lacks its top', box, EAST, [2, 0, 2], 'outside'],
    ['a box lacks its bottom', box, EAST, [2, 0, -2], 'outside'],
    ['a warning zone is no taller', box, EAST, [5, 0, 2], 'outside'],
    ['a box has a ball that touches its far face', box, EAST, [5, 2, 1, 1], 'attack'],
    ['a box lacks a ball that touches an edge of that face', box, EAST, [5, 2, 2, 1], 'warn'],
    ['a box lacks a ball that touches its near face', box, EAST, [-1, 0, 0, 1], 'outside'],
    ['a box lacks a ball that touches its side', box, EAST, [2, 4, 0, 1], 'outside'],
    ['a box lacks a ball that touches its top', box, EAST, [2, 0, 3, 1], 'outside'],
    ['a box lacks a ball that touches its corner', box, EAST, [7, 5, 4, 3], 'outside'],
    ['a box of no height is empty', rect({ ...box, halfHeight: 0 }), EAST, [2, 0, 0, 1], 'outside'],
    ['a box of no length only warns', rect({ ...box, length: 0 }), EAST, [0, 0, 0, 1], 'warn'],
    ['sideways is measured along a skewed right', wall, skewed, [4, -6, 9], 'attack'],
    ['a skewed box is not symmetric', wall, skewed, [4, 1, 0], 'outside'],
    ['a skewed box is as tall as any', box, skewed, [4, -6, 1.9], 'attack'],
    ['a parallel right leaves a slab', wall, parallel, [2, 90, -90], 'attack'],
    ['that slab has a ball that enters it', wall, parallel, [4, 90, 0, 1.5], 'attack'],
    ['that slab ends at halfWidth', wall, parallel, [4, 90, 0, 1], 'outside'],
  ])('%s', (_, shape, attacker, target, expected) => expect(zone(shape, attacker, target)).toBe(expected));

  test('are exact for balls and turned boxes with whole numbers', () => {
    const random = seededRandom(1);
    // Three directions at right angles, each of length 3 or 7.
    const frames = [
      [3, [1, 2, 2], [2, 1, -2], [2, -2, 1]],
      [7, [2, 3, 6], [3, -6, 2], [6, 2, -3]],
    ];
    for (let round = 0; round < 300; round++) {
      const [n, f, r, u] = random.pick(frames);
      const [k, m, length, width, height, gap] = [36, 36, 9, 9, 9, 3].map((most) => 1 + random.int(most));
      const attacker = facing(
        f.map((part) => part * k),
        r.map((part) => part * m),
      );
      const box = rect({ length: n * length, halfWidth: n * width, halfHeight: n * height });
      const zones = (shape, [a, s, h], radius) =>
        [-0.5, 0, 0.5].map((more) => {
          const centre = f.map((_, i) => a * f[i] + s * r[i] + h * u[i]);
          return zone(shape, attacker, [...centre, n * radius + more]);
        });
      const [closed, open] = ['attack', 'outside'].map((touching) => ['outside', touching, 'attack']);
      expect(zones(box, [length + gap, width - 1, 1 - height], gap)).toEqual(closed);
      expect(zones(box, [length + gap, width, 0], gap)).toEqual(open);
      expect(zones(box, [-gap, 0, 0], gap)).toEqual(open);
      expect(zones(box, [1, -width - gap, 0], gap)).toEqual(open);
      expect(zones(box, [1, 0, height + gap], gap)).toEqual(open);
      expect(zones(box, [1, width + 3 * gap, -height - 4 * gap], 5 * gap)).toEqual(open);
      expect(zones(box, [length + gap, width + 2 * gap, height + 2 * gap], 3 * gap)).toEqual(open);
      const half = sector({ radius: 5 * n * Math.ceil(length / 3), degrees: 180 });
      const rim = Math.ceil(length / 3);
      expect(zones(half, [-gap, 3 * rim, 4 * rim], gap)).toEqual(closed);
      expect(zones(half, [-3 * gap, 0, 5 * rim + 4 * gap], 5 * gap)).toEqual(closed);
    }
  });
});

test('zoneOf3D agrees with the reference for points and balls', () => {
  const place = real(-8, 8);
  const point = { x: place, y: place, z: place };
  const attackers = fc.record({ ...point, forward: directions3D(place), right: directions3D(place) });
  const targets = fc.record({ ...point, radius: fc.oneof(fc.constant(0), real(0, 8), real(0, 8)) });
  const seen = new Set();
  const agrees = (shape, attacker, target) => {
    const { zone, clearance } = referenceZone3D(shape, attacker, target);
    seen.add(`${shape.kind} ${zone}`);
    return clearance < 1e-6 || zoneOf3D(shape, attacker, target) === zone;
  };
  fc.assert(fc.property(shapes3D(real(0, 14)), attackers, targets, agrees), { seed: 6, numRuns: 20_000 });
  expect(seen.size).toBe(9);
});

test('a ball just reaches a skewed box from its distance in the reference', () => {
  const random = seededRandom(7);
  const some = (size) => [0, 0, 0].map(() => Math.fround((random() - 0.5) * size));
  for (let round = 0; round < 3000; round++) {
    const box = rect({ length: 4, halfWidth: 2, halfHeight: random.pick([1, 3, undefined]) });
    const [attacker, centre] = [facing(some(9), some(0.1)), some(20)];
    const { zone: ofCentre, clearance } = referenceZone3D(box, attacker, vector(centre));
    if (ofCentre === 'attack') continue;
    const zones = [1 - 1e-6, 1 + 1e-6].map((part) => zone(box, attacker, [...centre, clearance * part]));
    expect(zones).toEqual(['outside', 'attack']);
  }
});

test('in a plane, balls are discs, on edges too', () => {
  const targets = fc.record({ x: whole(-9, 9), y: whole(-9, 9), radius: whole(0, 5) });
  const agrees = (shape, { x, y }, target) =>
    zoneOf3D(shape, facing([x, y, 0], cross([0, 0, 2], [x, y, 0])), { ...target, z: 0 }) ===
    zoneOf(shape, { x: 0, y: 0, forward: { x, y } }, target);
  fc.assert(fc.property(shapes(whole(0, 8)), directions(whole(-4, 4)), targets, agrees), {
    seed: 8,
    numRuns: 20_000,
  });
});

test('a rect has a halfHeight only if it is given one', () => {
  const sizes = { length: 4, halfWidth: 3 };
  expect(rect(sizes)).toStrictEqual({ kind: 'rect', ...sizes });
  expect(rect({ ...sizes, halfHeight: 0 })).toStrictEqual({ kind: 'rect', ...sizes, halfHeight: 0 });
});

test('two dimensions and worlds ignore halfHeight', () => {
  const flat = rect({ length: 4, halfWidth: 3, halfHeight: 0 });
  const attacker = { x: 1, y: 1, forward: { x: 1, y: 0 } };
  expect(zoneOf(flat, attacker, { x: 3, y: 1 })).toBe('attack');
  index.update({ xy: [3, 1] });
  expect(index.query(flat, attacker).attack).toHaveLength(1);
  expect(index.queryAll(flat, { xy: [1, 1], forward: [1, 0] }).targets).toHaveLength(1);

  const grid = new Grid(8, 8);
  const hashes = [flat, rect({ length: 4, halfWidth: 3 })].map((shape) => {
    const world = new World(grid);
    const guard = world.add({ ...attacker, team: 0, weapon: { shape } });
    const foe = world.add({ x: 3, y: 1, team: 1 });
    world.step();
    expect(world.get(guard).target).toBe(foe);
    expect([...world.query(shape, attacker).attack]).toEqual([foe]);
    const hash = world.hash();
    world.dispose();
    return hash;
  });
  expect(hashes[0]).toBe(hashes[1]);
  grid.dispose();
});

const BOX = rect({ length: 1, halfWidth: 1, halfHeight: 1 });
test.each([
  [() => rect({ ...BOX, halfHeight: -1 }), /rect\.halfHeight is -1/],
  [() => rect({ ...BOX, halfHeight: Infinity }), /rect\.halfHeight is Infinity/],
  [() => circle({ radius: 1, halfHeight: 1 }), /no setting "halfHeight"/],
  [() => zoneOf3D({ ...BOX, halfHeight: '2' }, EAST, EAST), /shape\.halfHeight is "2"/],
  [() => zoneOf3D(BOX, EAST, { ...EAST, radius: NaN }), /target\.radius is NaN/],
  [() => zoneOf3D(BOX, facing([1, 2, 3], [-2, -4, -6]), EAST), /attacker\.right is \(-2, -4, -6\).*parallel/],
])('misuse %# is refused with %s', (call, message) => expectError(call, 'invalid-argument', message));

test('heights and radii go up to 1e7', () => {
  expect(zone(rect({ ...BOX, halfHeight: 1e7 }), { ...EAST, z: -1e7 }, [1, 0, 1e7 - 1, 1e7])).toBe('attack');
  expectError(() => rect({ ...BOX, halfHeight: 1e7 + 1 }), 'limit');
  expectError(() => zoneOf3D(BOX, EAST, { ...EAST, radius: 1e7 + 1 }), 'limit');
});
