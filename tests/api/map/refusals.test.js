import * as gs from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { at } from '../../support/random-grids.js';

const { Grid, World } = gs;
const [a, b, off] = [at(0, 0), at(1, 0), at(4, 0)];
const routes = [{ start: a, goal: b }];
const dot = gs.circle({ radius: 1 });
const level = { width: 2, height: 1, costs: [1, 1] };
let grid, hexes, world;

beforeAll(async () => {
  await gs.init();
  [grid, hexes] = [new Grid(4, 4), new Grid(4, 4, { topology: 'hex-odd-r' })];
  grid.defineMover('tank', { terrain: { forest: 2 } });
  world = new World(grid);
  world.add(a);
});

/** The world's hash covers the whole of its grid. */
function expectRefusal(call, code, message) {
  const before = world.hash();
  expectError(call, code, message);
  expect(world.hash()).toBe(before);
}

const QUESTIONS = Object.entries({
  findPath: (on, options) => on.findPath(a, b, options),
  findPaths: (on, options) => on.findPaths(routes, options),
  startSearch: (on, options) => on.startSearch(a, b, options),
  movementRange: (on, options) => on.movementRange(a, 1, options),
  flowField: (on, options) => on.flowField(a, options),
  isConnected: (on, options) => on.isConnected(a, b, options),
  prepare: (on, options) => on.prepare(options),
  blockingCells: (on, options) => gs.blockingCells(on, routes, options),
  unreachableCells: (on, options) => gs.unreachableCells(on, a, options),
  safestPaths: (on, options) => gs.safestPaths(on, routes, gs.coverage(on, []), options),
});

test.each([
  ...QUESTIONS,
  ['findRoute', (on, options) => on.findRoute(a, b, options)],
  ['fittingCells', (on, options) => gs.fittingCells(on, { size: 1, ...options })],
  ['exposure', (on, options) => gs.exposure(on, { xy: [0, 0] }, gs.coverage(on, []), options)],
  ['add', (_, options) => world.add({ ...a, ...options })],
  ['set', (_, options) => world.set(1, { x: 2, ...options })],
])('%s names a mover that it does not know, and says how to define one', (_, ask) => {
  expectRefusal(() => ask(grid, { mover: 'tnak' }), 'invalid-argument', /mover is "tnak".*defineMover/);
  for (const mover of ['constructor', '', 1, {}])
    expectRefusal(() => ask(grid, { mover }), 'invalid-argument', /mover/);
});

test.each(QUESTIONS)('%s refuses diagonals on hexes, and a diagonalCost outside 1 to 2', (_, ask) => {
  expectError(() => ask(hexes, { diagonals: 'always' }), 'invalid-argument', /diagonals.*hex/);
  expectError(() => ask(hexes, { diagonalCost: 1 }), 'invalid-argument', /diagonalCost.*hex/);
  for (const diagonalCost of [0.999, 2.001, NaN, '1'])
    expectError(
      () => ask(grid, { diagonals: 'always', diagonalCost }),
      'invalid-argument',
      /diagonalCost is/,
    );
});

test.each([
  ['size', () => hexes.findPath(a, b, { size: 2 })],
  ['size', () => hexes.flowField(a, { size: 2 })],
  ['size', () => hexes.isConnected(a, b, { size: 2 })],
  ['size', () => gs.fittingCells(hexes, 2)],
  ['anyAngle', () => hexes.findPath(a, b, { anyAngle: true })],
  ['metric', () => hexes.findPath(a, b, { within: 1, metric: 'chebyshev' })],
  ['heuristic', () => hexes.findPath(a, b, { heuristic: 'octile' })],
  ['diagonals', () => hexes.neighbors(a, { diagonals: 'always' })],
  ['diagonals', () => hexes.distance(a, b, { diagonals: 'always' })],
  ['findRoute', () => hexes.findRoute(a, b)],
  ['raycast', () => hexes.raycast(a, b)],
  ['World', () => new World(hexes)],
])('hexes refuse %s by name', (name, call) => {
  expectError(call, 'invalid-argument', new RegExp(name));
  expectError(call, 'invalid-argument', /hex/);
});

test('hexes take the options that ask for nothing that they lack', () => {
  expect(hexes.findPath(a, at(1, 2), { size: 1, anyAngle: false, heuristic: 'none' }).cost).toBe(2);
});

test.each([
  ['one cell twice', () => grid.setEdge(a, at(0.5, 0.5), null)],
  ['a corner', () => grid.setEdge(a, at(1, 1), { blocked: true })],
  ['the end of a row and the start of the next', () => grid.setEdge(at(3, 0), at(0, 1), { blocked: true })],
  ['cells apart', () => grid.getEdge(a, at(2, 0))],
  ['hexes that only look close', () => hexes.setEdge(a, at(1, 1), { blocked: true })],
  ['a level’s cells', () => Grid.fromLevel({ ...level, edges: [{ from: a, to: a, blocked: true }] })],
])('an edge needs a shared side, not %s', (_, call) => expectRefusal(call, 'invalid-argument', /side/));

test.each([
  [/topology is "hex"/, () => new Grid(2, 2, { topology: 'hex' })],
  [/topolgy/, () => Grid.fromCosts(1, 1, [1], { topolgy: 'hex-odd-r' })],
  [/topology is 6/, () => Grid.fromRows(['.'], { blocked: [], topology: 6 })],
  [/is 3/, () => grid.setTerrain(0, 0, 3)],
  [/is undefined/, () => grid.setTerrain(0, 0)],
  [/is ""/, () => grid.fillTerrain(0, 0, 2, 2, '')],
  [/is ""/, () => grid.defineMover('', {})],
  [/terain/, () => grid.defineMover('tank', { terain: {} })],
  [/terrain/, () => grid.defineMover('tank', { terrain: ['forest'] })],
  [/swamp.* is 0/, () => grid.defineMover('tank', { terrain: { road: 0.5, swamp: 0 } })],
  [/otherwise is 10001/, () => grid.defineMover('tank', { otherwise: 10_001 })],
  [/maxClimb is -1/, () => grid.defineMover('tank', { maxClimb: -1 })],
  [/maxDrop is NaN/, () => grid.defineMover('tank', { maxDrop: NaN })],
  [/oneway/, () => grid.setEdge(a, b, { oneway: true })],
  [/blocked is 1/, () => grid.setEdge(a, b, { blocked: 1 })],
  [/is undefined/, () => grid.setEdge(a, b)],
  [/height is NaN/, () => grid.setHeight(0, 0, NaN)],
  [/heights\[1\] is NaN/, () => grid.setHeights(0, 0, 2, 1, [1, NaN])],
  [/heights/, () => grid.setHeights(0, 0, 2, 2, [1, 2, 3])],
  [/turnCost is -1/, () => grid.findPath(a, b, { turnCost: -1 })],
  [/turnCost is 10001/, () => grid.findPath(a, b, { turnCost: 10_001 })],
  [/turnCost.*anyAngle|anyAngle.*turnCost/, () => grid.findPath(a, b, { turnCost: 1, anyAngle: true })],
  [
    /diagonalCost.*anyAngle|anyAngle.*diagonalCost/,
    () => grid.findPath(a, b, { diagonalCost: 1, anyAngle: true }),
  ],
  [/turnCost/, () => grid.movementRange(a, 1, { turnCost: 1 })],
  [/endsMove/, () => grid.flowField(a, { endsMove: [b] })],
  [/endsMove/, () => grid.findPath(a, b, { endsMove: Int32Array.of(1) })],
  [/radius is -1/, () => grid.fieldOfView(a, { radius: -1 })],
  [/radius is -1/, () => grid.findRoute(a, b, { radius: -1 })],
  [/diagonals/, () => grid.findRoute(a, b, { diagonals: 'always' })],
  [/forward/, () => grid.cellsIn(gs.rect({ length: 2, halfWidth: 1 }), a)],
  [/out is/, () => grid.findRoute(a, b, {}, grid.findPath(a, b))],
  [/out is/, () => grid.fieldOfView(a, {}, grid.movementRange(a, 1))],
  [/x is NaN/, () => grid.movementRange(a, 1).pathTo(at(NaN, 0))],
  [/terrain/, () => Grid.fromLevel({ ...level, terrain: { names: ['road'], cells: Uint8Array.of(1) } })],
  [/terrain/, () => Grid.fromLevel({ ...level, terrain: { names: ['road'], cells: Uint8Array.of(1, 2) } })],
])('a bad argument is refused with %s', (message, call) => expectRefusal(call, 'invalid-argument', message));

test.each([
  ['setTerrain', () => grid.setTerrain(4, 0, 'road')],
  ['fillTerrain', () => grid.fillTerrain(1, 0, 4, 1, 'road')],
  ['getTerrain', () => grid.getTerrain(0, -1)],
  ['setHeight', () => grid.setHeight(4, 0, 1)],
  ['setHeights', () => grid.setHeights(3, 0, 2, 1, [1, 1])],
  ['getHeight', () => grid.getHeight(0, 4)],
  ['setEdge', () => grid.setEdge(at(3, 0), off, { blocked: true })],
  ['getEdge', () => grid.getEdge(off, at(3, 0))],
  ['endsMove', () => grid.findPath(a, b, { endsMove: [off] })],
  ['findRoute', () => grid.findRoute(a, off)],
  ['fieldOfView', () => grid.fieldOfView(off)],
  ['cellsIn with sight', () => grid.cellsIn(dot, off, { lineOfSight: true })],
  ['neighbors', () => grid.neighbors(off)],
])('%s refuses a place off the grid', (_, call) => expectRefusal(call, 'out-of-bounds'));

test('without sight, a shape may reach in from off the grid', () => {
  expect(grid.cellsIn(dot, at(4.25, 0.5)).points).toEqual([at(3, 0)]);
});

test('a level that is refused halfway leaves no grid behind', () => {
  const refuse = () =>
    expectError(() => Grid.fromLevel({ ...level, edges: [{ from: a, to: a }] }), 'invalid-argument');
  // The first call may enlarge the room that the engine keeps for arguments.
  refuse();
  const { used } = gs.memoryUsage();
  refuse();
  expect(gs.memoryUsage().used).toBe(used);
});
