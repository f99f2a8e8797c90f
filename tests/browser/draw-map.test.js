// Terrain, edges, hexes and lists of cells.
import { Grid, init, space } from 'gridstrike';
import * as draw from 'gridstrike/draw';
import { beforeAll, describe, expect, test } from 'vitest';

beforeAll(() => init());

const [RED, BLUE, LIME, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 255, 0, 255],
  [0, 0, 0, 0],
];
const theme = { ...draw.lightTheme, wall: 'red', ground: 'blue', ink: 'lime' };
const CELLS = Array.from({ length: 16 }, (_, cell) => ({ x: cell % 4, y: cell >> 2 }));

describe.each(['square', 'hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'])('on %s', (topology) => {
  const map = { width: 4, height: 4, topology, costs: Array(16).fill(1) };
  const [a, b] = [
    { x: 1, y: 1 },
    { x: 1, y: 2 },
  ];

  /** `colorAt` looks at a cell's centre, or a share of the way from there to another's. */
  function surface(cellSize = 60) {
    const context = new OffscreenCanvas(300, 300).getContext('2d', { willReadFrequently: true });
    context.scale(cellSize, cellSize);
    const { cellCenter } = space({ topology, cellSize });
    const colorAt = (cell, other = cell, share = 0) => {
      const [from, to] = [cellCenter(cell), cellCenter(other)];
      const along = (axis) => from[axis] + share * (to[axis] - from[axis]);
      return [...context.getImageData(along('x'), along('y'), 1, 1).data];
    };
    const painted = () => CELLS.filter((cell) => colorAt(cell)[3] > 0);
    return { context, colorAt, painted };
  }

  test.each([60, 6])('walls and terrain are where space puts their cells, at %d pixels', (cellSize) => {
    const { context, colorAt } = surface(cellSize);
    const costs = CELLS.map((_, cell) => (cell % 5 === 0 ? -1 : 1));
    const terrain = { names: ['moss'], cells: CELLS.map((_, cell) => +(cell % 3 === 0)) };
    draw.drawGrid(context, { ...map, costs, terrain }, { theme, terrain: { moss: 'lime' } });
    expect(CELLS.map((cell) => colorAt(cell))).toEqual(
      CELLS.map((_, cell) => (cell % 5 === 0 ? RED : cell % 3 === 0 ? LIME : BLUE)),
    );
    expect(colorAt({ x: 4, y: 2 })).toEqual(CLEAR);
  });

  test('a Grid looks as its level does', () => {
    const terrain = { names: ['water'], cells: Uint8Array.from(CELLS, ({ x }) => x & 1) };
    const level = { ...map, terrain, edges: [{ from: b, to: a, oneWay: true }] };
    const grid = Grid.fromLevel(level);
    const [ofLevel, ofGrid, bare] = [level, grid, map].map((subject) => {
      const { context } = surface();
      draw.drawGrid(context, subject);
      return context.getImageData(0, 0, 300, 300).data.join();
    });
    expect([ofGrid === ofLevel, ofGrid === bare]).toEqual([true, false]);
    grid.dispose();
  });

  test("a flow field's arrows point at the next cell", () => {
    const grid = Grid.fromLevel(map);
    const { context, colorAt } = surface();
    draw.drawFlowField(context, grid.flowField(b), {
      theme: { ...theme, scale: ['transparent'] },
      pixelRatio: 3,
    });
    expect([0.2, 0.4].map((share) => colorAt(a, b, share)[3] > 0)).toEqual([true, false]);
    grid.dispose();
  });

  test('terrains differ by default, and can be hidden', () => {
    const terrain = { names: ['water', 'forest', 'constructor'], cells: CELLS.map(({ x }) => x) };
    const colors = (options) => {
      const { context, colorAt } = surface();
      draw.drawGrid(context, { ...map, terrain }, options);
      return new Set(CELLS.map((cell) => colorAt(cell).join())).size;
    };
    expect([colors({}), colors({ terrain: false })]).toEqual([4, 1]);
  });

  test('each kind of edge has its own look, and an arrowhead points the way across', () => {
    const drawn = (edge) => {
      const { context, colorAt } = surface();
      draw.drawEdges(context, { ...map, edges: [{ from: a, to: b, ...edge }] }, { theme });
      const picture = context.getImageData(0, 0, 300, 300).data.join();
      return { picture, across: [0.42, 0.5, 0.58].map((share) => colorAt(a, b, share)) };
    };
    const kinds = [
      {},
      { blocked: true },
      { blocked: true, opaque: false },
      { opaque: true },
      { oneWay: true },
    ];
    const all = [...kinds, { oneWay: true, blocked: true }, { oneWay: true, from: b, to: a }].map(drawn);
    expect(new Set(all.map(({ picture }) => picture)).size).toBe(all.length);
    expect([1, 2, 4, 6].map((kind) => all[kind].across)).toEqual([
      [CLEAR, LIME, CLEAR],
      [CLEAR, BLUE, CLEAR],
      [CLEAR, LIME, LIME],
      [LIME, LIME, CLEAR],
    ]);
  });

  test('a list of cells is tinted and outlined as a whole, and a field of view veils the rest', () => {
    const [list, view] = [surface(), surface()];
    draw.drawCells(list.context, { xy: [1, 1, 1, 2] }, { topology, color: 'red' });
    expect(list.painted()).toEqual([a, b]);
    expect(list.colorAt(a, b, 0.5)[3]).toBeLessThan(100);
    expect(list.colorAt(a, { x: 0, y: 1 }, 0.5)[3]).toBeGreaterThan(200);
    draw.drawFieldOfView(view.context, map, [a, b]);
    expect(view.painted()).toEqual(CELLS.filter(({ x, y }) => x !== 1 || y < 1 || y > 2));
  });

  test('paths, markers, units, searches and masks land on their cells', () => {
    const options = { topology, width: 4 };
    const nodes = (xy) => ({ xy, g: [1], h: [1], f: [2] });
    const cells = CELLS.map(({ x, y }) => +(x === 1 && y === 2));
    const centre = { x: 1.5, y: 2.5 };
    const drawings = [
      (context) => draw.drawMarker(context, 'tower', centre, options),
      (context) => draw.drawUnits(context, { xy: [1.5, 2.5] }, options),
      (context) => draw.drawSearch(context, { open: nodes([]), closed: nodes([1, 2]) }, options),
      (context) => draw.drawBlocking(context, { ...map, cells }, options),
    ];
    for (const drawing of drawings) {
      const { context, painted } = surface();
      drawing(context);
      expect(painted()).toEqual([b]);
    }
    const { context, colorAt } = surface();
    draw.drawPath(context, { xy: [1, 1, 1, 2] }, { ...options, color: 'red' });
    expect(colorAt(a, b, 0.3)).toEqual(RED);
  });
});

test('a route is drawn, and converted, through its exact corners', () => {
  const grid = new Grid(4, 4);
  const route = grid.findRoute({ x: 0.2, y: 1.2 }, { x: 3.2, y: 1.2 });
  const context = new OffscreenCanvas(40, 40).getContext('2d');
  context.scale(10, 10);
  draw.drawPath(context, route, { color: 'red' });
  expect([...context.getImageData(20, 12, 1, 1).data]).toEqual(RED);
  expect(space().pathToWorld(route)).toEqual(route.points);
  grid.dispose();
});

test('misuse names the argument', () => {
  const context = new OffscreenCanvas(9, 9).getContext('2d');
  const map = { width: 2, height: 1, costs: [1, 1] };
  expect(() => draw.drawCells(context, [], { topology: 'hex' })).toThrow(/topology is "hex"/);
  expect(() => draw.drawCells(context, { xy: 3 })).toThrow(/cells\.xy is 3/);
  expect(() => draw.drawGrid(context, map, { terrain: 'green' })).toThrow(/terrain is "green"/);
  expect(() => draw.drawGrid(context, { ...map, terrain: { names: [], cells: [0] } })).toThrow(
    /terrain\.cells/,
  );
});
