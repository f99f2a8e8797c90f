import { BLOCKED, circle, rect, sector } from 'gridstrike';
import { expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { distance, ofType, openWorld, ranks, run, ticksToArrive } from './support.js';

const hunter = (world, place, shape, settings) =>
  world.add({ radius: 0.4, speed: 3, team: 0, ...place, weapon: { shape, damage: 1, ...settings } });
const prey = (world, place) => world.add({ radius: 0.4, team: 1, ...place });

test.each([1.5, 2, 4, 6])('a chaser of range %d that needs sight gets round a wall to attack', (radius) => {
  const random = seededRandom(radius * 2);
  for (let round = 0; round < 60; round++) {
    const world = openWorld(30, 30);
    world.grid.fillRect(14, 8, 1, 14, BLOCKED);
    const start = { x: 16 + random() * 12, y: 5 + random() * 20 };
    const quarry = prey(world, { x: 13.6 - random() * 2, y: 7 + random() * 16 });
    world.chase(hunter(world, start, circle({ radius }), { lineOfSight: true }), quarry);
    const events = run(world, 450);
    expect([ofType(events, 'attack').length > 0, ofType(events, 'blocked')]).toEqual([true, []]);
  }
});

test.each(['chase', 'attackMove'])('among random walls, %s gets its job done or says why not', (order) => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seededRandom(seed);
    const world = openWorld(24, 24);
    const { grid } = world;
    for (let wall = 0; wall < 10; wall++) {
      const [x, y, length] = [random.int(16), random.int(16), 1 + random.int(8)];
      grid.fillRect(x, y, ...(wall % 2 ? [length, 1] : [1, length]), BLOCKED);
    }
    const somewhere = () => {
      const point = { x: random() * 24, y: random() * 24 };
      return grid.getCost(Math.floor(point.x), Math.floor(point.y)) > 0 ? point : somewhere();
    };
    const size = random.pick([0.8, 1.5, 4.5]);
    const shape = random.pick([
      circle({ radius: size, warnRadius: size + 5 }),
      sector({ radius: size, degrees: 20, warnRadius: size + 5 }),
      rect({ length: size, halfWidth: 0.4, warnLength: size + 5 }),
      circle({ radius: size + 3, minRadius: 3, warnRadius: size + 7 }),
    ]);
    const [start, place, goal] = [somewhere(), somewhere(), somewhere()];
    const id = hunter(world, start, shape, { lineOfSight: seed % 2 === 0 });
    const quarry = prey(world, { ...place, health: 2 });
    world[order](id, order === 'chase' ? quarry : goal);
    run(world, 900);
    const isCutOff = !grid.isConnected(start, order === 'chase' ? place : goal);
    const done = order === 'chase' ? 'idle' : 'arrived';
    expect(isCutOff ? [done, 'blocked'] : [done], `seed ${seed}`).toContain(world.get(id).activity);
  }
});

test('a blocked chaser resumes when its quarry comes within reach', () => {
  const world = openWorld(60, 20);
  world.grid.fillRect(45, 0, 15, 20, BLOCKED);
  const quarry = prey(world, { x: 49.5, y: 10, speed: 3, flying: true });
  const id = hunter(world, { x: 2, y: 10 }, circle({ radius: 2 }));
  world.chase(id, quarry);
  expect(ofType(run(world, 30), 'blocked')).toHaveLength(1);
  world.moveTo(quarry, { x: 43, y: 10 });
  expect(ticksToArrive(world, id, 600)).toBeLessThan(600);
});

test('a chaser that is too near, with its back to a wall, steps aside or reports that it cannot', () => {
  const outcomes = [30, 3].map((side) => {
    const world = openWorld(side, side);
    const quarry = prey(world, { x: 1.5, y: side / 2 });
    world.chase(hunter(world, { x: 0.5, y: side / 2 }, circle({ radius: 6, minRadius: 3 })), quarry);
    const events = run(world, 150);
    return [ofType(events, 'attack').length > 0, ofType(events, 'blocked').length];
  });
  expect(outcomes).toEqual([
    [true, 0],
    [false, 1],
  ]);
});

test('a chaser tracks its quarry before nearer units', () => {
  const world = openWorld(30, 10);
  for (const x of [6, 7, 8]) prey(world, { x, y: 2 });
  const quarry = prey(world, { x: 14, y: 5 });
  world.chase(hunter(world, { x: 5, y: 5 }, circle({ radius: 10 }), { maxTracked: 2 }), quarry);
  expect(ofType(run(world, 40), 'attack').map(({ target }) => target)).toEqual([quarry, quarry]);
});

test('a chaser leaves a swamp as a walker would', () => {
  const [walking, chasing] = ['moveTo', 'chase'].map((order) => {
    const world = openWorld(30, 30);
    world.grid.fillRect(5, 13, 12, 4, 20);
    const quarry = world.add({ x: 18, y: 15 });
    const id = hunter(world, { x: 5.9, y: 13.2, radius: 0 }, circle({ radius: 0.5 }));
    world[order](id, order === 'chase' ? quarry : world.get(quarry));
    return ticksToArrive(world, id, 3000);
  });
  expect(walking).toBeLessThan(250);
  expect(chasing).toBeLessThan(walking * 1.1);
});

test('a mob surrounds its quarry without carrying it off, waits its turn, and fills the gaps', () => {
  const world = openWorld(60, 60);
  const quarry = prey(world, { x: 30, y: 30, radius: 0.5, speed: 2 });
  const mob = ranks(world, 30, {
    x: 15,
    y: 27,
    team: 0,
    weapon: { shape: circle({ radius: 1 }), damage: 1 },
  });
  const doing = (activity) => mob.filter((id) => world.get(id)?.activity === activity);
  world.chase(mob, quarry);
  run(world, 900);
  expect(distance(world.get(quarry), { x: 30, y: 30 })).toBeLessThan(2);
  expect(doing('holding').length).toBeGreaterThanOrEqual(10);
  expect(doing('moving').length).toBeLessThanOrEqual(2);

  for (const id of doing('holding')) world.remove(id);
  run(world, 150);
  expect(doing('holding').length).toBeGreaterThanOrEqual(8);
});
