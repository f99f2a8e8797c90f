// Faults that range checks are known for. Those that need a world are in ../world/cases.test.js.
import { circle, init, rect, sector, TargetIndex, zoneOf } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';

let index;
beforeAll(async () => {
  await init();
  index = new TargetIndex();
  return () => index.dispose();
});

/** The zone, once zoneOf and the index are seen to agree on it. */
function zone(shape, attacker, target) {
  index.update({ xy: [target.x, target.y], radius: target.radius });
  const { attack, warn } = index.query(shape, attacker);
  const found = attack.length ? 'attack' : warn.length ? 'warn' : 'outside';
  expect(found).toBe(zoneOf(shape, attacker, target));
  return found;
}

test('a target dead ahead is a hit, however the cosine would round', () => {
  const random = seededRandom(1);
  for (let round = 0; round < 500; round++) {
    const forward = { x: random() - 0.5, y: random() - 0.5 };
    const shape = sector({ radius: 9, degrees: random.pick([0, 0.001, 90]) });
    expect(zone(shape, { x: 0, y: 0, forward }, { x: forward.x * 4, y: forward.y * 4 })).toBe('attack');
  }
});

test('turning the whole scene, across ±180° too, changes no hit', () => {
  const targets = [
    [3, 1],
    [6.5, -1],
    [-2, 0.1],
    [1, 4],
    [0.5, -2.2],
    [9, 0],
  ];
  for (const [shape, expected] of [
    [sector({ radius: 5, warnRadius: 7, degrees: 100 }), 'attack warn outside outside outside outside'],
    [sector({ radius: 5, degrees: 340 }), 'attack outside outside attack attack outside'],
    [rect({ length: 4, warnLength: 7, halfWidth: 3 }), 'attack warn outside outside attack outside'],
  ]) {
    for (let degrees = -200; degrees <= 200; degrees += 5) {
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const turn = ([x, y]) => ({ x: x * cos - y * sin, y: x * sin + y * cos });
      const attacker = { x: 0, y: 0, forward: turn([1, 0]) };
      expect(targets.map((target) => zone(shape, attacker, turn(target))).join(' ')).toBe(expected);
    }
  }
});

test('a large target whose centre is out of range and whose body is in is a hit', () => {
  const xy = Array.from({ length: 2000 }, (_, i) => 100 + i);
  const radius = new Float32Array(1000).fill(0.25);
  [xy[14], xy[15], radius[7]] = [5000, 0, 4996];
  index.update({ xy, radius });
  expect([...index.query(circle({ radius: 5 }), { x: 0, y: 0 }).attack]).toEqual([7]);
});

test('a 2° sector that passes through a disc but misses its centre is a hit', () => {
  const [beam, attacker] = [sector({ radius: 20, degrees: 2 }), { x: 0, y: 0, forward: { x: 1, y: 0 } }];
  expect(zone(beam, attacker, { x: 10, y: 1, radius: 2 })).toBe('attack');
  expect(zone(beam, attacker, { x: 10, y: 1 })).toBe('outside');
});

test('the index and zoneOf agree within rounding of an edge', () => {
  const random = seededRandom(2);
  const seen = new Set();
  for (let round = 0; round < 1000; round++) {
    const [angle, radius] = [random() * 7, random.pick([0, 0.3])];
    const target = { x: 0.1 + Math.cos(angle) * (5.3 + radius), y: Math.sin(angle) * (5.3 + radius), radius };
    seen.add(zone(circle({ radius: 5.3 }), { x: 0.1, y: 0 }, target));
  }
  expect(seen).toEqual(new Set(['attack', 'outside']));
});
