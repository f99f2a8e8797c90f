// Faults that games met in fights.
import { BLOCKED, rect } from 'gridstrike';
import { expect, test } from 'vitest';
import { at, gun, ofType, openWorld, run, size, told } from './support.js';

test.each([
  [undefined, 64, true],
  [89, 89, false],
  [Infinity, 89, false],
])(
  'with maxTracked %s an area weapon hits %d of 89, and says whether that is all',
  (maxTracked, hit, saturated) => {
    const world = openWorld(20, 20);
    const weapon = { shape: rect({ length: 12, halfWidth: 6 }), damage: 1, area: true, maxTracked };
    const wall = world.add({ x: 1, y: 10, team: 0, weapon });
    for (let i = 0; i < 89; i++) world.add({ x: 2 + (i % 10), y: 6 + Math.floor(i / 10), team: 1 });
    expect(world.get(wall).saturated).toBe(false);
    expect(ofType(world.step(), 'attack').length).toBe(hit);
    expect(world.get(wall).saturated).toBe(saturated);
  },
);

test('a unit with no speed that is told to chase a second foe in range switches to it', () => {
  const world = openWorld(20, 20);
  const tower = world.add({ x: 5, y: 5, team: 0, weapon: gun(6, { cooldown: 0 }) });
  const [near, far] = [7, 9].map((x) => world.add({ x, y: 5, team: 1 }));
  expect(ofType(run(world, 3), 'attack').map(({ target }) => target)).toEqual([near, near, near]);
  world.chase(tower, far);
  expect(ofType(run(world, 3), 'attack').map(({ target }) => target)).toEqual([far, far, far]);
});

test.each([
  ['at once', 300, () => {}],
  ['a tick later', 150, (world) => world.step()],
])('a cooldown runs on while a weapon is removed and put back %s', (_, rounds, between) => {
  const world = openWorld(20, 20);
  const weapon = gun(6, { damage: 1, cooldown: 2 });
  const tower = world.add({ x: 5, y: 5, weapon });
  const foe = world.add({ x: 7, y: 5, health: 1000 });
  run(world, rounds, () => {
    world.set(tower, { weapon: null });
    between(world);
    world.set(tower, { weapon });
  });
  expect(world.get(foe).health).toBe(995);
});

test.each([
  ['body', 'holding', true],
  ['centre', 'waiting', false],
])(
  "a body larger than its range, counted from its %s, ends '%s' by a small quarry",
  (rangeFrom, activity, attacks) => {
    const world = openWorld(30, 20);
    const giant = world.add({ x: 4, y: 10, radius: 1.2, speed: 3, weapon: gun(1, { damage: 1, rangeFrom }) });
    const mouse = world.add({ x: 20, y: 10, radius: 0.2 });
    world.chase(giant, mouse);
    run(world, 300);
    const { x, y } = world.get(giant);
    const activities = new Set();
    const events = run(world, 90, () => activities.add(world.get(giant).activity));
    expect([...activities]).toEqual([activity]);
    expect(ofType(events, 'attack').length > 0).toBe(attacks);
    expect(world.get(giant)).toMatchObject({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
    expect(x).toBeGreaterThan(17);
  },
);

test.each([false, true])(
  'a building is attacked by a chaser that needs sight, and shoots back (on walls: %s)',
  (onWalls) => {
    const world = openWorld(30, 20);
    if (onWalls) world.grid.fillRect(19, 9, 3, 3, BLOCKED);
    const weapon = gun(4, { damage: 1, lineOfSight: true });
    world.add({ ...at(20.5, 10.5), footprint: size(3, 3), team: 0, weapon });
    world.chase(
      world.add({
        x: 3,
        y: 4,
        radius: 0.4,
        speed: 4,
        team: 1,
        weapon: gun(1, { damage: 1, lineOfSight: true }),
      }),
      1,
    );
    expect(new Set(told(run(world, 240)))).toEqual(
      new Set(['enter 1 2', 'attack 1 2', 'arrive 2 1', 'enter 2 1', 'attack 2 1']),
    );
  },
);
