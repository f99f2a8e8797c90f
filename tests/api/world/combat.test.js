import fc from 'fast-check';
import { BLOCKED, circle, rect, sector, zoneOf } from 'gridstrike';
import { expect, test } from 'vitest';
import { ReferenceMap } from '../../reference/map.js';
import { ReferenceWorld } from '../../reference/world.js';
import { seededRandom } from '../../support/random.js';
import { ofType, openWorld, run, told, worldOf } from './support.js';

const TOWER = circle({ radius: 5, warnRadius: 8 });
const degreesOf = ({ forward }) => (Math.atan2(forward.y, forward.x) * 180) / Math.PI;

function randomUnit(random, place) {
  const maybe = (...values) => (random() < 0.5 ? undefined : random.pick(values));
  const shape = random.pick([
    circle({ radius: 1 + random.int(9), warnRadius: 10, minRadius: maybe(1) }),
    circle({ radius: 0.5 }),
    sector({ radius: 5, warnRadius: maybe(7), degrees: random.pick([2, 90, 250, 360]) }),
    rect({ length: 4, warnLength: maybe(6), halfWidth: 3 }),
  ]);
  const attack = maybe(
    { cooldown: 0.1, damage: 1 },
    { cooldown: 0.3, damage: 2, area: true },
    { cooldown: 0.2 },
  );
  const weapon = {
    shape,
    ...attack,
    priority: maybe('weakest', 'strongest'),
    lineOfSight: maybe(false, true),
    targets: maybe('all', 'ground', 'flying'),
    teams: maybe(undefined, 1, 6),
    releaseMargin: maybe(0, 1.5),
    maxTracked: maybe(1, 3, 1000),
  };
  const forward = { x: random.int(5) - 2, y: random.pick([-1, 1]) };
  const body = {
    radius: maybe(0.5, 2),
    team: maybe(0, 1, 2),
    flying: maybe(false, true),
    health: 1 + random.int(30),
  };
  return { ...place(), forward, ...body, weapon: maybe(weapon) };
}

test('events, targets and health are those of a plain model', () => {
  let eventsSeen = 0;
  const agrees = (seed, count, side = 16) => {
    const random = seededRandom(seed);
    const world = openWorld(16, 16, { tickRate: 10 });
    const model = new ReferenceWorld(10, new ReferenceMap(16, 16));
    const place = () => ({ x: random.int(side) + 0.5, y: random.int(side) + 0.5 });
    const add = (unit) => expect(world.add(unit)).toBe(model.add(unit));
    for (let i = 0; i < count; i++) add(randomUnit(random, place));
    for (let tick = 0; tick < 12; tick++) {
      const wall = { x: random.int(16), y: random.int(16) };
      world.grid.setCost(wall.x, wall.y, BLOCKED);
      model.map.costs[model.map.indexOf(wall)] = BLOCKED;
      for (const unit of [...model.units.values()]) {
        const roll = random();
        const setBoth = (changes) => [world, model].forEach((each) => each.set(unit.id, changes));
        if (roll < 0.3) setBoth(place());
        else if (roll < 0.33) model.units.delete(world.remove(unit.id) && unit.id);
        else if (roll < 0.35) unit.health = world.damage(unit.id, 9) && Math.max(unit.health - 9, 0);
        else if (roll < 0.36) setBoth({ weapon: null });
        else if (roll < 0.42) add(randomUnit(random, place));
      }
      const events = told(world.step());
      expect(events.join()).toBe(told(model.step()).join());
      eventsSeen += events.length;
      const { id, health, target } = world.units();
      const expected = [...model.units.values()].map((unit) => [
        unit.id,
        unit.health,
        model.stateOf(unit.id).target ?? 0,
      ]);
      expect(Array.from(id, (_, i) => [id[i], health[i], target[i]]).join()).toBe(expected.join());
    }
  };
  fc.assert(fc.property(fc.nat(), fc.constantFrom(5, 20, 50, 160), agrees), {
    seed: 7,
    numRuns: 16,
    endOnFailure: true,
  });
  // In a heap, weapons that track few targets search for the nearest instead.
  for (const seed of [1, 2]) agrees(seed, 500, 3);
  expect(eventsSeen).toBeGreaterThan(10_000);
});

test('a query sees every change since the last tick, however many there are', () => {
  const random = seededRandom(3);
  const world = openWorld(16, 16);
  const place = () => ({ x: random.int(16) + 0.5, y: random.int(16) + 0.5 });
  const units = new Map();
  for (let round = 0; round < 1500; round++) {
    const id = random.pick([...units.keys()]);
    const unit = { ...place(), radius: random.pick([0, 0.25, 2]), team: random.int(3) };
    const roll = random();
    if (units.size < 100 || roll < 0.2) units.set(world.add(unit), unit);
    else if (roll < 0.4) units.delete(world.remove(id) && id);
    else if (roll < 0.998) units.set(world.set(id, unit) && id, unit);
    else world.step();
    const [shape, attacker] = [circle({ radius: 3.1, warnRadius: 5.1 }), { ...place(), team: 0 }];
    const { attack, warn } = world.query(shape, attacker);
    const inZone = (zone) =>
      [...units]
        .filter(([, other]) => other.team !== 0 && zoneOf(shape, attacker, other) === zone)
        .map(([id]) => id);
    expect([attack.toSorted().join(), warn.toSorted().join()]).toEqual([
      inZone('attack').join(),
      inZone('warn').join(),
    ]);
  }
});

test('each change of a pair is one event that names its new state', () => {
  const world = openWorld(30, 3);
  world.add({ x: 1, y: 1, weapon: { shape: TOWER } });
  const id = world.add({ x: 20, y: 1 });
  const at = (x) => world.set(id, { x }) && told(world.step()).join();
  expect([20, 9, 8, 6, 7, 20, 2, 20].map(at)).toEqual([
    '',
    'warn 1 2',
    '',
    'enter 1 2',
    'warn 1 2',
    'exit 1 2',
    'enter 1 2',
    'exit 1 2',
  ]);
});

test('two units can kill each other in one tick', () => {
  const world = openWorld(9, 9);
  for (const x of [1, 2]) world.add({ x, y: 1, health: 5, weapon: { shape: TOWER, damage: 5 } });
  expect(told(world.step()).join()).toBe(
    'enter 1 2,enter 2 1,attack 1 2,attack 2 1,death 1,death 2,exit 1 2,exit 2 1',
  );
  expect([world.count, world.get(1)]).toEqual([0, undefined]);
});

test.each([1, 7, 10, 30, 60, 144])('cooldowns hold their rate at %d ticks a second', (tickRate) => {
  for (const cooldown of [0.03, 0.1, 0.25, 0.7, 3]) {
    const world = openWorld(9, 9, { tickRate });
    world.add({ x: 1, y: 1, weapon: { shape: TOWER, cooldown } });
    world.add({ x: 2, y: 1 });
    expect(ofType(run(world, 21 * tickRate + 1), 'attack')).toHaveLength(Math.round(21 / cooldown) + 1);
  }
});

test('a weapon saves up no attacks while it has no target', () => {
  const world = openWorld(9, 9, { tickRate: 10 });
  world.add({ x: 1, y: 1, weapon: { shape: TOWER, cooldown: 0.5 } });
  run(world, 50);
  world.add({ x: 2, y: 1 });
  expect(ofType(run(world, 11), 'attack').map(({ tick }) => tick)).toEqual([51, 56, 61]);
});

test.each([1, 5])(
  "'first' picks the least way left, not the nearest as the crow flies (%d each)",
  (count) => {
    const world = worldOf(['.........', '########.', '.........']);
    const walkers = [
      { x: 1.5, y: 2.5 },
      { x: 6.5, y: 0.5 },
    ].flatMap((start) => Array.from({ length: count }, () => world.add({ ...start, speed: 1 })));
    world.add({ x: 4.5, y: 1.5 });
    world.moveTo(walkers, { x: 0.5, y: 0.5 });
    const tower = world.add({ x: 2.5, y: 1.5, weapon: { shape: circle({ radius: 9 }), priority: 'first' } });
    world.step();
    expect(world.get(tower).target).toBe(walkers[count]);
  },
);

test('a chaser prefers its quarry to a nearer target', () => {
  const world = openWorld(20, 9);
  const hunter = world.add({ x: 1, y: 1, speed: 5, weapon: { shape: TOWER, cooldown: 1 } });
  const [near, far] = [4, 12].map((x) => world.add({ x, y: 1 }));
  world.chase(hunter, far);
  const targets = new Set();
  run(world, 60, () => targets.add(world.get(hunter).target));
  expect([...targets]).toEqual([near, far]);
});

test('a sector turns to a target behind it at its rate, the short way round', () => {
  const world = openWorld(20, 20, { tickRate: 10 });
  const turret = world.add({
    x: 10,
    y: 10,
    weapon: { shape: sector({ radius: 6, degrees: 20 }), turnRate: 50 },
  });
  world.add({ x: 7, y: 7 });
  expect(run(world, 11)).toEqual([]);
  expect(degreesOf(world.get(turret))).toBeCloseTo(-50, 3);
  expect(run(world, 30).map(({ type, tick }) => [type, Math.abs(tick - 26) <= 1])).toEqual([['enter', true]]);
  expect(degreesOf(world.get(turret))).toBeCloseTo(-135, 3);
});

test('a lighthouse sweeps at its rate, and passes over a target once a turn', () => {
  const world = openWorld(20, 20);
  const light = world.add({ x: 10, y: 10, weapon: { shape: sector({ radius: 6, degrees: 30 }), sweep: 90 } });
  world.add({ x: 5, y: 10 });
  expect(told(run(world, 30 * 41))).toEqual(Array(10).fill(['enter 1 2', 'exit 1 2']).flat());
  expect(degreesOf(world.get(light))).toBeCloseTo(90, 1);
});

test('sight follows setOpaque: water stops feet, not arrows', () => {
  const world = worldOf(['..#..']);
  world.add({ x: 0.5, y: 0.5, weapon: { shape: TOWER, lineOfSight: true } });
  world.add({ x: 4.5, y: 0.5 });
  expect(world.step()).toEqual([]);
  world.grid.setOpaque(2, 0, false);
  expect(told(world.step())).toEqual(['enter 1 2']);
});

test('a heap of armed units tracks 64 each, by id', () => {
  const world = openWorld(9, 9);
  for (let i = 0; i < 1500; i++) world.add({ x: 4, y: 4, weapon: { shape: TOWER } });
  const { count, target } = world.stepBulk();
  expect([count, target[0], target[63], target[count - 1]]).toEqual([1500 * 64, 2, 65, 64]);
});
