// Getting within reach of a target: one that flees, one that is hard to reach, and one that many want.
import { BLOCKED, circle, World } from 'gridstrike';
import { expect, test } from 'vitest';
import {
  assertClearOfWalls,
  distance,
  ofType,
  openWorld,
  own,
  ranks,
  run,
  tightestFit,
  worldOf,
} from './support.js';

const hunter = (shape, settings) => ({
  radius: 0.4,
  speed: 4,
  team: 0,
  weapon: { shape: circle(shape), cooldown: 0.5, ...settings },
});

test.each([10, 20, 30, 60, 144])(
  'a faster chaser keeps hitting a unit that flees, at %d ticks a second',
  (tickRate) => {
    const world = openWorld(100, 20, { tickRate });
    const id = world.add({ x: 2, y: 10, ...hunter({ radius: 0.6 }), speed: 6 });
    const quarry = world.add({ x: 5, y: 10, radius: 0.4, speed: 3, team: 1 });
    world.moveTo(quarry, { x: 98, y: 10 });
    world.chase(id, quarry);
    expect(ofType(run(world, 20 * tickRate), 'attack').length).toBeGreaterThanOrEqual(30);
    expect(world.get(quarry).x, 'the quarry is not pushed along').toBeLessThan(67);
  },
);

test('a chaser leaves a room that is too small for its minRadius, and fires', () => {
  const world = worldOf(['#####.......', '#...#.......', '#...#.......', '#...........', '#####.......']);
  const id = world.add({ x: 1.5, y: 1.5, ...hunter({ radius: 8, minRadius: 4 }) });
  world.chase(id, world.add({ x: 3.5, y: 1.5, radius: 0.4, team: 1 }));
  const events = run(world, 300, () => assertClearOfWalls(world));
  expect(ofType(events, 'blocked')).toEqual([]);
  expect(ofType(events, 'attack').length).toBeGreaterThan(10);
  expect(world.get(id).x).toBeGreaterThan(5);
});

test('attack-move steps to its own bank to fire at a foe across a river, and goes on', () => {
  const world = openWorld(40, 14);
  world.grid.fillRect(0, 8, 40, 2, BLOCKED);
  const id = world.add({ x: 1.5, y: 5.5, ...hunter({ radius: 4, warnRadius: 9 }, { damage: 1 }) });
  const foe = world.add({ x: 20.5, y: 10.5, radius: 0.4, team: 1, health: 5 });
  world.attackMove(id, { x: 38.5, y: 5.5 });
  const events = run(world, 600, () => assertClearOfWalls(world));
  expect(ofType(events, 'blocked')).toEqual([]);
  expect([world.get(foe), world.get(id).activity]).toEqual([undefined, 'arrived']);
});

test.each([
  [3, 3],
  [21, 3],
  [3, 21],
  [21, 21],
])('a chaser from (%d, %d) walks to the side of a block that holds its target', (x, y) => {
  const world = openWorld(24, 24);
  world.grid.fillRect(10, 10, 4, 4, BLOCKED);
  world.chase(
    world.add({ x, y, ...hunter({ radius: 0.8 }) }),
    world.add({ x: 12, y: 12, radius: 2, team: 1 }),
  );
  const events = run(world, 300, () => assertClearOfWalls(world));
  expect(ofType(events, 'blocked')).toEqual([]);
  expect(ofType(events, 'attack').length).toBeGreaterThan(8);
});

test('a mob surrounds a large target, and those with no room stand still', () => {
  const world = openWorld(50, 40);
  const target = world.add({ x: 30, y: 20, radius: 3, team: 1 });
  const mob = ranks(world, 40, { x: 5, y: 16, ...hunter({ radius: 0.8 }) });
  world.chase(mob, target);
  run(world, 600);
  const before = mob.map((id) => world.get(id));
  let drift = 0;
  const events = run(world, 90, () => {
    drift = Math.max(drift, ...before.map((unit) => distance(world.get(unit.id), unit)));
  });
  expect(new Set(ofType(events, 'attack').map(({ unit }) => unit)).size).toBeGreaterThanOrEqual(20);
  expect(drift).toBeLessThan(0.02);
  expect(tightestFit(world)).toBeGreaterThan(0.8);
});

test.each([false, true])(
  'a chaser walks the same whether added before its quarry or after (walls: %s)',
  (walls) => {
    const [first, second] = [false, true].map((isQuarryFirst) => {
      const world = openWorld(60, 40);
      if (walls) world.grid.fillRect(15, 0, 2, 22, BLOCKED);
      const units = [
        { x: 2, y: 2, ...hunter({ radius: 1 }) },
        { x: 20, y: 30, radius: 0.4, speed: 2, team: 1 },
      ];
      if (isQuarryFirst) units.reverse();
      const ids = units.map((unit) => world.add(unit));
      const [id, quarry] = isQuarryFirst ? ids.toReversed() : ids;
      world.moveTo(quarry, { x: 55, y: 5 });
      world.chase(id, quarry);
      const trail = [];
      const events = run(world, 600, () => trail.push(`${world.get(id).x} ${world.get(id).y}`));
      expect(ofType(events, 'attack').length).toBeGreaterThan(0);
      return trail;
    });
    expect(second).toEqual(first);
  },
);

test.each([1, 3, 8, 34].flatMap((ticks) => [true, false].map((opaque) => [opaque, ticks])))(
  'a copy agrees for ever after setOpaque(%s) %d ticks into a sighted search',
  (opaque, ticks) => {
    const world = openWorld(40, 40, { routeBudget: 20, rerouteBudget: 20 });
    world.grid.setCost(0, 39, 2);
    world.grid.fillRect(24, 4, 1, 32, BLOCKED);
    for (let y = 4; y < 36; y++) world.grid.setOpaque(24, y, !opaque);
    const id = world.add({ x: 2.5, y: 20.5, ...hunter({ radius: 12 }, { lineOfSight: true }) });
    world.chase(id, world.add({ x: 28.5, y: 20.5, radius: 0.4, team: 1 }));
    run(world, ticks);
    for (let y = 4; y < 36; y++) world.grid.setOpaque(24, y, opaque);
    const copies = [];
    let attacks = 0;
    for (let tick = 0; tick < 900; tick++) {
      if (tick < 3) copies.push(own(World.restore(world.snapshot())));
      attacks += ofType(world.step(), 'attack').length;
      for (const copy of copies) {
        copy.step();
        expect(copy.hash(), `tick ${tick}`).toBe(world.hash());
      }
    }
    expect(attacks).toBeGreaterThan(0);
  },
);
