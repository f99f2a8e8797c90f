import fc from 'fast-check';
import { circle, init, memoryUsage, rect, sector, TargetIndex, zoneOf } from 'gridstrike';
import { afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { referenceZone } from '../../reference/shapes.js';
import { expectError } from '../../support/errors.js';
import { seededRandom } from '../../support/random.js';
import { real, shapes, whole } from './arbitraries.js';
import { hitsOf, sorted } from './hits.js';

let index;
beforeAll(() => init());
beforeEach(() => void (index = new TargetIndex()));
afterEach(() => index.dispose());

const TOWER = circle({ radius: 5, warnRadius: 8 });
const ORIGIN = { x: 0, y: 0 };

const LAYOUTS = {
  even: (random) => random() * 120 - 60,
  lattice: (random) => random.int(25) - 12,
  clustered: (random) => random.int(3) * 5000 + random() * 12,
  outliers: (random) => (random() < 0.05 ? random.pick([-1e7, 1e7, 3e6]) : random() * 60),
  distant: (random) => 9e6 + random.int(40),
};
const RADII = {
  points: undefined,
  whole: (random) => random.int(4),
  mixed: (random) => random() ** 40 * 3000 + random(),
};

describe.each(Object.keys(LAYOUTS))('among %s targets', (layout) => {
  test.each(Object.keys(RADII))('every answer is that of zoneOf and the reference (%s)', (sizes) => {
    const size = fc.oneof(whole(0, 13), real(0, 13), real(0, 0.1), real(0, 300));
    const agrees = (list, count, seed) => {
      const random = seededRandom(seed);
      const places = (n) => Float32Array.from({ length: 2 * n }, () => LAYOUTS[layout](random));
      const radius = RADII[sizes] && Float32Array.from({ length: count }, () => RADII[sizes](random));
      const targets = { xy: places(count), radius };
      const forward = Array.from({ length: 8 }, () => [random.int(7) - 3, random.pick([-3, -1, 1, 4])]);
      const shapeIndex = forward.map(() => random.int(list.length));
      const xy = places(8);
      index.update(targets);
      const all = index.queryAll(list, { xy, forward: forward.flat(), shapeIndex });

      forward.forEach(([x, y], a) => {
        const [shape, attacker] = [
          list[shapeIndex[a]],
          { x: xy[2 * a], y: xy[2 * a + 1], forward: { x, y } },
        ];
        const expected = { attack: [], warn: [] };
        for (let i = 0; i < count; i++) {
          const target = { x: targets.xy[2 * i], y: targets.xy[2 * i + 1], radius: radius?.[i] };
          const { zone, clearance } = referenceZone(shape, attacker, target);
          expected[clearance > 1e-4 ? zone : zoneOf(shape, attacker, target)]?.push(i);
        }
        expect(hitsOf(all, a)).toEqual(expected);
        const { attack, warn } = index.query(shape, attacker);
        expect({ attack: sorted(attack), warn: sorted(warn) }).toEqual(expected);
      });
    };
    const lists = fc.array(shapes(size), { minLength: 1, maxLength: 6 });
    fc.assert(fc.property(lists, whole(0, 600), fc.nat(), agrees), { seed: 5, numRuns: 40 });
  });
});

describe('teams', () => {
  const units = { xy: [0, 0, 1, 0, 2, 0, 3, 0], team: [0, 1, 31, 1] };
  test.each([
    [{}, [0, 1, 2, 3]],
    [{ team: 1 }, [0, 2]],
    [{ team: 31 }, [0, 1, 3]],
    [{ team: 1, teams: 1 << 1 }, [1, 3]],
    [{ teams: 1 << 31 }, [2]],
    [{ teams: 2 ** 31 + 1 }, [0, 2]],
    [{ teams: 0 }, []],
    [{ teams: ~0, exclude: 3 }, [0, 1, 2]],
  ])('%j hits %j', (filter, expected) => {
    index.update(units);
    expect(sorted(index.query(TOWER, { ...ORIGIN, ...filter }).attack)).toEqual(expected);
    const columns = Object.fromEntries(Object.entries(filter).map(([key, value]) => [key, [value]]));
    for (const settings of [filter, columns]) {
      expect(hitsOf(index.queryAll(TOWER, { xy: [0, 0], ...settings }), 0).attack).toEqual(expected);
    }
  });

  test('exclude: true leaves each unit out of its own hits', () => {
    index.update(units);
    const hits = index.queryAll(TOWER, { xy: units.xy, exclude: true });
    expect([hitsOf(hits, 0).attack, hitsOf(hits, 2).attack]).toEqual([
      [1, 2, 3],
      [0, 1, 3],
    ]);
  });

  test('targets without a team are foes of every team, and in no mask', () => {
    index.update({ xy: [1, 1] });
    expect(index.query(TOWER, { ...ORIGIN, team: 0 }).attack).toHaveLength(1);
    expect(index.query(TOWER, { ...ORIGIN, teams: ~0 }).attack).toHaveLength(0);
  });
});

test('an index starts empty, copies its targets and honours count', () => {
  expect(index.query(TOWER, ORIGIN).attack).toHaveLength(0);
  const xy = new Float64Array([1, 1, 7, 0, 2, 2, NaN]);
  index.update({ xy, radius: [0, 0, 0, -1], count: 2 });
  xy.fill(100);
  const hits = index.queryAll(TOWER, { xy: [0, 0, NaN], count: 1 });
  expect([index.count, hits.offsets.length, hitsOf(hits, 0)]).toEqual([2, 2, { attack: [0], warn: [1] }]);
});

test('results outlive later calls, and out is refilled in its own memory', () => {
  index.update({ xy: [1, 1, 7, 0, 50, 0] });
  const kept = index.queryAll(TOWER, { xy: [0, 0] });
  const out = index.queryAll(TOWER, { xy: [0, 0] });
  const { buffer } = out.targets;
  expect(index.queryAll(TOWER, { xy: [50, 0] }, out)).toBe(out);
  expect([out.targets.buffer === buffer, ...out.targets]).toEqual([true, 2]);
  const single = index.query(TOWER, ORIGIN);

  index.update({ xy: new Float32Array(1_200_000) });
  expect(index.queryAll(TOWER, { xy: [0, 0] }, out).targets).toHaveLength(600_000);
  expect(index.query(TOWER, ORIGIN, single)).toBe(single);
  expect([single.attack.length, single.warn.length]).toEqual([600_000, 0]);
  expect(hitsOf(kept, 0)).toEqual({ attack: [0], warn: [1] });
});

test('forwards of any length work in a batch, and circles ignore theirs', () => {
  index.update({ xy: [3, 0, 3, -1] });
  const list = [sector({ radius: 7, degrees: 90 }), TOWER];
  const forward = [1e-300, 1e-300, 1e300, 1e300, 0, 0];
  const hits = index.queryAll(list, { xy: [0, 0, 0, 0, 0, 0], forward, shapeIndex: [0, 0, 1] });
  expect([0, 1, 2].map((a) => hitsOf(hits, a).attack)).toEqual([[0], [0], [0, 1]]);
});

const WALL = rect({ length: 1, halfWidth: 1 });
test.each([
  [() => index.update({ xy: [0, 0, 1] }), /even length/],
  [() => index.update({ xy: new Float32Array([0, 0, 0, NaN, 0, 0]) }), /targets\.xy\[3\] is NaN/],
  [() => index.update({ xy: [0, '1'] }), /targets\.xy\[1\] is "1"/],
  [() => index.update({ xy: new BigInt64Array(2) }), /targets\.xy\[0\] is 0n/],
  [() => index.update({ xy: [0, 0], radius: [1, 2] }), /targets\.radius is an array of 2/],
  [() => index.update({ xy: [0, 0], radius: [-1] }), /targets\.radius\[0\] is -1/],
  [() => index.update({ xy: [0, 0], team: [32] }), /targets\.team\[0\] is 32/],
  [() => index.update({ xy: [0, 0], count: 2 }), /at least 4/],
  [() => index.update({ xy: [0, 0], radii: [1] }), /no setting "radii"/],
  [() => index.update(), /targets is undefined/],
  [() => index.query(TOWER, { ...ORIGIN, team: 1.5 }), /attacker\.team is 1.5/],
  [() => index.query(TOWER, ORIGIN, { attack: [], warn: [] }), /out/],
  [() => index.queryAll(WALL, { xy: [0, 0] }), /attackers\.forward is undefined/],
  [() => index.queryAll(WALL, { xy: [0, 0], forward: [0, 0] }), /forward\[1\]\) is a zero vector/],
  [() => index.queryAll(WALL, { xy: [0, 0], forward: [NaN, 1] }), /NaN/],
  [() => index.queryAll(TOWER, { xy: [Infinity, 0] }), /attackers\.xy\[0\] is Infinity/],
  [() => index.queryAll([TOWER, TOWER], { xy: [0, 0] }), /shapeIndex is undefined/],
  [() => index.queryAll([TOWER], { xy: [0, 0], shapeIndex: [1] }), /shapeIndex\[0\] is 1/],
])('misuse %# is refused with %s, and changes nothing', (call, message) => {
  index.update({ xy: [9, 9, 1, 1] });
  expectError(call, 'invalid-argument', message);
  expect([...index.query(TOWER, ORIGIN).attack]).toEqual([1]);
});

test('an index holds up to 1,000,000 targets, within 1e7 of the origin', () => {
  index.update({ xy: new Float32Array(2_000_000).fill(1e7) });
  expectError(() => index.update({ xy: new Float32Array(2_000_002) }), 'limit');
  expectError(() => index.update({ xy: [0, 1e7 + 1] }), 'limit');
  expect(index.query(TOWER, { x: 1e7, y: 1e7 }).attack).toHaveLength(1_000_000);
});

test('a call gives up to 16,777,216 hits, and refuses more without storing them', () => {
  index.update({ xy: new Float32Array(2 * 4096).fill(1) });
  const before = memoryUsage().used;
  expectError(() => index.queryAll(TOWER, { xy: new Float32Array(2 * 4097) }), 'limit', /16777216 hits/);
  expect(memoryUsage().used - before).toBeLessThan(16 << 20);
  const hits = index.queryAll(TOWER, { xy: new Float32Array(2 * 4096) });
  expect(hits.targets).toHaveLength(16_777_216);
  expect(new Set(hitsOf(hits, 4095).attack).size).toBe(4096);
});

test('dispose frees everything, can be repeated, and ends use', () => {
  const before = memoryUsage().used;
  const other = new TargetIndex();
  other.update({ xy: [1, 1] });
  other.query(TOWER, ORIGIN);
  other.dispose();
  other[Symbol.dispose]();
  expect(memoryUsage().used).toBeLessThanOrEqual(before + 4096);
  expectError(() => other.query(TOWER, ORIGIN), 'disposed');
  expectError(() => other.update({ xy: [] }), 'disposed');
});
