// Each limit of the engine: the last value that is taken, and the first that is not.
import {
  circle,
  Grid,
  init,
  memoryUsage,
  rect,
  sector,
  TargetIndex,
  World,
  zoneOf,
  zoneOf3D,
} from 'gridstrike';
import { beforeAll, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';

const MILLION = 1_000_000;
const origin = { x: 0, y: 0 };
const across = { x: 1, y: 0 };
const dot = circle({ radius: 1 });
let grid, index, world;

beforeAll(async () => {
  await init();
  [grid, index] = [new Grid(2, 2), new TargetIndex()];
  world = new World(grid);
  world.add(origin);
});

const ids = (count) => new Uint32Array(count).fill(1);
const arm = (settings) => world.set(1, { weapon: { shape: dot, ...settings } }) && world.step();

test.each([
  ['width', 8192, (n) => new Grid(n, 1).dispose()],
  ['height', 8192, (n) => new Grid(1, n).dispose()],
  ['a row', 8192, (n) => Grid.fromRows(['.'.repeat(n)], { blocked: [] }).dispose()],
  ['targets', MILLION, (n) => index.update({ xy: new Float32Array(2 * n).fill(9) })],
  ['attackers', MILLION, (n) => index.queryAll(dot, { xy: new Float32Array(2 * n).fill(-9) })],
  ['shapes', MILLION, (n) => index.queryAll(new Array(n).fill(dot), { xy: [0, 0], shapeIndex: n - 1 })],
  ['samples', MILLION, (n) => grid.flowField(origin).sample({ xy: new Float32Array(2 * n) })],
  ['ids in an order', MILLION, (n) => world.stop(ids(n))],
  ['poses', MILLION, (n) => world.setPoses({ id: ids(n) })],
  ['waypoints', MILLION, (n) => world.follow([], new Array(n).fill(origin))],
  ['a target’s place', 1e7, (n) => index.update({ xy: [n, -n] })],
  ['a target’s radius', 1e7, (n) => index.update({ xy: [0, 0], radius: [n] })],
  ['an attacker’s place', 1e7, (n) => index.query(dot, { x: -n, y: 0 })],
  ['attackers’ places', 1e7, (n) => index.queryAll(dot, { xy: [0, n] })],
  ['a radius', 1e7, (n) => zoneOf(circle({ radius: n }), origin, origin)],
  ['a length', 1e7, (n) => rect({ length: n, halfWidth: 1 })],
  ['a warning length', 1e7, (n) => rect({ length: 1, warnLength: n, halfWidth: 1 })],
  ['a height', 1e7, (n) => zoneOf3D(dot, { ...origin, z: 0 }, { ...origin, z: -n })],
  ['a cell’s height', 1e7, (n) => grid.setHeight(0, 0, -n)],
  ['cells’ heights', 1e7, (n) => grid.setHeights(0, 0, 2, 1, [0, n])],
  ['a terrain’s name', 256, (n) => grid.setTerrain(0, 0, 'x'.repeat(n))],
  ['a mover’s name', 256, (n) => grid.defineMover('é'.repeat(n), {})],
  ['a warning radius', 1e7, (n) => sector({ radius: 1, warnRadius: n, degrees: 90 })],
  ['a half width', 1e7, (n) => rect({ length: 1, halfWidth: n })],
  ['a disc', 1e7, (n) => zoneOf(dot, origin, { ...origin, radius: n })],
  ['a body', 1e7, (n) => world.set(1, { radius: n }) && world.step()],
  ['a speed', 1e7, (n) => world.set(1, { speed: n }) && world.step()],
  ['a cooldown', 1e7, (n) => arm({ cooldown: n })],
  ['a release margin', 1e7, (n) => arm({ releaseMargin: n })],
  ['a rate of turn', 1e7, (n) => arm({ turnRate: n })],
  ['a sweep', 1e7, (n) => arm({ sweep: n })],
  ['a sweep backwards', 1e7, (n) => arm({ sweep: -n })],
])('%s may be %d and no more', (_, most, use) => {
  use(most);
  expectError(() => use(most + 1), 'limit', new RegExp(String(most)));
});

test('the largest grid can be crossed, and a larger one is refused before any allocation', () => {
  const before = memoryUsage();
  expectError(() => new Grid(4096, 4097), 'limit', /16777216/);
  expectError(() => Grid.fromCosts(8192, 2049, []), 'limit', /16777216/);
  expect(memoryUsage()).toEqual(before);
  const largest = new Grid(8192, 2048);
  const path = largest.findPath(origin, { x: 8191, y: 2047 }, { diagonals: 'no-corners' });
  expect(path.cost).toBeCloseTo(6144 + 2047 * Math.SQRT2, 4);
  largest.dispose();
});

test('a grid holds 255 terrains and 255 movers, and a world can use them all', () => {
  const full = new Grid(255, 1);
  for (let x = 0; x < 254; x++) {
    full.setTerrain(x, 0, `terrain ${x}`);
    full.defineMover(`mover ${x}`, { terrain: { [`terrain ${x}`]: 2 } });
  }
  // A call that is refused uses up no name.
  expectError(() => full.defineMover('greedy', { terrain: { one: 1, another: 1 } }), 'limit', /255/);
  expectError(() => full.setTerrain(255, 0, 'nowhere'), 'out-of-bounds');
  full.defineMover('mover 254', { terrain: { 'terrain 254': 2 } });
  expectError(() => full.setTerrain(0, 0, 'one more'), 'limit', /255/);
  expectError(() => full.defineMover('one more', {}), 'limit', /255/);
  full.setTerrain(254, 0, 'terrain 254');
  full.defineMover('mover 0', { otherwise: 3 });
  const costFor = (mover) => full.findPath(origin, { x: 254, y: 0 }, { mover }).cost;
  expect(['mover 0', 'mover 1', 'mover 254'].map(costFor)).toEqual([762, 255, 255]);

  const crowd = new World(full);
  const units = Array.from({ length: 255 }, (_, kind) =>
    crowd.add({ ...across, speed: 30, mover: `mover ${kind}` }),
  );
  crowd.moveTo(units, { x: 5, y: 0.5 });
  const copy = World.restore(crowd.snapshot());
  expect(Array.from({ length: 60 }, () => copy.step()).flat()).toHaveLength(255);
  expect([copy.get(255).mover, copy.grid.getTerrain(254, 0)]).toEqual(['mover 254', 'terrain 254']);
  [copy, crowd, full].forEach((object) => object.dispose());
});

test('the longest row can be seen along, routed along and crossed at the dearest prices', () => {
  for (const topology of ['square', 'hex-even-r', 'hex-odd-q']) {
    const long = Grid.fromCosts(8192, 2, new Float32Array(16_384).fill(10_000), { topology });
    const end = { x: 8191, y: 0 };
    long.setCost(0, 0, 0.01);
    expect([long.hasLineOfSight(origin, end), long.distance(origin, end)]).toEqual([true, 8191]);
    expect(long.fieldOfView(origin).xy).toHaveLength(2 * 16_384);
    // Two rows of flat-topped hexes are four half cells tall, so a path turns after every third step.
    const turns = topology === 'hex-odd-q' ? 2730 : 0;
    const { cost } = long.findPath(origin, end, { turnCost: 10_000 });
    expect(cost / 10_000).toBeCloseTo(8191 + turns, 2);
    if (topology === 'square')
      expect(long.findRoute({ x: 1, y: 1.5 }, { x: 8191, y: 1.5 }).cost).toBeCloseTo(81_900_000, 2);
    long.dispose();
  }
});

test('one call may give 16,777,216 hits and no more', () => {
  const xy = new Float32Array(2 * 4097);
  xy[2 * 4096] = 50;
  index.update({ xy });
  expect(index.queryAll(dot, { xy, count: 4096 }).targets.length).toBe(2 ** 24);
  expectError(() => index.queryAll(dot, { xy }), 'limit', /16777216 hits/);
  expect([...index.query(dot, { x: 50, y: 0 }).attack]).toEqual([4096]);
});

test.each([
  ['avoid', (n) => grid.findPath(origin, across, { avoid: new Int32Array(2 * n).fill(1) })],
  ['noStop', (n) => grid.findPath(origin, across, { noStop: new Int32Array(2 * n) })],
  ['endsMove', (n) => grid.findPath(origin, across, { endsMove: new Int32Array(2 * n) })],
  ['goal', (n) => grid.findPath(origin, new Array(n).fill(across))],
])('%s may list 16,777,216 cells and no more', (name, find) => {
  expect([...find(2 ** 24).xy]).toEqual([0, 0, 1, 0]);
  expectError(() => find(2 ** 24 + 1), 'limit', new RegExp(`count of ${name} .* at most 16777216`));
  expect(grid.findPath(origin, { x: 1, y: 1 }).cost).toBe(2);
});

test('units × waypoints may be 16,777,216 and no more', () => {
  const crowd = new World(grid);
  const units = Array.from({ length: 24_929 }, () => crowd.add({ ...origin, speed: 1 }));
  const waypoints = (count) => new Array(count).fill(across);
  const before = crowd.hash();
  // 24,929 × 673 is one too many.
  expectError(() => crowd.follow(units, waypoints(673)), 'limit', /waypoints is above 16777216/);
  expect(crowd.hash()).toBe(before);
  crowd.follow(units.slice(0, 4096), waypoints(4096));
  crowd.step();
  expect([4096, 4097].map((id) => crowd.get(id).activity === 'idle')).toEqual([false, true]);
  crowd.dispose();
});

test.each([
  [
    'a link’s cost',
    [0, 0.01, 10_000],
    [-1, 0.00999, 10_000.001],
    (cost) => grid.addLink(origin, across, { cost }),
  ],
  ['a mover’s size', [1, 8192], [0, 8193], (size) => grid.findPath(origin, origin, { size })],
  [
    'a factor',
    [-1, 0.01, 10_000],
    [0, 0.00999, 10_000.001],
    (road) => grid.defineMover('cart', { terrain: { road } }),
  ],
  ['maxClimb', [0, Infinity], [-0.001], (maxClimb) => grid.defineMover('cart', { maxClimb })],
  ['turnCost', [0, 10_000], [-0.001, 10_000.001], (turnCost) => grid.findPath(origin, across, { turnCost })],
  [
    'diagonalCost',
    [1, 2],
    [0.999, 2.001],
    (diagonalCost) => grid.prepare({ diagonals: 'always', diagonalCost }),
  ],
  ['a route’s radius', [0, 32], [-0.001, 32.001], (radius) => grid.findRoute(origin, across, { radius })],
  ['a unit’s team', [0, 31], [-1, 32], (team) => world.set(1, { team })],
  ['a target’s team', [0, 31], [-1, 32], (team) => index.update({ xy: [0, 0], team: [team] })],
  ['an attacker’s team', [0, 31], [-1, 32], (team) => index.query(dot, { ...origin, team })],
  ['degrees', [0, 360], [-0.001, 360.001], (degrees) => sector({ radius: 1, degrees })],
  ['tickRate', [1, 1000], [0.999, 1000.001], (tickRate) => new World(grid, { tickRate }).dispose()],
  ['a cooldown', [0, 0.001], [-0.001, 0.000999], (cooldown) => arm({ cooldown })],
  ['maxTracked', [1, MILLION], [0, MILLION + 1], (maxTracked) => arm({ maxTracked })],
])('%s may be %j, but not %j', (_, taken, refused, use) => {
  for (const value of taken) use(value);
  for (const value of refused) expectError(() => use(value), 'invalid-argument');
});

test('a cost may be from 0.01 to 10,000', () => {
  for (const cost of [0.01, 10_000]) {
    grid.setCost(1, 1, cost);
    expect(grid.getCost(1, 1)).toBe(Math.fround(cost));
  }
  for (const cost of [0.00999, 10_000.001]) expectError(() => grid.setCost(1, 1, cost), 'invalid-argument');
});
