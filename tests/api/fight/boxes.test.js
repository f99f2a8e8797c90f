// The three shapes against a building's rectangle.
import { circle, rect, sector } from 'gridstrike';
import { expect, test } from 'vitest';
import { boxOf } from '../../reference/bodies.js';
import { widened, zoneOfBox } from '../../reference/boxes.js';
import { zoneOfWeapon } from '../../reference/ranges.js';
import { at, forSeeds, openWorld, size } from './support.js';

function zoneIn(world, shape, attacker, id) {
  const { attack, warn } = world.query(shape, attacker);
  return attack.includes(id) ? 'attack' : warn.includes(id) ? 'warn' : 'outside';
}

function someShape(random, number, degrees) {
  const reach = number(8);
  const [warn, minRadius] = [reach + number(3), random() < 0.5 ? 0 : Math.min(number(6), reach)];
  return random.pick([
    circle({ radius: reach, warnRadius: warn, minRadius }),
    sector({ radius: reach, warnRadius: warn, minRadius, degrees }),
    sector({ radius: reach, warnRadius: warn, minRadius, degrees }),
    rect({ length: reach, warnLength: warn, halfWidth: number(4) }),
  ]);
}

const FORWARDS = [
  at(1, 0),
  at(0, -2),
  at(-1, 0),
  at(0, 1),
  at(1, 1),
  at(-3, 3),
  at(3, -4),
  at(-4, -3),
  at(2, 1),
];

// The building covers 10 to 13 across and 10 to 12 down.
test.each([
  ['a circle that touches a side', circle({ radius: 2 }), at(8, 11), 'attack'],
  ['a circle that touches a corner', circle({ radius: 5 }), at(7, 6), 'attack'],
  ['a circle short of a corner', circle({ radius: 4.999, warnRadius: 5 }), at(7, 6), 'warn'],
  ['a circle of no size on the outline', circle({ radius: 0 }), at(13, 12), 'attack'],
  ['a hole that the far corner touches', circle({ radius: 9, minRadius: 5 }), at(9, 9), 'attack'],
  ['a hole that holds it all', circle({ radius: 9, minRadius: 5.001 }), at(9, 9), 'outside'],
  ['a ray along a side', sector({ radius: 9, degrees: 0 }), at(5, 10), 'attack'],
  ['a thin sector between two corners', sector({ radius: 9, degrees: 1 }), at(5, 11), 'attack'],
  ['a sector whose edge touches a corner', sector({ radius: 9, degrees: 90 }), at(10, 7), 'attack'],
  [
    'a sector that reaches it only outside its angle',
    sector({ radius: 4, degrees: 90 }),
    at(10, 7),
    'outside',
  ],
  ['a sector whose apex is on the far side', sector({ radius: 4, degrees: 90 }), at(13, 11), 'attack'],
  ['a rect whose end touches', rect({ length: 3, halfWidth: 0.5 }), at(7, 11), 'attack'],
  ['a rect whose side touches', rect({ length: 9, halfWidth: 1 }), at(7, 9), 'outside'],
  ['a rect whose start touches', rect({ length: 9, halfWidth: 1 }), at(13, 11), 'outside'],
  ['a rect wholly inside', rect({ length: 1, halfWidth: 0.5 }), at(11, 11), 'attack'],
  ['a rect of no width', rect({ length: 9, halfWidth: 0 }), at(7, 11), 'outside'],
])('%s', (_, shape, place, zone) => {
  const world = openWorld(24, 24);
  const building = { x: 11.5, y: 11, radius: 9, footprint: size(3, 2) };
  const attacker = { ...place, forward: at(1, 0) };
  expect(zoneOfBox(shape, attacker, boxOf(building))).toBe(zone);
  expect(zoneIn(world, shape, attacker, world.add(building))).toBe(zone);
});

test('whole and half numbers are exact, on boundaries too', () => {
  const world = openWorld(24, 24);
  const id = world.add(at(12, 12));
  const onBoundary = forSeeds(12_000, (random) => {
    const halves = (most) => random.int(2 * most + 1) / 2;
    const building = {
      x: 11 + halves(2),
      y: 11 + halves(2),
      footprint: size(1 + random.int(6), 1 + random.int(6)),
    };
    const shape = someShape(random, halves, random.pick([0, 90, 180, 270, 360]));
    const attacker = { x: 4 + halves(16), y: 4 + halves(16), forward: random.pick(FORWARDS) };
    world.set(id, building);
    const [box, zone] = [boxOf(building), zoneIn(world, shape, attacker, id)];
    if (zone !== zoneOfBox(shape, attacker, box)) expect.fail(JSON.stringify({ zone, shape, attacker, box }));
    return zoneOfBox(shape, attacker, widened(box, 1e-5)) !== zoneOfBox(shape, attacker, widened(box, -1e-5));
  });
  expect(onBoundary.filter(Boolean).length).toBeGreaterThan(400);
});

test('any other numbers are right but for rounding', () => {
  const world = openWorld(24, 24);
  const id = world.add(at(12, 12));
  forSeeds(5000, (random) => {
    const number = (most) => Math.fround(most * random());
    const footprint = size(1 + random.int(random.pick([4, 40])), 1 + random.int(4));
    const building = { x: Math.fround(11 + number(2)), y: Math.fround(11 + number(2)), footprint };
    const shape = someShape(random, number, number(360));
    const attacker = { x: number(24), y: number(24), forward: at(number(2) - 1, number(2) - 1) };
    world.set(id, building);
    const zone = zoneIn(world, shape, attacker, id);
    const allowed = [1e-3, -1e-3].map((by) => zoneOfBox(shape, attacker, widened(boxOf(building), by)));
    if (!allowed.includes(zone)) expect.fail(JSON.stringify({ zone, shape, attacker, building }));
  });
});

test("with rangeFrom 'body', weapons reach from any body to any other, exactly", () => {
  const world = openWorld(24, 24);
  const zones = forSeeds(3000, (random) => {
    const halves = (most) => random.int(2 * most + 1) / 2;
    const someBody = () => ({
      x: 6 + halves(12),
      y: 6 + halves(12),
      radius: halves(2),
      footprint: random() < 0.6 ? size(1 + random.int(6), 1 + random.int(6)) : undefined,
    });
    const weapon = { shape: someShape(random, halves, random.pick([90, 180, 270])), rangeFrom: 'body' };
    const [unit, target] = [
      { ...someBody(), forward: random.pick(FORWARDS.slice(0, 4)), weapon },
      someBody(),
    ];
    const ids = [world.add(unit), world.add(target)];
    const event = world.step().find(({ type }) => type !== 'exit');
    const zone = { enter: 'attack', warn: 'warn' }[event?.type] ?? 'outside';
    for (const id of ids) world.remove(id);
    if (zone !== zoneOfWeapon(unit, target)) expect.fail(JSON.stringify({ zone, unit, target }));
    return zone;
  });
  expect(new Set(zones).size).toBe(3);
});
