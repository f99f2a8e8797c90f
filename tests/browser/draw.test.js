import { BLOCKED, circle, Grid, rect, sector, init, zoneOf } from 'gridstrike';
import * as draw from 'gridstrike/draw';
import { beforeAll, expect, test } from 'vitest';

beforeAll(() => init());

function surface(scale, size = 200) {
  const context = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true });
  context.scale(scale, scale);
  const colorAt = (x, y) => {
    const place = context.getTransform().transformPoint({ x, y });
    return [...context.getImageData(place.x, place.y, 1, 1).data];
  };
  return { context, colorAt };
}

test.each([
  circle({ radius: 6, warnRadius: 9, minRadius: 2 }),
  sector({ radius: 6, warnRadius: 9, degrees: 100, minRadius: 1.5 }),
  sector({ radius: 5, warnRadius: 8, degrees: 300 }),
  rect({ length: 4, warnLength: 7, halfWidth: 3 }),
])('a $kind is filled exactly where the engine says that it reaches', (shape) => {
  const attacker = { x: 10, y: 10, forward: { x: 2, y: -1 } };
  for (const [state, filled] of [
    ['attack', ['attack']],
    ['warn', ['attack', 'warn']],
  ]) {
    const { context, colorAt } = surface(20, 400);
    draw.drawShape(context, shape, attacker, { state });
    const seen = new Set();
    for (let y = 0.5; y < 20; y++) {
      for (let x = 0.5; x < 20; x++) {
        const near = [
          [-1, -1],
          [1, -1],
          [-1, 1],
          [1, 1],
        ].map(([dx, dy]) => zoneOf(shape, attacker, { x: x + dx / 5, y: y + dy / 5 }));
        if (new Set(near).size > 1) continue;
        seen.add(near[0]);
        expect(colorAt(x, y)[3] > 0, `${state} at ${x}, ${y}`).toBe(filled.includes(near[0]));
      }
    }
    expect(seen.size).toBe(3);
  }
});

test("cells land where the host's transform puts them, and its state is left alone", () => {
  const { context, colorAt } = surface(20);
  context.translate(-995, -2);
  context.fillStyle = '#123456';
  const costs = new Float32Array(1000 * 10).fill(1);
  costs[4 * 1000 + 997] = -1;
  draw.drawGrid(
    context,
    { width: 1000, height: 10, costs },
    { theme: { ...draw.lightTheme, wall: 'red', ground: 'blue' } },
  );
  draw.drawUnits(
    context,
    { xy: [996.5, 7.5, 998.5, 7.5], team: [1, 0], count: 1 },
    { theme: { ...draw.lightTheme, teams: ['white', 'lime'] } },
  );
  expect([colorAt(997.5, 4.5), colorAt(996.5, 7.5), colorAt(998.5, 7.5), colorAt(1001, 4.5)]).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
  ]);
  expect([context.fillStyle, context.imageSmoothingEnabled]).toEqual(['#123456', true]);
});

test.each([20, 3, 0.3])('a Grid at %d pixels a cell looks as its costs do, after an edit too', (scale) => {
  const [width, height] = [900, 700];
  const costs = Array.from({ length: width * height }, (_, cell) => [1, BLOCKED, 1, 4, 0.5, 1, 1][cell % 7]);
  const grid = Grid.fromCosts(width, height, costs);
  const pixelsOf = (map) => {
    const { context } = surface(scale, 100);
    context.translate(-11.5, -3);
    draw.drawGrid(context, map);
    return context.getImageData(0, 0, 100, 100).data.join();
  };
  const before = pixelsOf(grid);
  expect(before).toBe(pixelsOf({ width, height, costs }));
  grid.fillRect(12, 4, 9, 9, BLOCKED);
  expect(pixelsOf(grid)).not.toBe(before);
  expect(pixelsOf(grid)).toBe(pixelsOf({ width, height, costs: grid.toCosts() }));
  grid.dispose();
  expect(() => pixelsOf(grid)).toThrow(/disposed/);
});

test('a crowd looks as its units do when drawn a few at a time', () => {
  const places = Array.from({ length: 2500 }, (_, unit) => [
    2 * (unit % 50) + 0.1,
    2 * Math.floor(unit / 50) + 0.1,
  ]);
  const unitsOf = (first, end) => ({
    xy: places.slice(first, end).flat(),
    radius: places.map((_, unit) => (unit === 2499 ? 3 : 0.55)).slice(first, end),
    team: places.map((_, unit) => (unit % 3) - 1).slice(first, end),
  });
  const [crowd, few] = [surface(5, 500), surface(5, 500)];
  draw.drawUnits(crowd.context, unitsOf(0, 2500));
  for (const first of [0, 1000, 2000]) draw.drawUnits(few.context, unitsOf(first, first + 1000));
  const samples = ({ colorAt }) =>
    places.flatMap(([x, y]) => (x < 90 ? [colorAt(x, y), colorAt(x + 1, y + 1)] : []));
  expect(samples(crowd).join()).toBe(samples(few).join());
  expect(crowd.colorAt(97.1, 97.1)[3]).toBe(255);
});

test.each([20, 200 / 8000])(
  'drawing a vast map at %d pixels a cell reads only about a cell for each pixel',
  (scale) => {
    let reads = 0;
    const costs = new Proxy([], { get: (_, key) => (key === 'length' ? 8000 * 2000 : (reads++, 1)) });
    draw.drawGrid(surface(scale).context, { width: 8000, height: 2000, costs });
    expect(reads).toBeGreaterThan(99);
    expect(reads).toBeLessThanOrEqual(200 * 200);
    let asked = 0;
    draw.drawGrid(surface(scale).context, { width: 8000, height: 2000, getCost: () => (asked++, 1) });
    expect(asked).toBe(reads);
  },
);

test.each([
  ['light', draw.lightTheme],
  ['dark', draw.darkTheme],
])('the %s scale runs steadily in lightness', (_, theme) => {
  const { context, colorAt } = surface(1);
  context.fillStyle = theme.ground;
  context.fillRect(0, 0, 200, 1);
  const damage = Array.from({ length: 9 }, (_, cell) => cell + 1);
  draw.drawCoverage(context, { width: 9, height: 1, damage, attackers: damage }, { theme });
  const lightness = (x) =>
    colorAt(x, 0).reduce((sum, value, channel) => sum + value * [0.21, 0.72, 0.07, 0][channel], 0);
  const contrasts = damage.map((_, cell) => Math.abs(lightness(cell) - lightness(20)));
  expect(contrasts).toEqual([...new Set(contrasts)].sort((a, b) => a - b));
});

test('misuse names the argument', () => {
  const { context } = surface(1);
  expect(() => draw.drawGrid(context.canvas, {})).toThrow(/context is an object/);
  expect(() => draw.drawGrid(context, { width: 2, height: 2, costs: [1] })).toThrow(/map\.costs/);
  expect(() => draw.drawShape(context, circle({ radius: 1 }), { x: 0, y: 0 }, { state: 'hot' })).toThrow(
    /state is "hot"/,
  );
  expect(() => draw.drawUnits(context, { xy: [0, 0], count: 2 })).toThrow(/units\.count/);
  expect(() => draw.drawPath(context, {})).toThrow(/path is an object/);
});
