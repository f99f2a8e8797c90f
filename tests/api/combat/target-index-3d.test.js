import fc from 'fast-check';
import { circle, init, rect, sector, TargetIndex, zoneOf3D } from 'gridstrike';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { cross, referenceZone3D } from '../../reference/shapes-3d.js';
import { expectError } from '../../support/errors.js';
import { seededRandom } from '../../support/random.js';
import { real, shapes3D, whole } from './arbitraries.js';
import { hitsOf, sorted } from './hits.js';

let index;
beforeAll(() => init());
beforeEach(() => void (index = new TargetIndex()));
afterEach(() => index.dispose());

const DOME = circle({ radius: 5, warnRadius: 8 });
const BOX = rect({ length: 4, halfWidth: 1, halfHeight: 1 });
const ORIGIN = { x: 0, y: 0, z: 0 };
const pointAt = (values, i) => ({ x: values[3 * i], y: values[3 * i + 1], z: values[3 * i + 2] });

const LAYOUTS = {
  even: (random) => random() * 50 - 25,
  flat: (random, isUp) => random() * (isUp ? 4 : 90),
  lattice: (random) => random.int(13) - 6,
  clustered: (random) => random.int(2) * 5000 + random() * 12,
  outliers: (random) => (random() < 0.05 ? random.pick([-1e7, 1e7, 3e6]) : random() * 30),
  distant: (random) => 9e6 + random.int(20),
};
const RADII = {
  points: undefined,
  whole: (random) => random.int(4),
  mixed: (random) => random() ** 40 * 3000 + random(),
};

/** A forward and a right that are square, skewed, or all but parallel. */
function someDirections(random) {
  const part = random.pick([() => random.int(3) - 1, () => random.int(9) - 4, () => random() - 0.5]);
  const [forward, other] = [0, 0].map(() => [part(), part(), part()].map(Math.fround));
  const lean = random.pick([0.3, 0.05, 1e-3]);
  const rights = [cross(forward, other), other, forward.map((along, i) => along + lean * other[i])];
  const right = random.pick(rights).map(Math.fround);
  return Math.hypot(...cross(forward, other)) > 0.01 ? { forward, right } : someDirections(random);
}

describe.each(Object.keys(LAYOUTS))('among %s targets', (layout) => {
  test.each(Object.keys(RADII))('every answer is that of zoneOf3D and the reference (%s)', (sizes) => {
    const size = fc.oneof(whole(0, 9), real(0, 13), real(0, 0.1), real(0, 300));
    let hitCount = 0;
    const agrees = (list, count, seed) => {
      const random = seededRandom(seed);
      const up = random.int(3);
      const places = (n) =>
        Float32Array.from({ length: 3 * n }, (_, i) => LAYOUTS[layout](random, i % 3 === up));
      const radius = RADII[sizes] && Float32Array.from({ length: count }, () => RADII[sizes](random));
      const targets = {
        xyz: places(count),
        radius,
        team: Array.from({ length: count }, () => random.int(4)),
      };
      const poses = Array.from({ length: 8 }, () => someDirections(random));
      const [forward, right] = ['forward', 'right'].map((key) => poses.flatMap((pose) => pose[key]));
      const [shapeIndex, team] = [list.length, 8].map((most) => poses.map(() => random.int(most)));
      const xyz = places(8);
      index.update(targets);
      const all = index.queryAll(list, { xyz, forward, right, shapeIndex, team });
      hitCount += all.targets.length;

      poses.forEach((_, a) => {
        const shape = list[shapeIndex[a]];
        const attacker = {
          ...pointAt(xyz, a),
          forward: pointAt(forward, a),
          right: pointAt(right, a),
          team: team[a],
        };
        const expected = { attack: [], warn: [] };
        for (let i = 0; i < count; i++) {
          const target = { ...pointAt(targets.xyz, i), radius: radius?.[i] };
          const zone = zoneOf3D(shape, attacker, target);
          const reference = referenceZone3D(shape, attacker, target);
          if (reference.clearance > 1e-4 && zone !== reference.zone) expect(zone).toBe(reference.zone);
          if (targets.team[i] !== team[a]) expected[zone]?.push(i);
        }
        expect(hitsOf(all, a)).toEqual(expected);
        const { attack, warn } = index.query(shape, attacker);
        expect({ attack: sorted(attack), warn: sorted(warn) }).toEqual(expected);
      });
    };
    const lists = fc.array(shapes3D(size), { minLength: 1, maxLength: 6 });
    fc.assert(fc.property(lists, fc.noBias(whole(0, 500)), fc.nat(), agrees), { seed: 9, numRuns: 20 });
    expect(hitCount).toBeGreaterThan(500);
  });
});

test('each of many attackers keeps its own pose, where the exact rule is asked', () => {
  const count = 300;
  const xyz = Array.from({ length: count }, (_, a) => [20 * a, 0, 0]).flat();
  const forward = xyz.map((_, k) => +(k % 3 === Math.floor(k / 3) % 3));
  const right = xyz.map((_, k) => +((k + 1) % 3 === Math.floor(k / 3) % 3));
  index.update({ xyz: xyz.map((part, k) => part + 4 * forward[k]) });
  const { targets } = index.queryAll(BOX, { xyz, forward, right });
  expect([...targets]).toEqual(Array.from({ length: count }, (_, a) => a));
});

test.each([
  [{ team: 1 }, [0, 2]],
  [{ team: 1, teams: 1 << 1 }, [1, 3]],
  [{ teams: ~0, exclude: 3 }, [0, 1, 2]],
])('%j hits %j', (filter, expected) => {
  index.update({ xyz: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3], team: [0, 1, 31, 1] });
  expect(sorted(index.query(DOME, { ...ORIGIN, ...filter }).attack)).toEqual(expected);
  expect(hitsOf(index.queryAll(DOME, { xyz: [0, 0, 0], ...filter }), 0).attack).toEqual(expected);
});

test('one object serves as targets and attackers, with count, exclude and out', () => {
  const units = {
    xyz: Float64Array.of(0, 0, 0, 0, 0, 7, NaN),
    forward: [0, 0, 1, 0, 0, -1, 0],
    right: [1, 0, 0, 1, 0, 0, 0],
    radius: 1,
    exclude: true,
    count: 2,
  };
  index.update(units);
  const out = index.queryAll(BOX, units);
  expect(out.targets).toHaveLength(0);
  expect(index.queryAll(DOME, units, out)).toBe(out);
  expect([index.count, ...out.targets, ...out.warning]).toEqual([2, 1, 0, 1, 1]);
});

test('directions of any length work in a batch, and shapes ignore those they do not need', () => {
  index.update({ xyz: [0, 0, 3, 0, 2, 3] });
  const hits = index.queryAll([BOX, sector({ radius: 7, degrees: 90 }), DOME], {
    xyz: new Float32Array(12),
    forward: [0, 0, 1e-300, 0, 0, 3e38, 2e38, 2e38, 2e38, 0, 0, 0],
    right: [1e300, 0, 0, 1e-40, 0, 0, 0, 0, 0, NaN, 0, 0],
    shapeIndex: [0, 0, 1, 2],
  });
  expect([0, 1, 2, 3].map((a) => hitsOf(hits, a).attack)).toEqual([[0], [0], [1], [0, 1]]);
});

test('an index has the dimensions of its last update, and before that takes either', () => {
  const guard = { ...ORIGIN, forward: { ...ORIGIN, z: 1 }, right: { ...ORIGIN, x: 1 } };
  expect(index.query(BOX, guard).attack).toHaveLength(0);
  expect([...index.queryAll(BOX, { xyz: [0, 0, 0], forward: [0, 0, 1], right: [1, 0, 0] }).offsets]).toEqual([
    0, 0,
  ]);
  index.update({ xyz: [1, 1, 50] });
  expect(index.query(DOME, ORIGIN).attack).toHaveLength(0);
  index.update({ xy: [1, 1] });
  expect(index.query(DOME, { ...ORIGIN, z: 50 }).attack).toHaveLength(1);
  expectError(
    () => index.queryAll(DOME, { xyz: [0, 0, 0] }),
    'invalid-argument',
    /in 3D, but the targets in 2D/,
  );
  expectError(
    () => index.queryAll(DOME, { xy: [0, 0], right: [1, 0] }),
    'invalid-argument',
    /attackers\.right/,
  );
  index.update({ xyz: [] });
  expect(index.query(BOX, guard).attack).toHaveLength(0);
});

test('a getter that changes the dimensions is noticed', () => {
  index.update({ xy: [1, 1] });
  const attacker = {
    x: 0,
    get y() {
      index.update({ xyz: [1, 1, 50] });
      return 0;
    },
  };
  expectError(() => index.query(DOME, attacker), 'invalid-argument', /in 2D, but the targets in 3D/);
});

const ONE = { xyz: [0, 0, 0], forward: [0, 0, 1], right: [1, 0, 0] };
test.each([
  [() => index.update({ xyz: [0, 0, 0, 0] }), /targets\.xyz is an array of 4.*triples/],
  [() => index.update({ xyz: Float32Array.of(0, 0, NaN) }), /targets\.xyz\[2\] is NaN/],
  [() => index.update({ xyz: [0, 0, 0], xy: [0, 0] }), /targets\.xy is .* left out when xyz is given/],
  [() => index.update({ xyz: [0, 0, 0], radius: [-1] }), /targets\.radius\[0\] is -1/],
  [() => index.update({ xyz: [0, 0, 0, 0], count: 2 }), /at least 6/],
  [() => index.update({ xy: [0, NaN] }), /targets\.xy\[1\] is NaN/],
  [() => index.query(DOME, { x: 0, y: 0 }), /attacker\.z is undefined/],
  [() => index.query(BOX, { ...ORIGIN, forward: { x: 1, y: 0 } }), /attacker\.forward\.z is undefined/],
  [() => index.query(BOX, { ...ORIGIN, forward: pointAt(ONE.right, 0) }), /attacker\.right is undefined/],
  [() => index.queryAll(DOME, { xy: [0, 0] }), /in 2D, but the targets in 3D/],
  [() => index.queryAll(DOME, { ...ONE, xy: [0, 0] }), /attackers\.xy is .* left out/],
  [() => index.queryAll(DOME, { xyz: [0, 0, Infinity] }), /attackers\.xyz\[2\] is Infinity/],
  [() => index.queryAll(BOX, { ...ONE, forward: [0, 1] }), /attackers\.forward is an array of 2/],
  [() => index.queryAll(BOX, { ...ONE, forward: [0, 1, NaN] }), /forward\[2\]\)\.z is NaN/],
  [() => index.queryAll(BOX, { ...ONE, right: undefined }), /attackers\.right is undefined/],
  [() => index.queryAll(BOX, { ...ONE, right: [0, 0, 0] }), /right\[2\]\) is a zero vector/],
  [() => index.queryAll(BOX, { ...ONE, right: [0, 0, -3] }), /right of attacker 0 is \(0, 0, -3\).*parallel/],
])('misuse %# is refused with %s, and changes nothing', (call, message) => {
  index.update({ xyz: [1, 1, 9, 1, 1, 1] });
  expectError(call, 'invalid-argument', message);
  expect([...index.query(DOME, ORIGIN).attack]).toEqual([1]);
});

test('an index holds up to 1,000,000 targets, and a call gives up to 16,777,216 hits', () => {
  index.update({ xyz: new Float32Array(3_000_000) });
  expectError(() => index.update({ xyz: new Float32Array(3_000_003) }), 'limit');
  expectError(() => index.update({ xyz: [0, 0, 1e7 + 1] }), 'limit');
  expectError(() => index.queryAll(DOME, { xyz: new Float32Array(3 * 17) }), 'limit', /16777216 hits/);
  expect([...index.queryAll(DOME, { xyz: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 9, 0, 0, 1] }).offsets]).toEqual([
    0, 1e6, 2e6, 3e6, 3e6, 4e6,
  ]);
});
