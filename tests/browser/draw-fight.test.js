// Buildings, health, projectiles, fog, and ranges that walls cut short.
import { BLOCKED, circle, Grid, init, rect, sector, World } from 'gridstrike';
import * as draw from 'gridstrike/draw';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../support/random.js';

beforeAll(() => init());

const [RED, LIME, BLUE, YELLOW, BLACK, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 0, 255],
  [0, 0, 0, 255],
  [0, 0, 0, 0],
];
const theme = {
  ...draw.lightTheme,
  teams: ['blue', 'red'],
  safe: 'lime',
  warn: 'yellow',
  attack: 'red',
  wall: 'black',
  fog: 'blue',
};

function surface(scale, size = 400) {
  const context = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true });
  context.scale(scale, scale);
  const colorAt = (x, y) => {
    const place = context.getTransform().transformPoint({ x, y });
    return [...context.getImageData(Math.floor(place.x), Math.floor(place.y), 1, 1).data];
  };
  return { context, colorAt, picture: () => context.getImageData(0, 0, size, size).data.join() };
}

function worldOf(width, height) {
  const world = new World(new Grid(width, height));
  onTestFinished(() => [world.grid, world].forEach((each) => each.dispose()));
  return world;
}

test('a building covers the cells that it makes walls of, and lies under other units', () => {
  const world = worldOf(10, 10);
  world.add({ x: 2.5, y: 2.5, team: 1, radius: 0.3, flying: true });
  world.add({ x: 2.4, y: 2.6, team: 0, radius: 4, footprint: { width: 2, height: 3 } });
  world.add({ x: 9.5, y: 7, team: 0, footprint: { width: 4, height: 1 } });
  const { context, colorAt } = surface(40);
  draw.drawUnits(context, world.units(), { theme });
  for (let y = 0; y < 10; y++)
    for (let x = 0; x < 10; x++)
      expect(colorAt(x + 0.1, y + 0.9)).toEqual(world.grid.isOpaque(x, y) ? BLUE : CLEAR);
  expect(colorAt(2.5, 2.5)).toEqual(RED);
});

test('a bar shows the share of health left, over the wounded alone', () => {
  const world = worldOf(20, 10);
  for (const [x, health] of [
    [1, 90],
    [4, 50],
    [7, 20],
    [10, 100],
  ])
    world.add({ x, y: 3, radius: 1, health, maxHealth: 100 });
  world.add({ x: 13, y: 3, radius: 1 });
  world.add({ x: 17, y: 3, footprint: { width: 4, height: 2 }, health: 50, maxHealth: 100 });
  const bars = (options) => {
    const { context, colorAt } = surface(20);
    draw.drawHealth(context, world.units(), { theme, ...options });
    return [0.2, 1.7, 1.9, 3.9, 4.1, 6.3, 6.5, 10, 13, 15.1, 18.9].map((x) => colorAt(x, 1.85));
  };
  expect(bars()).toEqual([LIME, LIME, BLACK, YELLOW, BLACK, RED, BLACK, CLEAR, CLEAR, YELLOW, BLACK]);
  expect(bars({ full: true }).slice(7, 9)).toEqual([LIME, CLEAR]);
});

test('a projectile of a frame is drawn where it is, with its tail behind it', () => {
  const world = worldOf(20, 4);
  const weapon = { shape: circle({ radius: 19 }), damage: 1, projectile: { speed: 15 } };
  world.add({ x: 1, y: 2, team: 1, weapon });
  world.add({ x: 19, y: 2, team: 0 });
  const { projectiles } = world.advance(0.25);
  const { context, colorAt } = surface(40);
  draw.drawProjectiles(context, projectiles, { theme, radius: 0.2 });
  expect([-1.2, -0.4, 0, 0.4].map((dx) => colorAt(projectiles.xy[0] + dx, 2))).toEqual([
    CLEAR,
    RED,
    RED,
    CLEAR,
  ]);
});

test.each(['drawUnits', 'drawHealth', 'drawProjectiles'])(
  '%s draws a crowd as it does a few at a time, without asking the canvas for each',
  (name) => {
    const each = (value) => Array.from({ length: 2500 }, (_, unit) => value(unit));
    const places = each((unit) => [1 + 2 * (unit % 50), 1.025 + 2 * Math.floor(unit / 50)]);
    const view = {
      xy: places.flat(),
      team: each((unit) => unit % 2),
      radius: each(() => 0.6),
      health: each((unit) => 1 + (unit % 3)),
      maxHealth: each(() => 4),
    };
    const [crowd, few] = [surface(10, 1000), surface(10, 1000)];
    crowd.context.fill = crowd.context.fillRect = () => expect.unreachable();
    draw[name](crowd.context, view, { theme, radius: 0.6 });
    for (const half of [0, 1])
      draw[name](few.context, view, { theme, radius: 0.6, filter: (unit) => unit % 2 === half });
    const samples = ({ colorAt }) =>
      places
        .slice(0, 300)
        .flatMap(([x, y]) =>
          [colorAt(x, y), colorAt(x + 1, y)].concat(
            name === 'drawHealth' ? [colorAt(x - 0.45, y - 0.8), colorAt(x + 0.45, y - 0.8)] : [],
          ),
        );
    expect(samples(crowd).join()).toBe(samples(few).join());
    expect(samples(crowd).join()).toContain(RED.join());

    const none = surface(10);
    draw[name](none.context, view, { filter: () => false });
    expect(none.picture() === surface(10).picture()).toBe(true);
  },
);

test('fog hides what was never seen, veils what was, and leaves what is', () => {
  const world = worldOf(20, 1);
  const scout = world.add({ x: 1.5, y: 0.5, team: 0, visionRadius: 2 });
  world.step();
  world.set(scout, { x: 8.5 });
  world.step();
  const { context, colorAt } = surface(20);
  draw.drawFog(context, world.grid, world.visibility(0), { theme });
  expect([1.5, 8.5, 15.5].map((x) => colorAt(x, 0.5))).toEqual([[0, 0, 255, 115], CLEAR, BLUE]);
});

/** Compares what is filled with whom the engine senses, at points that are clear of every outline. */
function expectAsSensed(world, attacker) {
  const owner = world.add({ ...attacker, team: 0, weapon: { ...attacker.weapon, maxTracked: Infinity } });
  const points = Array.from({ length: 1600 }, (_, at) => [
    0.26 + (at % 40) / 2,
    0.24 + Math.floor(at / 40) / 2,
  ]);
  const around = [-0.1, 0, 0.1].flatMap((dx) => [-0.1, 0, 0.1].map((dy) => [dx, dy]));
  const probes = points.map(([x, y]) =>
    around.map(([dx, dy]) => world.add({ x: x + dx, y: y + dy, team: 1 })),
  );
  const sensed = new Set(world.step().map(({ target }) => target));

  const { context } = surface(40, 800);
  const { shape, rangeFrom, lineOfSight } = attacker.weapon;
  draw.drawShape(context, shape, world.get(owner), {
    state: 'attack',
    rangeFrom,
    sight: lineOfSight && world.grid,
  });
  const { data } = context.getImageData(0, 0, 800, 800);
  const wrong = points.filter(([x, y], at) => {
    const share = probes[at].filter((id) => sensed.has(id)).length / around.length;
    // A ray that is thinner than a pixel may pass between the probes, and tints it faintly.
    const isFilled = data[4 * (800 * Math.floor(40 * y) + Math.floor(40 * x)) + 3] > 19;
    return share === +!isFilled;
  });
  expect(wrong).toEqual([]);
  expect(sensed.size).toBeGreaterThan(20);
}

test.each([
  { x: 10.5, y: 10.5 },
  { x: 9.31, y: 11.87 },
  { x: 10, y: 10 },
  { x: 10, y: 8.25 },
  { x: 0, y: 0 },
  { x: 19.9, y: 3.5 },
  { x: 10, y: 10, footprint: { width: 4, height: 2 } },
  { x: 8.5, y: 9.5, footprint: { width: 3, height: 3 } },
])('a range from $x, $y is filled where the engine sees, among walls, smoke and edges', (place) => {
  for (const seed of [1, 2, 3]) {
    const world = worldOf(20, 20);
    const random = seededRandom(seed);
    for (let y = 0; y < 19; y++) {
      for (let x = 0; x < 19; x++) {
        if (random() < 0.06) world.grid.setCost(x, y, BLOCKED);
        if (random() < 0.03) world.grid.setOpaque(x, y, random() < 0.5);
        const to = random() < 0.5 ? { x: x + 1, y } : { x, y: y + 1 };
        if (random() < 0.1)
          world.grid.setEdge({ x, y }, to, { blocked: random() < 0.5, opaque: random() < 0.6 });
      }
    }
    expectAsSensed(world, { ...place, weapon: { shape: circle({ radius: 9 }), lineOfSight: true } });
  }
});

test.each([
  [[9, 10]],
  [
    [9, 10],
    [10, 9],
  ],
  [
    [9, 9],
    [10, 10],
  ],
])('an eye on the corner of walls sees as from just inside its cell (%#)', (...walls) => {
  const world = worldOf(20, 20);
  for (const [x, y] of walls) world.grid.setCost(x, y, BLOCKED);
  expectAsSensed(world, { x: 10, y: 10, weapon: { shape: circle({ radius: 9 }), lineOfSight: true } });
});

test.each([
  circle({ radius: 5, minRadius: 2 }),
  sector({ radius: 5, minRadius: 1, degrees: 100 }),
  rect({ length: 4, halfWidth: 2 }),
])('a $kind that counts from the body is filled where the engine senses', (shape) => {
  for (const body of [{ radius: 1.5 }, { footprint: { width: 5, height: 2 } }])
    expectAsSensed(worldOf(20, 20), {
      x: 10.2,
      y: 9.7,
      forward: { x: -2, y: 1 },
      ...body,
      weapon: { shape, rangeFrom: 'body' },
    });
});

test('a level clips a range as its Grid does, and the clip ends with the call', () => {
  const costs = Array.from({ length: 100 }, (_, cell) => (cell % 13 === 0 ? BLOCKED : 1));
  const level = {
    width: 10,
    height: 10,
    costs,
    edges: [{ from: { x: 5, y: 5 }, to: { x: 6, y: 5 }, blocked: true }],
  };
  const grid = Grid.fromLevel(level);
  const [ofLevel, ofGrid, whole] = [level, grid, undefined].map((sight) => {
    const { context, colorAt, picture } = surface(20);
    draw.drawShape(context, circle({ radius: 4 }), { x: 5.5, y: 5.5 }, { sight });
    context.fillRect(19, 19, 1, 1);
    expect(colorAt(19.5, 19.5)).toEqual(BLACK);
    return picture();
  });
  expect([ofLevel === ofGrid, ofLevel === whole]).toEqual([true, false]);
  grid.dispose();
});

test('a vast range reads only the cells near the canvas', () => {
  let reads = 0;
  const sight = { width: 4000, height: 4000, isOpaque: () => !++reads };
  draw.drawShape(surface(20).context, circle({ radius: 1e6 }), { x: 10, y: 10 }, { sight });
  expect(reads).toBeLessThan(2000);
});

test('misuse names the argument', () => {
  const { context } = surface(1);
  const map = { width: 2, height: 1, costs: [1, 1] };
  const range = (attacker, options) => () =>
    draw.drawShape(context, circle({ radius: 1 }), { x: 0, y: 0, ...attacker }, options);
  expect(() => draw.drawFog(context, map, [0])).toThrow(/visibility is an array of 1/);
  expect(() => draw.drawFog(context, map, [0, 3])).toThrow(/visibility is 3/);
  expect(() => draw.drawHealth(context, { xy: [0, 0], health: [1] })).toThrow(/units\.maxHealth/);
  expect(() => draw.drawUnits(context, { xy: [0, 0], footprint: [1] })).toThrow(/units\.footprint/);
  expect(() => draw.drawUnits(context, { xy: [] }, { filter: [] })).toThrow(/filter is an array/);
  expect(() => draw.drawProjectiles(context, undefined)).toThrow(/projectiles is undefined/);
  expect(() => draw.drawProjectiles(context, { xy: [] }, { radius: -1 })).toThrow(/radius is -1/);
  expect(range({}, { sight: true })).toThrow(/sight is true/);
  expect(range({}, { sight: { ...map, costs: [] } })).toThrow(/sight\.costs/);
  expect(range({}, { sight: { ...map, topology: 'hex-odd-r' } })).toThrow(/cellsIn/);
  expect(range({ x: 2 }, { sight: map })).toThrow(/attacker\.x is 2/);
  expect(range({ footprint: { width: 1.5 } }, { sight: map })).toThrow(/footprint\.width is 1\.5/);
  expect(range({}, { rangeFrom: 'rim' })).toThrow(/rangeFrom is "rim"/);
});
