// Tiled's hexagonal and staggered maps.
import fc from 'fast-check';
import { space } from 'gridstrike';
import { BLOCKED, readLevel, spaceOf } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import {
  edgesOf,
  expectRefusal,
  openFixture,
  picture,
  terrainOf,
  tmj,
  tmx,
  tmxLayer,
  tmxTileset,
} from './support.js';

const LAYOUTS = [
  ['y', 'odd', 'hex-odd-r'],
  ['y', 'even', 'hex-even-r'],
  ['x', 'odd', 'hex-odd-q'],
  ['x', 'even', 'hex-even-q'],
];

/** A map's attributes, and the pixel at which Tiled centres each of its cells. */
function staggering(orientation, staggeraxis, staggerindex, [tilewidth, tileheight, hexsidelength = 0]) {
  const shift = (line) => (Math.abs(line % 2) === (staggerindex === 'odd' ? 1 : 0) ? 1 : 0.5);
  const centreOf = (x, y) =>
    staggeraxis === 'y'
      ? { x: (x + shift(y)) * tilewidth, y: (y * (tileheight + hexsidelength) + tileheight) / 2 }
      : { x: (x * (tilewidth + hexsidelength) + tilewidth) / 2, y: (y + shift(x)) * tileheight };
  return { map: { orientation, staggeraxis, staggerindex, tilewidth, tileheight, hexsidelength }, centreOf };
}

const objects = (name, list) => ({ type: 'objectgroup', name, objects: list });
const cellsOf = (width, height) =>
  Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
const floored = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
const near = ({ x, y }) => ({ x: expect.closeTo(x, 5), y: expect.closeTo(y, 5) });

it('a hexagonal map gives its cells, terrain, edges and entities', async () => {
  const level = await openFixture('isles.tmx', { hex: true, edges: true });
  expect(level).toMatchObject({
    topology: 'hex-odd-r',
    hexSide: 16,
    orientation: 'orthogonal',
    warnings: [],
  });
  expect(picture(level)).toBe('..2.52.5/.#2.5./..2.5.');
  expect(terrainOf(level)).toBe('grass grass water water/grass - water grass/grass grass water grass');
  expect(edgesOf(level)).toEqual(['0,0 wall 1,0', '1,0 wall 0,1']);
  expect(level.entities).toMatchObject([{ type: 'spawn', x: 3.5, y: 1.5 }]);
});

describe.each(LAYOUTS)('hexes staggered along %s, %s', (axis, index, topology) => {
  const { map, centreOf } = staggering('hexagonal', axis, index, [40, 36, 12]);
  const read = (layers, rest) => readLevel(tmj(6, 6, layers, { ...map, ...rest }), { hex: true });

  it('open alike from XML and JSON', async () => {
    const data = [0, 1, 0, 0, 0, 1];
    const levels = [
      await readLevel(tmx(3, 2, tmxLayer('Walls', data), map), { hex: true }),
      await readLevel(tmj(3, 2, [{ type: 'tilelayer', name: 'Walls', data }], map), { hex: true }),
    ];
    for (const level of levels) expect([level.topology, picture(level)]).toEqual([topology, '.#./..#']);
  });

  it('put an object in the hex that holds it, and spaceOf leads back to its pixel', async () => {
    const tips =
      axis === 'y'
        ? [
            [0, 17],
            [0, -17],
            [19, 5],
            [-19, -5],
          ]
        : [
            [19, 0],
            [-19, 0],
            [5, 17],
            [-5, -17],
          ];
    const placed = cellsOf(3, 3).flatMap((cell) =>
      [[0, 0], ...tips].map(([dx, dy]) => {
        const { x, y } = centreOf(cell.x, cell.y);
        return { cell, pixel: { x: x + dx, y: y + dy } };
      }),
    );
    const level = await read([
      objects(
        'Things',
        placed.map(({ pixel }) => ({ ...pixel, point: true })),
      ),
    ]);
    expect(level.entities.map(floored)).toEqual(placed.map(({ cell }) => cell));
    expect(level.entities.map(space(spaceOf(level)).toWorld)).toEqual(placed.map(({ pixel }) => near(pixel)));
  });

  it.each([
    [-3, -1],
    [-2, 4],
    [1, 2],
  ])('keep their places in an infinite map that starts at (%d, %d)', async (x, y) => {
    const chunks = [{ x, y, width: 2, height: 2, data: [0, 0, 0, 1] }];
    const goal = { type: 'goal', ...centreOf(x + 1, y), point: true };
    const level = await read([{ type: 'tilelayer', name: 'Walls', chunks }, objects('', [goal])], {
      infinite: true,
    });
    const swaps = (axis === 'x' ? x : y) % 2 !== 0;
    expect(level.topology === topology).toBe(!swaps);
    expect([level.origin, picture(level)]).toEqual([{ x, y }, '../.#']);
    expect(level.entities).toMatchObject([{ x: 1.5, y: 0.5 }]);
    const { cellCenter } = space(spaceOf(level));
    for (const cell of cellsOf(2, 2))
      expect(cellCenter(cell)).toEqual(near(centreOf(x + cell.x, y + cell.y)));
  });

  it('move a layer that is offset by one hex, line by line', async () => {
    const [from, to] = [centreOf(2, 2), axis === 'y' ? centreOf(2, 3) : centreOf(3, 2)];
    const offset = { x: to.x - from.x, y: to.y - from.y };
    const filled = cellsOf(6, 6).map(({ x, y }) => +(x === y && (x === 2 || x === 3)));
    const level = await read([
      { type: 'tilelayer', name: 'Walls', data: filled, offsetx: offset.x, offsety: offset.y },
    ]);
    const walls = cellsOf(6, 6).filter((_, cell) => level.costs[cell] === BLOCKED);
    const moved = [2, 3].map((at) => ({
      x: centreOf(at, at).x + offset.x,
      y: centreOf(at, at).y + offset.y,
    }));
    expect([walls.map(({ x, y }) => centreOf(x, y)), level.warnings]).toEqual([moved, []]);
  });

  it.each([
    [2, 2],
    [3, 3],
  ])('block one hex for the box around (%d, %d), or a speck in it', async (x, y) => {
    const centre = centreOf(x, y);
    for (const shape of [
      { x: centre.x - 20, y: centre.y - 18, width: 40, height: 36 },
      { x: centre.x + 3, y: centre.y + 7, width: 1, height: 1 },
    ]) {
      const { costs } = await read([objects('Collisions', [shape])]);
      expect(cellsOf(6, 6).filter((_, cell) => costs[cell] === BLOCKED)).toEqual([{ x, y }]);
    }
  });

  it('let no step cross a shape, and block nothing far from it', () => {
    const pixel = fc.integer({ min: -200, max: 2200 }).map((tenths) => tenths / 10 + 0.013);
    const points = fc.array(fc.record({ x: pixel, y: pixel }), { minLength: 3, maxLength: 3 });
    const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const cross = (a, b, c, d) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
    return fc.assert(
      fc.asyncProperty(points, fc.constantFrom('polygon', 'polyline'), async ([a, b, c], kind) => {
        const { costs } = await read([objects('Collisions', [{ x: 0, y: 0, [kind]: [a, b, c] }])]);
        const segments = [
          [a, b],
          [b, c],
          [c, a],
        ].slice(0, kind === 'polygon' ? 3 : 2);
        for (const [cell, { x, y }] of cellsOf(6, 6).entries()) {
          const centre = centreOf(x, y);
          const around = cellsOf(3, 3)
            .map((step) => ({ x: x + step.x - 1, y: y + step.y - 1 }))
            .filter((other) => distance(centre, centreOf(other.x, other.y)) < 41);
          const cut = around.filter((other) =>
            segments.some((ends) => cross(...ends, centre, centreOf(other.x, other.y))),
          );
          const isInside =
            kind === 'polygon' &&
            Math.abs(segments.reduce((sum, ends) => sum + side(...ends, centre), 0)) === 3;
          if (isInside) expect(costs[cell]).toBe(BLOCKED);
          if (costs[cell] === BLOCKED)
            expect(isInside || cut.length > 0 || distance(a, centre) < 22).toBe(true);
          else
            for (const other of cut.filter((to) => Math.min(to.x, to.y) >= 0 && Math.max(to.x, to.y) < 6))
              expect(costs[other.y * 6 + other.x]).toBe(BLOCKED);
        }
      }),
      { seed: 2, numRuns: 150 },
    );
  });
});

describe('a hexagonal map', () => {
  const { map } = staggering('hexagonal', 'y', 'odd', [28, 32, 16]);
  const shaped = (shape, gid, options) => {
    const tileset = `<tileset firstgid="1"><tile id="0"><objectgroup>${shape}</objectgroup></tile></tileset>`;
    const body = tileset + tmxLayer('Ground', `0,0,0,0,${gid},0,0,0,0`);
    return readLevel(tmx(3, 3, body, map), { hex: true, ...options });
  };

  it("turns a tile's line by sixths, and lets any other shape block its own hex", async () => {
    const east = '<object x="28" y="8"><polyline points="0,0 0,16"/></object>';
    const edgesFor = async (flags) => edgesOf(await shaped(east, 1 + flags, { edges: true }));
    expect(await edgesFor(0)).toEqual(['1,1 wall 2,1']);
    expect(await edgesFor(2 ** 29)).toEqual(['1,1 wall 2,2']);
    expect(await edgesFor(2 ** 28)).toEqual(['1,1 wall 1,2']);
    expect(await edgesFor(2 ** 31)).toEqual(['0,1 wall 1,1']);
    expect(picture(await shaped(east, 1))).toBe('.../.#./...');
    expect(picture(await shaped('<object width="60" height="9"/>', 1, { edges: true }))).toBe('.../.#./...');
  });

  it('makes entities of marker tiles in their own hexes', async () => {
    const body = tmxTileset({ type: 'spawn' }) + tmxLayer('Ground', '0,0,0,0,0,1');
    const { entities } = await readLevel(tmx(2, 3, body, map), { hex: true });
    expect(entities).toMatchObject([{ x: 1.5, y: 2.5, size: { width: 1, height: 1 } }]);
  });

  it('spaces tiles of an odd size as Tiled does', async () => {
    const level = await readLevel(
      tmx(1, 1, '', { ...map, tilewidth: 65, tileheight: 89, hexsidelength: 34 }),
      { hex: true },
    );
    expect(level.tileSize).toEqual({ width: 64, height: 88 });
  });

  it.each([
    [{ staggeraxis: 'z' }, /staggeraxis is "z"/],
    [{ staggerindex: 'both' }, /staggerindex is "both"/],
    [{ hexsidelength: 33 }, /hexsidelength is 33.*tileheight, 32/],
    [{ tilewidth: 1 }, /at least 2 × 2/],
  ])('is refused for %o', (wrong, message) =>
    expectRefusal(readLevel(tmx(1, 1, '', { ...map, ...wrong }), { hex: true }), 'invalid-file', message),
  );
});

describe.each(LAYOUTS)('diamonds staggered along %s, %s', (axis, index) => {
  const { map, centreOf } = staggering('staggered', axis, index, [64, 32]);
  /** The manual's way from a position to Tiled's pixels. */
  const pixelOf = ({ origin }, { x, y }) => ({
    x: (x + origin.x - y - origin.y) * 32,
    y: (x + origin.x + y + origin.y) * 16,
  });

  it.each([
    [0, 0],
    [-3, 5],
  ])('each lie where Tiled draws them, from (%d, %d), with walls around', async (left, top) => {
    const cells = cellsOf(4, 5).map(({ x, y }) => centreOf(left + x, top + y));
    const tiles = cells.map((_, id) => ({ id, properties: { cost: id + 2 } }));
    const box = { x: left, y: top, width: 4, height: 5, data: cells.map((_, at) => at + 1) };
    const layer = { type: 'tilelayer', ...(left ? { chunks: [box] } : { data: box.data }) };
    const things = objects(
      '',
      cells.map(({ x, y }) => ({ x: x + 20, y: y - 4, point: true })),
    );
    const level = await readLevel(
      tmj(4, 5, [layer, things], { ...map, infinite: !!left, tilesets: [{ tiles }] }),
    );
    expect([level.orientation, level.topology]).toEqual(['isometric', undefined]);
    expect(level.warnings[0]).toMatch(/staggered.*numbered again/);

    const found = [];
    for (const [cell, { x, y }] of cellsOf(level.width, level.height).entries())
      if (level.costs[cell] !== BLOCKED)
        found[level.costs[cell] - 2] = pixelOf(level, { x: x + 0.5, y: y + 0.5 });
    expect(found).toEqual(cells);
    const under = level.entities.map(floored).map(({ x, y }) => level.costs[y * level.width + x] - 2);
    expect(under).toEqual([...cells.keys()]);
    expect(pixelOf(level, level.entities[0])).toEqual(near({ x: cells[0].x + 20, y: cells[0].y - 4 }));
  });

  it('take shapes, lines and pictures as they are on the screen', async () => {
    const centre = centreOf(2, 2);
    const corners = [
      [-32, 0],
      [0, -16],
      [32, 0],
      [0, 16],
    ].map(([x, y]) => ({ x, y }));
    const read = (object) =>
      readLevel(tmj(5, 5, [objects('Collisions', [{ ...centre, ...object }]), objects('', [centre])], map), {
        edges: true,
      });
    const bare = await read({ point: true });
    const { x, y } = floored(bare.entities[0]);
    for (const object of [
      { polygon: corners },
      { gid: 1, x: centre.x - 32, y: centre.y + 16, width: 64, height: 96 },
    ]) {
      const { costs } = await read(object);
      expect([...costs.keys()].filter((cell) => costs[cell] !== bare.costs[cell])).toEqual([
        y * bare.width + x,
      ]);
    }
    expect(edgesOf(await read({ polyline: corners.slice(1, 3) }))).toEqual([`${x},${y - 1} wall ${x},${y}`]);
  });
});

it('a staggered map that is too long for a square grid is refused before it is unpacked', () =>
  expectRefusal(
    readLevel(tmx(5000, 2, tmxLayer('Ground', 'x'), { orientation: 'staggered' })),
    'limit',
    /as an isometric map: it has 500\d × 500\d cells/,
  ));
