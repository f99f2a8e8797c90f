// What terrain, edges and heights do to a world's units, a case at a time.
import { BLOCKED, circle } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { at } from '../../support/random-grids.js';
import { distance, ofType, openWorld, ranks, run, ticksToArrive, told } from '../world/support.js';

const WALL = { blocked: true };
const walker = (x, y, more) => ({ x, y, radius: 0.4, speed: 4, ...more });

/** Sets an edge on the left side of column `x`, from the left, in every row but the `gaps`. */
function fence(grid, x, edge, gaps = []) {
  for (let y = 0; y < grid.height; y++) if (!gaps.includes(y)) grid.setEdge(at(x - 1, y), at(x, y), edge);
}

function send(world, unit, goal) {
  const id = world.add(unit);
  world.moveTo(id, goal);
  return id;
}

describe('movers', () => {
  test('boats, tanks and infantry cross one map, each on its own ground', () => {
    const world = openWorld(40, 30);
    const { grid } = world;
    grid.fillTerrain(17, 0, 6, 30, 'water');
    grid.fillTerrain(17, 13, 6, 3, 'ford');
    grid.fillTerrain(26, 6, 4, 24, 'forest');
    const BARRED = { boat: [null, 'forest'], tank: ['water', 'forest'], infantry: ['water'] };
    grid.defineMover('boat', { terrain: { water: 1, ford: 2 }, otherwise: BLOCKED });
    grid.defineMover('tank', { terrain: { water: BLOCKED, forest: BLOCKED } });
    grid.defineMover('infantry', { terrain: { water: BLOCKED, forest: 1.5 } });
    const groups = [
      [ranks(world, 10, { x: 17.6, y: 1.5, mover: 'boat' }), at(20, 26)],
      [ranks(world, 10, { x: 2.5, y: 4.5, mover: 'tank' }), at(35, 20)],
      [ranks(world, 10, { x: 2.5, y: 20.5, mover: 'infantry' }), at(35, 20)],
    ];
    for (const [ids, goal] of groups) world.moveTo(ids, goal);
    const all = groups.flatMap(([ids]) => ids);
    const trespassers = new Set();
    const ticks = ticksToArrive(world, all, 1500, () => {
      for (const id of all) {
        const { x, y, mover } = world.get(id);
        if (BARRED[mover].includes(grid.getTerrain(x, y))) trespassers.add(id);
      }
    });
    expect([...trespassers]).toEqual([]);
    expect(ticks).toBeLessThan(1500);
    for (const [ids, goal] of groups)
      for (const id of ids) expect(distance(world.get(id), goal)).toBeLessThan(5);
  });

  test.each([
    [undefined, 2],
    ['cart', 4],
    ['boots', 0.5],
  ])('on a road of cost 2, %s goes %d cells a second', (mover, pace) => {
    const world = openWorld(30, 1);
    world.grid.fillRect(0, 0, 30, 1, 2);
    world.grid.fillTerrain(0, 0, 30, 1, 'road');
    world.grid.defineMover('cart', { terrain: { road: 0.5 } });
    world.grid.defineMover('boots', { otherwise: 4 });
    const id = send(world, walker(1.5, 0.5, { mover }), at(29, 0.5));
    run(world, 60);
    expect(world.get(id).x).toBeCloseTo(1.5 + 2 * pace, 3);
  });

  test('a unit reports its mover only while it has one, and takes back what it reports', () => {
    const world = openWorld(4, 4);
    world.grid.defineMover('tank', {});
    const id = world.add(walker(1, 1, { mover: 'tank' }));
    expect(world.get(world.add(world.get(id))).mover).toBe('tank');
    world.set(id, { health: 3 });
    expect(world.get(id).mover).toBe('tank');
    world.set(id, { mover: null });
    expect(world.get(id)).not.toHaveProperty('mover');
  });

  test.each([
    ['it loses its mover', (world, id) => world.set(id, { mover: null })],
    ['its mover learns to swim', (world) => world.grid.defineMover('tank', { terrain: { water: 2 } })],
    ['a bridge is built', (world) => world.grid.fillTerrain(5, 3, 2, 1, null)],
  ])('a tank that a river blocks goes on when %s', (_, change) => {
    const world = openWorld(12, 5);
    world.grid.fillTerrain(5, 0, 2, 5, 'water');
    world.grid.defineMover('tank', { terrain: { water: BLOCKED } });
    const id = send(world, walker(1.5, 1.5, { mover: 'tank' }), at(10.5, 1.5));
    expect(ofType(run(world, 30), 'blocked')).toHaveLength(1);
    change(world, id);
    expect(ticksToArrive(world, id, 200)).toBeLessThan(200);
  });

  test('infantry squeeze past a tank that has stopped at the water in a narrow lane', () => {
    const world = openWorld(14, 1);
    world.grid.setTerrain(5, 0, 'water');
    world.grid.defineMover('tank', { terrain: { water: BLOCKED } });
    send(world, walker(4.5, 0.5, { radius: 0.5, mover: 'tank' }), at(9.5, 0.5));
    const id = send(world, walker(0.5, 0.5, { radius: 0.25 }), at(9.5, 0.5));
    expect(ticksToArrive(world, id, 600)).toBeLessThan(600);
  });

  test('a walker steps out of ground that becomes a wall for it, and one of another kind stays', () => {
    const world = openWorld(9, 9);
    world.grid.defineMover('tank', { terrain: { water: BLOCKED } });
    const ids = [walker(3.5, 3.5, { mover: 'tank' }), walker(5.5, 5.5)].map((unit) => world.add(unit));
    world.step();
    world.grid.fillTerrain(3, 3, 3, 3, 'water');
    run(world, 60);
    expect(ids.map((id) => world.grid.getTerrain(world.get(id).x, world.get(id).y))).toEqual([null, 'water']);
  });
});

describe('edges and heights', () => {
  test.each([
    ['a ledge', (grid) => fence(grid, 6, { oneWay: true }, [11])],
    [
      'a cliff',
      (grid) =>
        grid.setHeights(
          0,
          0,
          6,
          12,
          Array.from({ length: 72 }, (_, cell) => (cell < 66 ? 2 : 1)),
        ),
    ],
  ])('%s is taken down, and the way back leads round', (_, build) => {
    const world = openWorld(12, 12);
    world.grid.defineMover('knight', { maxClimb: 1, maxDrop: 2 });
    build(world.grid);
    const id = send(world, walker(2.5, 1.5, { mover: 'knight' }), at(9.5, 1.5));
    expect(ticksToArrive(world, id, 300)).toBeLessThan(60);
    world.moveTo(id, at(2.5, 1.5));
    let crossedAt;
    const watch = () => world.get(id).x < 6 && (crossedAt ??= world.get(id).y);
    expect(ticksToArrive(world, id, 400, watch)).toBeLessThan(400);
    expect(crossedAt).toBeGreaterThan(11);
  });

  test.each([1, 20])(
    '%d walkers turn away from a door that shuts, wait, and go through one that opens',
    (count) => {
      const world = openWorld(30, 20);
      const door = (y, edge) => world.grid.setEdge(at(14, y), at(15, y), edge);
      fence(world.grid, 15, WALL, [3, 16]);
      const ids = ranks(world, count, { x: 2.5, y: 2.5 });
      world.moveTo(ids, at(25.5, 3.5));
      run(world, 30);
      door(3, WALL);
      run(world, 75);
      expect(world.get(ids[0]).y).toBeGreaterThan(6);
      door(16, WALL);
      expect(ofType(run(world, 60), 'blocked')).toHaveLength(count);
      expect(Math.max(...ids.map((id) => world.get(id).x))).toBeLessThan(14.61);
      door(3, null);
      expect(ticksToArrive(world, ids, 1200)).toBeLessThan(1200);
    },
  );

  test('a unit has not arrived while a thin wall keeps it from the crowd that it touches', () => {
    const world = openWorld(10, 5);
    fence(world.grid, 5, WALL);
    const [outside, inside] = [4.6, 5.5].map((x) => send(world, walker(x, 2.5), at(5.4, 2.5)));
    expect(told(run(world, 300))).toEqual([`blocked ${outside}`, `arrive ${inside}`]);
    fence(world.grid, 5, null);
    expect(ticksToArrive(world, outside, 300)).toBeLessThan(300);
  });

  test('a body two cells wide passes a gap of two in a thin wall, but no narrower one and no ledge', () => {
    const arrives = (edge, gaps) => {
      const world = openWorld(14, 10);
      fence(world.grid, 7, edge, gaps);
      return ticksToArrive(world, send(world, walker(2, 2, { radius: 0.9 }), at(12, 2)), 300) < 300;
    };
    expect([arrives(WALL, [6, 7]), arrives(WALL, [6]), arrives({ oneWay: true })]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('no speed takes a unit through a thin wall, even to a goal just behind it', () => {
    const world = openWorld(10, 10);
    fence(world.grid, 5, WALL);
    const id = world.add(walker(1.5, 1.5, { radius: 0, speed: 5000 }));
    world.moveTo(id, at(5.01, 8.5), { partial: true });
    expect(ticksToArrive(world, id, 30)).toBeLessThan(30);
    expect(Math.floor(world.get(id).x)).toBe(4);
  });

  test.each([
    [WALL, true, 0],
    [{ opaque: true }, true, 0],
    [{ blocked: true, opaque: false }, true, 1],
    [WALL, false, 1],
  ])(
    'across %j, a weapon whose lineOfSight is %s attacks %d times, and again once it is gone',
    (edge, lineOfSight, attacks) => {
      const world = openWorld(8, 3);
      fence(world.grid, 4, edge);
      world.add({ x: 1.5, y: 1.5, weapon: { shape: circle({ radius: 6 }), cooldown: 0, lineOfSight } });
      world.add(at(4.2, 1.2));
      expect(ofType(run(world, 1), 'attack')).toHaveLength(attacks);
      fence(world.grid, 4, null);
      expect(ofType(run(world, 1), 'attack')).toHaveLength(1);
    },
  );
});

test('a flier ignores its mover, edges and heights', () => {
  const world = openWorld(20, 3);
  world.grid.defineMover('boat', { terrain: { water: 9 }, otherwise: BLOCKED, maxClimb: 0 });
  world.grid.fillTerrain(3, 0, 3, 3, 'water');
  world.grid.setHeight(12, 1, 50);
  fence(world.grid, 9, WALL);
  const id = send(world, walker(1.5, 1.5, { flying: true, mover: 'boat' }), at(17.5, 1.5));
  expect(Math.abs(ticksToArrive(world, id, 300) - 120)).toBeLessThanOrEqual(1);
});
