// A getter may call the library. Each call must then do what it does with plain values.
import * as gs from 'gridstrike';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';

const at = (x, y) => ({ x, y });
const beam = { kind: 'sector', radius: 4, warnRadius: 6, degrees: 100 };
const wall = { kind: 'rect', length: 5, halfWidth: 2 };
const weapon = { shape: beam, damage: 2, cooldown: 0.5, priority: 'weakest' };
const unit = {
  x: 2,
  y: 3,
  forward: at(1, 1),
  speed: 3,
  mass: 2,
  mover: 'tank',
  acceleration: 5,
  health: 9,
  team: 1,
  weapon,
};
const fort = {
  x: 6,
  y: 1,
  footprint: { width: 2, height: 1 },
  speed: 0,
  visionRadius: 3,
  tag: 5,
  weapon: {
    ...weapon,
    damageAgainst: { 1: 2, 3: 0 },
    projectile: { speed: 3, homing: true },
    splash: { radius: 1, falloff: 0.5 },
    effect: { seconds: 1, speed: 0.5 },
  },
};
const aim = { x: 1, y: 1, forward: at(1, 1), team: 2 };
const route = { start: at(0, 0), goal: [at(7, 7), at(7, 5)] };
const options = { diagonals: 'always', mover: 'tank', avoid: [at(1, 1), at(2, 1)] };
const tactics = { ...options, diagonalCost: 1.5, endsMove: [at(1, 2), at(3, 3)] };
const ledge = { from: at(1, 0), to: at(0, 0), oneWay: true };
const hits = { attack: new Uint32Array(4), warn: new Uint32Array(4) };
const fire = {
  width: 8,
  height: 8,
  attackers: Array(64).fill(1),
  damage: Array.from({ length: 64 }, (_, i) => i % 5),
};
const pose3D = { x: 0, y: 0, z: 0, forward: { x: 0, y: 0, z: 1 }, right: { x: 1, y: 0, z: 0 } };

const method = (owner, name, ...args) => [
  `${owner}.${name}`,
  owner,
  (scene, given) => scene[owner][name](...given),
  args,
];
const analysis = (name, ...args) => [name, 'grid', ({ grid }, given) => gs[name](grid, ...given), args];
const free = (name, ...args) => [name, undefined, (_, given) => gs[name](...given), args];

const CALLS = [
  method('grid', 'setCosts', 1, 1, 2, 2, [2, 3, 4, 5]),
  method('grid', 'addLink', at(0, 0), at(5, 5), { cost: 2 }),
  method('grid', 'removeLink', at(0, 7), at(7, 0), { oneWay: true }),
  method('grid', 'findPath', route.start, route.goal, options),
  method('grid', 'findPaths', [route, { start: at(3, 0), goal: at(0, 6) }], options),
  method('grid', 'findPath', route.start, route.goal, { ...tactics, turnCost: 0.5 }),
  method('grid', 'movementRange', at(0, 0), 5, tactics),
  method('grid', 'defineMover', 'boat', { terrain: { water: 1, ice: 2 }, otherwise: -1, maxDrop: 1 }),
  method('grid', 'setEdge', at(2, 2), at(2, 3), { oneWay: true, opaque: true }),
  method('grid', 'getEdge', at(5, 5), at(5, 6)),
  method('grid', 'getEdges', { x: 4, y: 4, width: 2, height: 2 }),
  method('grid', 'setHeights', 1, 1, 2, 2, [2, 3, 4, 5]),
  method('grid', 'findRoute', at(0.5, 4.5), at(7, 4.5), { radius: 0.25, mover: 'tank', partial: true }),
  method('grid', 'fieldOfView', at(3, 4), { radius: 3 }),
  method('grid', 'cellsIn', beam, { x: 3, y: 3, forward: at(1, 1) }, { lineOfSight: true }),
  method('grid', 'neighbors', at(3, 4), { diagonals: 'always' }),
  method('grid', 'distance', at(3, 4), at(0, 0), { diagonals: 'always' }),
  [
    'Grid.fromLevel',
    undefined,
    (_, given) => new gs.World(gs.Grid.fromLevel(...given)).hash(),
    [
      {
        width: 2,
        height: 1,
        costs: [1, 2],
        terrain: { names: ['road'], cells: Uint8Array.of(0, 1) },
        edges: [ledge],
      },
    ],
  ],
  method('grid', 'prepare', { diagonals: 'always', mover: 'tank' }),
  method('grid', 'isConnected', at(0, 0), at(6, 6), { size: 2 }),
  method('grid', 'movementRange', at(0, 0), 4, options),
  method('grid', 'flowField', route.goal, options),
  method('grid', 'hasLineOfSight', at(0, 4), at(7, 4)),
  method('grid', 'raycast', at(0.5, 4.5), at(7, 4.5)),
  [
    'grid.startSearch',
    'grid',
    ({ grid }, given) => grid.startSearch(...given).step(Infinity),
    [route.start, route.goal, options],
  ],
  ['search.open', 'grid', ({ search }, given) => search.open(...given), [{ xy: new Int32Array(2) }]],
  ['search.nodeAt', 'grid', ({ search }, given) => search.nodeAt(...given), [at(1, 0)]],
  ['new World', 'grid', ({ grid }, given) => new gs.World(grid, ...given).hash(), [{ tickRate: 20 }]],
  analysis('coverage', [unit, { ...unit, x: 6 }], { radius: 0.5 }),
  analysis('exposure', { xy: [0, 0, 3, 0, 3, 3] }, fire, { speed: 2, mover: 'tank' }),
  analysis('safestPaths', [route], fire, options),
  analysis('blockingCells', [route], { diagonals: 'never', mover: 'tank' }),
  analysis('unreachableCells', [at(0, 0)], { size: 2 }),
  analysis('fittingCells', 2, { cells: new Uint8Array(64) }),
  analysis('fittingCells', { size: 2, mover: 'tank' }),
  free('zoneOf', beam, aim, { x: 4, y: 5, radius: 0.2 }),
  free('zoneOf3D', wall, pose3D, { x: 1, y: 9, z: 3 }),
  free('zoneOf3D', { ...wall, halfHeight: 8 }, pose3D, { x: 1, y: 9, z: 3, radius: 2 }),
  method('index', 'update', { xy: [2, 2, 3, 3], radius: [0.5, 1], team: [0, 1] }),
  method('index', 'query', beam, aim, hits),
  method(
    'index',
    'queryAll',
    [beam, wall],
    { xy: [1, 1, 0, 2], forward: [1, 1, 1, 0], team: [2, 3], exclude: [-1, 1], shapeIndex: [0, 1] },
    { offsets: new Uint32Array(3) },
  ),
  method('world', 'add', unit),
  method('world', 'set', 3, unit),
  method('world', 'add', fort),
  method('world', 'set', 3, fort),
  method('world', 'setPoses', { id: [2, 3], xy: [1, 2, 3, 1], forward: [0, 1, -1, 0] }),
  method('world', 'moveTo', [2, 3], at(7, 7), { formation: 'keep', within: 1, partial: true, queue: true }),
  method('world', 'attackMove', [2, 3], at(7, 7)),
  method('world', 'chase', [2, 4], 3, { queue: true }),
  method('world', 'follow', [2, 3], [at(7, 7), at(0, 7)], { loop: true }),
  method('world', 'holdPosition', [2, 4], { queue: true }),
  method('world', 'guard', [2, 4], { leash: 3, queue: true }),
  method('world', 'setTarget', [2, 4], 3),
  method('world', 'select', beam, aim, { sort: 'last', lineOfSight: true, limit: 2 }, hits),
  method('world', 'stop', [3, 4]),
  method('world', 'query', beam, aim, hits),
  method('world', 'advance', 0.1, { events: undefined, units: undefined }),
];

function createScene() {
  const [grid, index] = [new gs.Grid(8, 8), new gs.TargetIndex()];
  grid.setCost(4, 4, gs.BLOCKED);
  grid.addLink(at(0, 7), at(7, 0));
  grid.fillTerrain(2, 0, 2, 2, 'forest');
  grid.defineMover('tank', { terrain: { forest: 3 } });
  grid.setEdge(at(5, 5), at(5, 6), { blocked: true });
  index.update({ xy: [2, 2, 5, 4, 3, 1] });
  const world = new gs.World(grid);
  for (let x = 1; x <= 4; x++) world.add({ x, y: 2, speed: 2 });
  world.moveTo(4, at(0, 0));
  const search = grid.startSearch(route.start, route.goal);
  search.step(3);
  return { grid, index, world, search };
}

/** A deep copy whose every property and entry runs `onRead`. Writing one makes it plain. */
function withGetters(value, onRead) {
  if (ArrayBuffer.isView(value)) return value.slice();
  if (typeof value !== 'object') return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const key of Object.keys(value)) {
    const inner = withGetters(value[key], onRead);
    const set = (value) => Object.defineProperty(copy, key, { value });
    Object.defineProperty(copy, key, {
      enumerable: true,
      configurable: true,
      set,
      get: () => (onRead(), inner),
    });
  }
  return copy;
}

function outcomeOf(scene, call, args) {
  const { grid, index, world } = scene;
  const result = structuredClone(call(scene, args));
  return [result, world.hash(), grid.prepared, index.query(beam, aim)];
}

function askEverything({ grid, index, world }) {
  world.get(4);
  world.query(wall, { x: 0, y: 2, forward: at(1, 0) });
  index.query(wall, { x: 4, y: 4, forward: at(1, 0) });
  grid.findPath(at(6, 1), at(2, 6), { avoid: [at(5, 5)], size: 2 });
  grid.movementRange(at(6, 1), 2, { endsMove: [at(6, 2)] });
  grid.findRoute(at(6, 1), at(2, 6));
  grid.fieldOfView(at(0, 0));
  grid.getEdges();
}

/** The first unit goes, so the others move to new places. */
function replaceUnits({ world }) {
  world.remove(1);
  for (let count = 0; count < 40; count++) world.remove(world.add(at(0, 0)));
  world.step();
}

const ballast = [];
function growMemory() {
  const { reserved } = gs.memoryUsage();
  while (gs.memoryUsage().reserved === reserved) ballast.push(new gs.Grid(512, 512));
}

/** Runs `act` at the given read and no other. */
const atRead = (read, act) => () => read-- === 0 && act();

beforeAll(() => gs.init());

describe.each(CALLS)('%s', (_, owner, call, args) => {
  function plainOutcome(before) {
    const scene = createScene();
    before?.(scene);
    return outcomeOf(scene, call, structuredClone(args));
  }
  const argsWith = (onRead) => args.map((arg) => withGetters(arg, onRead));
  function firstAndLastRead() {
    let reads = 0;
    call(
      createScene(),
      argsWith(() => reads++),
    );
    expect(reads).toBeGreaterThan(0);
    return [0, reads - 1];
  }

  test('with getters that ask other questions', () => {
    const scene = createScene();
    expect(
      outcomeOf(
        scene,
        call,
        argsWith(() => askEverything(scene)),
      ),
    ).toEqual(plainOutcome(askEverything));
  });

  if (owner === 'world')
    test('with a getter that adds and removes units', () => {
      for (const read of firstAndLastRead()) {
        const scene = createScene();
        const given = argsWith(atRead(read, () => replaceUnits(scene)));
        expect(outcomeOf(scene, call, given)).toEqual(plainOutcome(replaceUnits));
      }
    });

  if (owner)
    test('with a getter that disposes of the object', () => {
      for (const read of firstAndLastRead()) {
        const scene = createScene();
        if (owner === 'grid') scene.world.dispose();
        expectError(() => call(scene, argsWith(atRead(read, () => scene[owner].dispose()))), 'disposed');
      }
    });
});

// Memory grows only so many times, so one call of each kind stands for the rest.
test.each(
  CALLS.filter(([name]) =>
    /setCosts|setHeights|defineMover|cellsIn|coverage|exposure|zoneOf$|update|query|add$|set|follow/.test(
      name,
    ),
  ),
)('%s with a getter that makes the memory grow', (_, __, call, args) => {
  const argsWith = (onRead) => args.map((arg) => withGetters(arg, onRead));
  let reads = 0;
  call(
    createScene(),
    argsWith(() => reads++),
  );
  const given = argsWith(atRead(reads - 1, growMemory));
  expect(outcomeOf(createScene(), call, given)).toEqual(
    outcomeOf(createScene(), call, structuredClone(args)),
  );
});
