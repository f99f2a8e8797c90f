import { BLOCKED, circle, Grid, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { at, forSeeds, gun, ofType, oneShot, openWorld, run, size, told } from './support.js';

const SPEEDS = [3, 40, 1000, 1e7];
const TICK_RATES = [1, 7, 60, 1000];

/** Unit 1 has just fired along y = 5.5 at unit 2, ten cells away. */
function volley(projectile, options, weapon) {
  const world = openWorld(30, 11, options);
  world.add({ x: 2.5, y: 5.5, team: 0, weapon: oneShot(20, { damage: 3, projectile, ...weapon }) });
  world.add({ x: 12.5, y: 5.5, radius: 0.25, team: 1, health: 10, tag: 9 });
  expect(told(world.step())).toEqual(['enter 1 2', 'attack 1 2']);
  return world;
}

function hitsOf(world) {
  const hits = [];
  for (let left = 20_000; left > 0 && world.projectiles().count > 0; left--)
    hits.push(...ofType(run(world, 1), 'hit'));
  return hits;
}

const missAt = (x) => ({ target: undefined, x: expect.closeTo(x, 2), y: 5.5, amount: 0 });

describe.each(TICK_RATES)('at %d ticks a second', (tickRate) => {
  test.each([
    ['a grain', (world) => world.add({ x: 7.3, y: 5.505, radius: 0.01, team: 1 }), { target: 3 }],
    ['a building', (world) => world.add({ x: 7.5, y: 5, footprint: size(1, 4), team: 1 }), { target: 3 }],
    [
      "a friend's building",
      (world) => world.add({ x: 7.5, y: 5, footprint: size(1, 4), team: 0 }),
      missAt(7),
    ],
    ['a wall', ({ grid }) => grid.setCost(7, 5, BLOCKED), missAt(7)],
    ['a curtain', ({ grid }) => grid.setEdge(at(7, 5), at(8, 5), { opaque: true }), missAt(8)],
    ['the ground', (world) => world.set(2, { x: 14 }), missAt(12.5)],
  ])('a straight shot of any speed stops at %s, and a homing one does not', (_, hinder, expected) => {
    for (const speed of SPEEDS) {
      const worlds = [false, true].map((homing) => volley({ speed, homing }, { tickRate }));
      worlds.forEach(hinder);
      expect(worlds.map(hitsOf)).toMatchObject([[expected], [{ target: 2, amount: 3, tag: 9 }]]);
    }
  });

  test.each([false, true])('a shot takes the time that its speed gives (homing: %s)', (homing) => {
    for (const speed of SPEEDS) {
      const [{ tick }] = hitsOf(volley({ speed, homing }, { tickRate }));
      const ticks = (9.75 / speed) * tickRate;
      expect(tick - 1).toBeGreaterThanOrEqual(Math.ceil(ticks * 0.999));
      expect(tick - 1).toBeLessThanOrEqual(Math.ceil(ticks * 1.001));
    }
  });
});

test('a body that crosses the line is hit just if the two meet, however fast either is', () => {
  const outcomes = forSeeds(300, (random) => {
    const tickRate = random.pick([1, 5, 30, 120]);
    const [speed, pace] = [random.pick([2, 9, 33]) * tickRate, random.pick([1, 6, 25]) * tickRate];
    const world = openWorld(40, 400, { tickRate });
    const shooter = world.add({
      x: 1,
      y: 200,
      team: 0,
      weapon: oneShot(50, { damage: 1, projectile: { speed } }),
    });
    const mark = world.add({ x: 39, y: 200, radius: 0.3, team: 1 });
    world.step();
    world.set(shooter, { weapon: null });
    // The runner is `late` cells short of the line when the shot passes its column.
    const [way, late] = [3 + 10 * random(), random.pick([1, 8]) * (random() - 0.5)];
    const start = at(1 + way, 200 - (pace * way) / speed - late);
    const runner = world.add({ ...start, radius: 0.3, speed: pace, team: 1, flying: random() < 0.5 });
    world.moveTo(runner, at(start.x, 399));
    const nearest = (Math.abs(late) * speed) / Math.hypot(speed, pace);
    const [{ target }] = hitsOf(world);
    if (Math.abs(nearest - 0.3) > 0.005) expect(target).toBe(nearest < 0.3 ? runner : mark);
    world.dispose();
    return target === runner;
  });
  expect(outcomes.filter(Boolean).length).toBeGreaterThan(outcomes.length / 5);
  expect(outcomes.filter((isHit) => !isHit).length).toBeGreaterThan(outcomes.length / 5);
});

test('a body that gets to the point after the shot has landed, in the same tick, is missed', () => {
  const world = volley({ speed: 100 }, { tickRate: 1 });
  world.set(2, { y: 0.5, speed: 5 });
  world.moveTo(2, at(12.5, 5.5));
  expect(hitsOf(world)).toMatchObject([missAt(12.5)]);
  expect(world.get(2).y).toBe(5.5);
});

test.each([
  ['a window', ({ grid }) => grid.setEdge(at(7, 5), at(8, 5), { blocked: true, opaque: false })],
  ['a low wall', ({ grid }) => (grid.setCost(7, 5, BLOCKED), grid.setOpaque(7, 5, false))],
  ['the walls that the two stand on', ({ grid }) => [2, 12].forEach((x) => grid.setCost(x, 5, BLOCKED))],
  ['a friend', (world) => world.add({ x: 7, y: 5.5, radius: 1, team: 0 })],
  ['a flier', (world) => world.add({ x: 7, y: 5.5, radius: 1, team: 1, flying: true })],
  ['a category that it ignores', (world) => world.add({ x: 7, y: 5.5, radius: 1, team: 1, category: 4 })],
  [
    'a unit with no health',
    (world) => world.damage(world.add({ x: 7, y: 5.5, radius: 1, team: 1, health: 1 }), 1),
  ],
])('a straight shot passes %s', (_, hinder) => {
  const world = volley({ speed: 500 }, {}, { targets: 'ground', damageAgainst: { 4: 0 } });
  hinder(world);
  expect(hitsOf(world)).toMatchObject([{ target: 2 }]);
});

test('it leaves the building that fired it, even one that is gone by then', () => {
  const world = openWorld(30, 11);
  const footprint = size(9, 9);
  world.grid.fillRect(1, 1, 9, 9, BLOCKED);
  const fort = world.add({
    x: 5.5,
    y: 5.5,
    footprint,
    team: 0,
    weapon: oneShot(20, { projectile: { speed: 9 } }),
  });
  world.add({ x: 20.5, y: 7.5, team: 1 });
  world.step();
  world.remove(fort);
  expect(hitsOf(world)).toMatchObject([{ unit: fort, target: 2 }]);
});

test.each([
  ['its shooter', (world) => world.remove(1)],
  ['its weapon', (world) => world.set(1, { weapon: gun(1, { damage: 99, targets: 'flying' }) })],
  ["its shooter's team", (world) => world.set(1, { team: 1 })],
])('it outlives %s, and gets the credit', (_, change) => {
  const world = volley({ speed: 20 });
  world.damage(2, 8);
  change(world);
  const events = run(world, 20).filter(({ type }) => type !== 'exit');
  const victim = { x: 12.5, y: 5.5, tag: 9, tick: 16 };
  expect(events).toEqual([
    { type: 'hit', unit: 1, target: 2, amount: 2, ...victim },
    { type: 'death', unit: 2, by: 1, ...victim },
  ]);
});

test('a homing shot follows a runner, and lands where one that is gone last was', () => {
  const [chased, lost] = [0, 1].map(() => volley({ speed: 9, homing: true }, {}, { splash: { radius: 1 } }));
  for (const world of [chased, lost]) {
    world.set(2, { speed: 6, radius: 0 });
    world.moveTo(2, at(29, 0.5));
    run(world, 20);
  }
  expect(hitsOf(chased)).toMatchObject([{ target: 2 }]);
  const { x, y } = lost.get(2);
  lost.remove(2);
  const bystander = lost.add({ x: x + 0.9, y, team: 1 });
  expect(hitsOf(lost)).toMatchObject([{ target: undefined, x, y }, { target: bystander }]);
});

test.each([
  [0, { target: 2, amount: 3 }],
  [0.24, { target: 2, amount: 3 }],
  [0.26, missAt(12.5)],
])(
  'a lobbed shot flies over everything, and lands by a target that has moved %d as %j',
  (moved, expected) => {
    const world = volley({ speed: 20, lobbed: true });
    world.grid.setCost(7, 5, BLOCKED);
    for (const x of [5, 12.5]) world.add({ x, y: 5.5, radius: 1, team: 1 });
    world.set(2, { x: 12.5 - moved });
    expect(hitsOf(world)).toMatchObject([expected]);
  },
);

test.each([false, true])('a shot at a unit in the very same place hits it (homing: %s)', (homing) => {
  const world = openWorld(9, 9);
  world.add({ x: 4, y: 4, weapon: oneShot(1, { projectile: { speed: 1, homing } }) });
  world.add({ x: 4, y: 4 });
  world.step();
  expect([...world.projectiles().velocity.subarray(0, 2)].every(Number.isFinite)).toBe(true);
  expect(hitsOf(world)).toMatchObject([{ target: 2, tick: 2 }]);
});

test.each([false, true])('through the corner of two buildings it hits the older (swapped: %s)', (swapped) => {
  for (let speed = 1.13; speed < 9; speed++) {
    const world = openWorld(8, 8, { tickRate: 8 });
    world.add({
      x: 4.5,
      y: 0.5,
      team: 0,
      weapon: oneShot(4, { priority: 'weakest', projectile: { speed } }),
    });
    const buildings = [
      { x: 5.5, y: 1.5, footprint: size(1, 1), health: 5 },
      { x: 4.5, y: 2.5, footprint: size(1, 3), health: 9 },
    ];
    for (const building of swapped ? buildings.reverse() : buildings) world.add({ ...building, team: 1 });
    world.step();
    expect(hitsOf(world)).toMatchObject([{ target: 2 }]);
  }
});

test('a cooldown shorter than a tick launches every shot', () => {
  const world = openWorld(30, 9, { tickRate: 10 });
  world.add({ x: 1, y: 4, weapon: gun(20, { damage: 1, cooldown: 0.025, projectile: { speed: 30 } }) });
  const foe = world.add({ x: 11, y: 4, health: 1000 });
  const events = run(world, 20);
  const [attacks, hits] = ['attack', 'hit'].map((type) => ofType(events, type).length);
  expect(attacks).toBeGreaterThan(75);
  expect([hits + world.projectiles().count, world.get(foe).health]).toEqual([attacks, 1000 - hits]);
});

test('projectiles lists them, refills its result, and advance interpolates them', () => {
  const world = volley({ speed: 20 }, { tickRate: 10 });
  const listed = world.projectiles();
  const summary = ({ count, id, unit, target, xy, velocity, team }) => [
    count,
    id[0],
    unit[0],
    target[0],
    team[0],
    xy[0],
    xy[1],
    velocity[0],
    velocity[1],
  ];
  const [, id] = summary(listed);
  const withX = (x) => [1, id, 1, 2, 0, expect.closeTo(x, 4), 5.5, expect.closeTo(20, 4), 0];
  expect(summary(listed)).toEqual(withX(2.5));
  let frame = world.advance(0.05);
  expect(summary(frame.projectiles)).toEqual(withX(2.5));
  const { xy } = frame.projectiles;
  frame = world.advance(0.175, frame);
  expect(frame.projectiles.xy).toBe(xy);
  expect(summary(frame.projectiles)).toEqual(withX(5));
  expect(world.projectiles(listed)).toBe(listed);
  expect(summary(listed)).toEqual(withX(6.5));
  run(world, 5);
  expect([world.projectiles(listed).count, world.advance(0, frame).projectiles.count]).toEqual([0, 0]);
});

test('a world holds a million, and then weapons hold their fire', () => {
  const world = openWorld(30, 9, { tickRate: 1 });
  const weapon = gun(20, { cooldown: 0.001, projectile: { speed: 0.001, lobbed: true } });
  for (let i = 0; i < 1100; i++) world.add({ x: 1, y: 4, team: 0, weapon });
  world.add({ x: 15, y: 4, team: 1 });
  let attacks = -1100;
  for (let tick = 0; tick < 3; tick++) attacks += world.stepBulk().count;
  const { count } = world.projectiles();
  expect(attacks).toBe(count);
  // A weapon fires all of a tick's thousand shots, or none.
  expect(count).toBeGreaterThan(999_000);
  expect(count).toBeLessThanOrEqual(1_000_000);
});

test.each(['homing', 'lobbed'])('a %s shot keeps its speed where a step is lost in rounding', (kind) => {
  const world = new World(new Grid(7010, 1), { tickRate: 1000 });
  const projectile = { speed: 0.2, [kind]: true };
  world.add({ x: 7000, y: 0.5, weapon: { shape: circle({ radius: 2 }), cooldown: 99, projectile } });
  world.add({ x: 7001, y: 0.5 });
  while (world.tick < 6000 && !world.step().some(({ type }) => type === 'hit'));
  expect(Math.abs(world.tick - 5001)).toBeLessThan(5);
});
