import { BLOCKED, Grid, init, World } from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { assertRightField, assertRightPathTo, assertRightRange } from '../support/flood-checks.js';
import { assertRightPath } from '../support/path-checks.js';
import { at } from '../support/random-grids.js';
import { only, TwinMaps } from '../support/random-maps.js';
import { seededRandom } from '../support/random.js';
import { expectRejection, poolFor } from './support.js';

beforeAll(init);

/** Each asks the pool now, and later checks the answer against the `map` of this moment. */
const QUESTIONS = [
  async function path(pool, twins, map) {
    const question = [twins.likelyOpenCell(), twins.cells(2), twins.someOptions()];
    assertRightPath(map, await pool.findPath(...question), ...question);
  },
  async function preparedPaths(pool, twins, map) {
    const [start, gait] = [
      twins.likelyOpenCell(),
      only(twins.someGait(), 'mover', 'diagonals', 'diagonalCost'),
    ];
    const requests = twins.cells(4).map((goal) => ({ start, goal }));
    const [, paths] = await Promise.all([pool.prepare(gait), pool.findPaths(requests, gait)]);
    paths.forEach((path, index) => assertRightPath(map, path, start, requests[index].goal, gait));
  },
  async function range(pool, twins, map) {
    const [start, other] = [twins.likelyOpenCell(), twins.cell()];
    const options = { ...twins.someGait(), ...only(twins.someOptions(), 'noStop', 'endsMove') };
    const range = await pool.movementRange(start, 9, options);
    assertRightRange(map, range, start, 9, options);
    for (const cell of [other, ...range.points.slice(-1)])
      assertRightPathTo(map, range, cell, start, options);
  },
  async function field(pool, twins, map) {
    const question = [twins.cells(2), twins.someGait()];
    assertRightField(map, await pool.flowField(...question), ...question);
  },
];

test.each([
  [['terrain'], 1],
  [['edges'], 2],
  [['heights'], 3],
  [['terrain', 'edges', 'heights'], 4],
  [['terrain', 'edges', 'heights', 'hexes'], 5],
])('with %j, every answer is right for the edits made before it was asked for', async (features, seed) => {
  const random = seededRandom(seed);
  for (const maxSide of [12, 12, 45]) {
    const twins = new TwinMaps(random, { features, maxSide, links: 2 });
    const pool = await poolFor(twins.grid);
    for (let round = 0; round < (maxSide > 12 ? 2 : 8); round++) {
      const checks = Array.from({ length: 6 }, () => {
        twins.edit(random.int(4));
        return random.pick(QUESTIONS)(pool, twins, twins.map.copy());
      });
      await Promise.all(checks);
    }
    pool.dispose();
  }
});

test("a pool's route is the grid's own", async () => {
  const grid = new Grid(12, 6);
  const pool = await poolFor(grid, 1);
  grid.fillTerrain(5, 0, 2, 4, 'forest');
  grid.defineMover('tank', { terrain: { forest: BLOCKED } });
  const question = [at(1.2, 1.7), at(10.5, 0.9), { mover: 'tank', radius: 0.25 }];
  const route = await pool.findRoute(...question);
  expect(route).toStrictEqual(grid.findRoute(...question));
  expect(route.points).toHaveLength(4);
});

test("a pool's field on hexes has true headings", async () => {
  const pool = await poolFor(new Grid(2, 2, { topology: 'hex-odd-r' }), 1);
  const { heading } = (await pool.flowField(at(0, 1))).sample({ xy: [0, 0] });
  expect(heading).toEqual(Float32Array.of(0.5, Math.sqrt(0.75)));
});

test("a pool leaves the grid's methods alone, and follows edits however they are called", async () => {
  const grid = new Grid(3, 1);
  const [own, { setCost }] = [Object.getOwnPropertyDescriptors(grid), grid];
  const pool = await poolFor(grid, 1);
  expect(Object.getOwnPropertyDescriptors(grid)).toEqual(own);
  expect(grid.setCost).toBe(setCost);
  setCost.call(grid, 1, 0, 4);
  expect((await pool.findPath(at(0, 0), at(2, 0))).cost).toBe(5);
});

test('a pool follows a world that loads a snapshot, in its terrain, movers, edges and heights', async () => {
  const grid = new Grid(5, 1);
  const world = new World(grid);
  grid.setTerrain(1, 0, 'forest');
  grid.defineMover('tank', { terrain: { forest: 3 }, maxClimb: 1 });
  const saved = world.snapshot();
  const pool = await poolFor(grid, 1);
  const cost = async () => (await pool.findPath(at(0, 0), at(4, 0), { mover: 'tank' })).cost;
  for (const [edit, after] of [
    [() => grid.setTerrain(2, 0, 'forest'), 8],
    [() => grid.defineMover('tank', {}), 4],
    [() => grid.setEdge(at(2, 0), at(3, 0), { blocked: true }), Infinity],
    [() => grid.setHeight(4, 0, 2), Infinity],
  ]) {
    edit();
    expect(await cost()).toBe(after);
    world.load(saved);
    expect(await cost()).toBe(6);
  }
});

test('a pool refuses an unknown mover, and what hexes lack', async () => {
  const pool = await poolFor(new Grid(4, 4, { topology: 'hex-even-q' }), 1);
  const cell = at(0, 0);
  await expectRejection(pool.findPath(cell, cell, { mover: 'tank' }), 'invalid-argument', /mover is "tank"/);
  await expectRejection(pool.prepare({ mover: 'tank' }), 'invalid-argument', /mover is "tank"/);
  await expectRejection(pool.flowField(cell, { diagonals: 'always' }), 'invalid-argument', /hex/);
  await expectRejection(pool.findRoute(cell, cell), 'invalid-argument', /hex/);
});
