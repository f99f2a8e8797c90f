// A building's cells, as the grid and other worlds meet them.
import { BLOCKED, circle, fittingCells, Grid, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { assertClearOfWalls, ticksToArrive } from '../world/support.js';
import { at, gun, ofType, openWorld, own, run, size, told } from './support.js';

const [WEST, EAST] = [at(0, 2), at(11, 2)];
const DAM = { x: 6, y: 2.5, footprint: size(2, 5), health: 5 };
const wallsOf = (grid) => fittingCells(grid, 1).cells.join('').replaceAll('1', '.').replaceAll('0', '#');

/** Whether each kind of question gets from west to east. */
const answersOf = (grid) => ({
  path: grid.findPath(WEST, EAST).cost < Infinity,
  astar: grid.findPath(WEST, EAST, { algorithm: 'astar', diagonals: 'always' }).cost < Infinity,
  large: grid.findPath(WEST, at(10, 2), { size: 2 }).cost < Infinity,
  mover: grid.findPath(WEST, EAST, { mover: 'tank' }).cost < Infinity,
  route: grid.findRoute(at(0.5, 2.5), at(11.5, 2.5), { radius: 0.3 }).cost < Infinity,
  search: grid.startSearch(WEST, EAST).step(Infinity).cost < Infinity,
  field: grid.flowField(EAST).distanceAt(WEST) < Infinity,
  range: grid.movementRange(WEST, 99).points.length === 60,
  connected: grid.isConnected(WEST, EAST),
  sight: grid.hasLineOfSight(WEST, EAST),
  ray: grid.raycast(at(0.5, 2.5), at(11.5, 2.5)) === undefined,
  view: grid.fieldOfView(WEST).points.length === 60,
  opaque: !grid.isOpaque(5, 2),
});

function expectOpen(grid, isOpen) {
  expect(Object.entries(answersOf(grid)).filter(([, answer]) => answer !== isOpen)).toEqual([]);
}

function valley() {
  const world = openWorld(12, 5);
  world.grid.defineMover('tank', { otherwise: 2 });
  world.grid.prepare();
  return world;
}

test.each([
  [at(2.5, 1.5), size(1, 1), '..... ..#.. .....'],
  [at(2, 1), size(2, 2), '.##.. .##.. .....'],
  [at(2.49, 1.49), size(2, 2), '.##.. .##.. .....'],
  [at(2.5, 1.5), size(2, 2), '..... ..##. ..##.'],
  [at(2.99, 1), size(3, 1), '..... .###. .....'],
  [at(0, 0), size(3, 4), '##... ##... .....'],
  [at(4.9, 2.9), size(2, 1024), '....# ....# ....#'],
])('at %j a footprint of %j covers %s', (place, footprint, picture) => {
  const world = openWorld(5, 3);
  world.add({ ...place, footprint });
  expect(wallsOf(world.grid)).toBe(picture.replaceAll(' ', ''));
});

describe('every question meets it as a wall, until', () => {
  test.each([
    ['it dies', (world, id) => (world.damage(id, 5), expectOpen(world.grid, false), world.step())],
    ['it is removed', (world, id) => world.remove(id)],
    ['its footprint is cleared', (world, id) => world.set(id, { footprint: null })],
    ['an earlier snapshot is loaded', (world, _, before) => world.load(before)],
    ['its world is disposed of', (world) => world.dispose()],
  ])('%s', (_, end) => {
    const world = valley();
    const [{ grid }, before] = [world, world.snapshot()];
    expectOpen(grid, true);
    const id = world.add(DAM);
    expectOpen(grid, false);
    end(world, id, before);
    expectOpen(grid, true);
  });
});

test('it follows its position, by set and by setPoses', () => {
  const world = openWorld(6, 1);
  const id = world.add({ x: 1, y: 0.5, footprint: size(2, 1) });
  world.set(id, { x: 2 });
  expect(wallsOf(world.grid)).toBe('.##...');
  world.setPoses({ id: [id, id], xy: [3, 0.5, 5, 0.5] });
  expect(wallsOf(world.grid)).toBe('....##');
  world.set(id, { footprint: size(4, 1) });
  expect(wallsOf(world.grid)).toBe('...###');
});

test('costs keep to the ground beneath, and edits made under it show when it is gone', () => {
  const world = valley();
  const { grid } = world;
  grid.setCost(5, 0, 3);
  const costs = grid.toCosts();
  const id = world.add(DAM);
  expect([grid.getCost(5, 0), grid.toCosts()]).toEqual([3, costs]);
  grid.fillRect(5, 0, 2, 5, 4);
  grid.setCost(6, 2, BLOCKED);
  grid.setCosts(5, 4, 2, 1, [BLOCKED, 2]);
  expect([grid.getCost(5, 2), grid.getCost(6, 2), grid.getCost(6, 4)]).toEqual([4, BLOCKED, 2]);
  expectOpen(grid, false);
  world.remove(id);
  const plain = own(Grid.fromCosts(12, 5, grid.toCosts()));
  expect(grid.flowField(EAST).distance).toEqual(plain.flowField(EAST).distance);
  expect(grid.isConnected(WEST, EAST)).toBe(true);
});

test('setOpaque makes it see-through, but no less a wall', () => {
  const world = valley();
  world.add(DAM);
  for (const x of [5, 6]) world.grid.setOpaque(x, 2, false);
  expect(answersOf(world.grid)).toMatchObject({ sight: true, ray: true, path: false });
});

test('a cell stays a wall until the last building on it is gone, of any world and of very many', () => {
  const world = valley();
  const other = own(new World(world.grid));
  const ids = Array.from({ length: 300 }, () => world.add(DAM));
  other.add(DAM);
  for (const id of ids) {
    world.remove(id);
    expect(world.grid.isConnected(WEST, EAST)).toBe(false);
  }
  other.dispose();
  expectOpen(world.grid, true);
});

test('in a clone it is a plain wall, which outlasts it', () => {
  const world = valley();
  const id = world.add(DAM);
  const clone = own(world.grid.clone());
  world.remove(id);
  expect(clone.getCost(5, 2)).toBe(BLOCKED);
  expectOpen(clone, false);
  clone.fillRect(5, 0, 2, 5, 1);
  expectOpen(clone, true);
});

test('a field goes stale when it comes or goes, and a search under way heeds it', () => {
  const world = valley();
  const [before, search] = [world.grid.flowField(EAST), world.grid.startSearch(WEST, EAST)];
  search.step(2);
  const id = world.add(DAM);
  expect([before.stale, search.step(Infinity).cost]).toEqual([true, Infinity]);
  const during = world.grid.flowField(EAST);
  world.set(id, { health: 1, tag: 3, x: 6.25, footprint: size(2, 5) });
  run(world, 2);
  world.load(world.snapshot());
  expect(during.stale).toBe(false);
  world.remove(id);
  expect(during.stale).toBe(true);
});

test("another world's walkers wait for it to go, and its snapshots leave it out", () => {
  const world = valley();
  const other = own(new World(world.grid));
  const [empty, hash] = [other.snapshot(), other.hash()];
  const id = world.add(DAM);
  expect([other.snapshot(), other.hash()]).toEqual([empty, hash]);
  other.load(empty);
  expectOpen(world.grid, false);
  expectOpen(own(World.restore(empty)).grid, true);
  other.moveTo(other.add({ x: 1, y: 2, radius: 0.4, speed: 6 }), at(11, 2));
  expect(told(run(other, 30))).toEqual(['blocked 1']);
  world.remove(id);
  expect(told(run(other, 90))).toEqual(['arrive 1']);
});

test('restore and load build it again, once', () => {
  const world = valley();
  const id = world.add(DAM);
  const saved = world.snapshot();
  world.load(saved);
  world.remove(id);
  world.load(saved);
  for (const each of [own(World.restore(saved)), world]) {
    expectOpen(each.grid, false);
    expect(each.grid.getCost(5, 2)).toBe(1);
    each.remove(id);
    expectOpen(each.grid, true);
  }
});

test('walkers under a new one step out, and fliers pass over', () => {
  const world = openWorld(20, 20);
  const walkers = [8.2, 9.5, 10.7].map((x) => world.add({ x, y: 9.6, radius: 0.4, speed: 3 }));
  const flier = world.add({ x: 2, y: 10, radius: 0.4, speed: 6, flying: true });
  run(world, 2);
  world.add({ x: 10, y: 10, footprint: size(4, 6), radius: 9 });
  world.moveTo(flier, at(18, 10));
  expect(ticksToArrive(world, flier, 200, () => expect(world.get(flier).y).toBe(10))).toBeLessThan(83);
  for (const { x, y } of walkers.map((id) => world.get(id))) {
    expect(world.grid.isOpaque(x, y)).toBe(false);
    expect(Math.hypot(x - 10, y - 10)).toBeLessThan(4.5);
  }
  assertClearOfWalls(world);
});

test('its radius counts for nothing', () => {
  const world = openWorld(20, 20);
  world.add({ x: 10.5, y: 10.5, footprint: size(1, 1), radius: 5, weapon: gun(1, { rangeFrom: 'body' }) });
  const walker = world.add({ x: 1, y: 13.5, radius: 0.4, speed: 6 });
  world.moveTo(walker, at(19, 13.5));
  expect(told(run(world, 92, () => expect(world.get(walker).y).toBe(13.5)))).toEqual(['arrive 2']);
  expect([...world.query(circle({ radius: 2 }), at(10.5, 7)).attack]).toEqual([]);
});

test.each(['placing', 'losing'])('%s one plans again only the routes that it touches', (change) => {
  // Two lanes, each with a detour. With one step a tick to plan in, a route that was dropped would be long in coming.
  const build = () => {
    const world = openWorld(100, 130, { rerouteBudget: 1 });
    for (const top of [0, 100]) world.grid.fillRect(60, top, 2, 20, BLOCKED);
    world.grid.fillRect(0, 64, 100, 1, BLOCKED);
    const house = { x: 30, y: 12, footprint: size(4, 16) };
    const ids = [5.5, 105.5].map((y) => world.add({ x: 2.5, y, radius: 0.4, speed: 6 }));
    for (const id of ids) world.moveTo(id, at(97.5, world.get(id).y));
    const id = change === 'losing' && world.add(house);
    run(world, 10);
    return { world, ids, act: () => (id ? world.remove(id) : world.add(house)) };
  };
  const [{ world, ids, act }, { world: untouched }] = [build(), build()];
  act();
  const events = run(world, 560, () => {
    untouched.step();
    const { x, y } = world.get(ids[0]);
    expect(world.grid.isOpaque(x, y)).toBe(false);
    if (world.tick % 8 === 0)
      expect([world.get(ids[1]), world.route(ids[1])]).toEqual([
        untouched.get(ids[1]),
        untouched.route(ids[1]),
      ]);
  });
  expect(ofType(events, 'arrive').map(({ unit }) => unit)).toContain(ids[1]);
});

test('a route is led round a new one, and is straight again for the next order once that is gone', () => {
  const world = openWorld(60, 30);
  const walker = world.add({ x: 2.5, y: 15.5, radius: 0.4, speed: 10 });
  world.moveTo(walker, at(57.5, 15.5));
  run(world, 5);
  const house = world.add({ x: 30, y: 15, footprint: size(4, 16) });
  run(world, 5);
  expect(world.route(walker).length).toBeGreaterThan(1);
  expect(ticksToArrive(world, walker, 300)).toBeLessThan(190);
  world.remove(house);
  world.moveTo(walker, at(2.5, 15.5));
  run(world, 5);
  expect(world.route(walker)).toEqual([at(2.5, 15.5)]);
});
