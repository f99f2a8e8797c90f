// Random crowds of mixed movers on random maps.
import assert from 'node:assert/strict';
import { World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { costsFrom, costsTo } from '../../reference/paths.js';
import { gapBetweenSegments, lengthOf, sideBetween } from '../../reference/routes.js';
import { cellOf, centreOf } from '../../reference/sight.js';
import { LegalSteps } from '../../reference/steps.js';
import { assertSameMap } from '../../support/map-checks.js';
import { own, run, told } from '../world/support.js';
import { forRandomMaps, SQUARE_MIXES } from './seeded.js';

const SETTINGS = { palette: 'patches', maxSide: 16, links: 0 };
const TICK_RATE = 20;

/** Walkers of several kinds, each on the centre of a cell where it can stand. */
function addWalkers(world, twins, count, { speeds, radii }) {
  const { random, map } = twins;
  const walkers = [];
  for (let left = count; left > 0; left--) {
    const [mover, cell] = [twins.someMoverName(), twins.likelyOpenCell()];
    const unit = { ...centreOf(cell), mover, radius: random.pick(radii), speed: random.pick(speeds) };
    if (new LegalSteps(map, { mover }).canStand(cell))
      walkers.push({ ...unit, id: world.add({ ...unit, mass: random.pick([0.1, 1, 50]) }) });
  }
  return walkers;
}

/** Within a tick a centre may bend round a corner, so any legal way by the cells close to its move will do. */
function mayGo(map, steps, from, to) {
  const isNear = (cell) =>
    gapBetweenSegments(centreOf(cell), centreOf(cell), from, to) <= Math.SQRT1_2 + lengthOf(from, to);
  const reached = new Map([[map.indexOf(cellOf(from)), cellOf(from)]]);
  for (const cell of reached.values())
    for (const move of steps.movesFrom(cell)) if (isNear(move.to)) reached.set(map.indexOf(move.to), move.to);
  return reached.has(map.indexOf(cellOf(to)));
}

describe.each(SQUARE_MIXES.slice(1))('with %s', (_, features) => {
  test('however a crowd pushes, nobody enters its walls, crosses what stops it or overlaps a blocked edge', () => {
    let cellsChanged = 0;
    forRandomMaps(25, features, SETTINGS, (twins, random) => {
      const { grid, map } = twins;
      const world = own(new World(grid, { tickRate: TICK_RATE }));
      const walkers = addWalkers(world, twins, 40, { speeds: [2, 4, 8], radii: [0, 0.25, 0.4, 0.5] });
      const stepsOf = new Map(walkers.map(({ mover }) => [mover, new LegalSteps(map, { mover })]));
      const walls = map
        .listEdges()
        .filter(({ blocked }) => blocked)
        .map(({ from, to }) => sideBetween(from, to));
      for (let round = 0; round < 3; round++) {
        const ids = walkers.filter(() => random() < 0.7).map(({ id }) => id);
        world.moveTo(ids, centreOf(twins.likelyOpenCell()), {
          partial: true,
          formation: random.pick(['crowd', 'crowd', 'keep']),
        });
        run(world, 40, () => {
          const { xy } = world.units();
          walkers.forEach((walker, at) => {
            const now = { x: xy[2 * at], y: xy[2 * at + 1] };
            const fail = (what) =>
              assert.fail(`tick ${world.tick}: ${JSON.stringify([walker, now])} ${what}`);
            if (map.indexOf(cellOf(now)) !== map.indexOf(cellOf(walker))) {
              cellsChanged++;
              if (!mayGo(map, stepsOf.get(walker.mover), walker, now)) fail('went where it may not');
            }
            const overlaps = ([c, d]) =>
              Math.abs(c.x - now.x) < 2 &&
              Math.abs(c.y - now.y) < 2 &&
              gapBetweenSegments(now, now, c, d) < walker.radius - 0.01;
            if (walls.some(overlaps)) fail('overlaps a blocked edge');
            Object.assign(walker, now);
          });
        });
      }
    });
    expect(cellsChanged).toBeGreaterThan(1000);
  });

  test('a lone walker arrives about as soon as its path allows, or reports that it has none', () => {
    const outcomes = new Set();
    forRandomMaps(
      120,
      features,
      (random) => ({ ...SETTINGS, links: random.pick([0, 0, 2]) }),
      (twins) => {
        const world = own(new World(twins.grid, { tickRate: TICK_RATE }));
        const [walker] = addWalkers(world, twins, 1, { speeds: [4, 8], radii: [0, 0.25, 0.4, 0.5] });
        if (!walker) return;
        const goal = twins.likelyOpenCell();
        const costs = costsFrom(twins.map, cellOf(walker), { mover: walker.mover, diagonals: 'no-corners' });
        const cost = costs[twins.map.indexOf(goal)];
        const steps = new LegalSteps(twins.map, { mover: walker.mover });
        // A factor of 10,000 would take all day.
        const leaving = steps.cost(cellOf(walker));
        if (cost < Infinity && cost + leaving > 300) return;
        world.moveTo(walker.id, centreOf(goal));
        const ticks =
          cost < Infinity ? Math.ceil(((1.3 * cost + leaving) / walker.speed + 1) * TICK_RATE) : 5;
        const events = run(world, ticks).map(({ type }) => type);
        assert.deepEqual(
          events,
          [cost < Infinity ? 'arrive' : 'blocked'],
          JSON.stringify({ walker, goal, cost, now: world.get(walker.id) }),
        );
        outcomes.add(events[0]);
      },
    );
    expect(outcomes.size).toBe(2);
  });

  test('a crowd comes to rest, in which each has arrived by a way that it has, or is blocked with none', () => {
    const outcomes = new Set();
    forRandomMaps(80, features, SETTINGS, (twins) => {
      const { grid, map } = twins;
      // At extreme factors a walk would take all day.
      for (const [name, mover] of map.movers)
        twins.defineMover(name, {
          ...mover,
          terrain: { [twins.random.pick(['water', 'forest'])]: -1, road: 0.5 },
          otherwise: 1,
        });
      const world = own(new World(grid, { tickRate: TICK_RATE }));
      const count = Math.min(20, map.costs.length >> 2);
      const walkers = addWalkers(world, twins, count, { speeds: [5], radii: [0.25, 0.4, 0.5] });
      const goal = twins.likelyOpenCell();
      world.moveTo(
        walkers.map(({ id }) => id),
        centreOf(goal),
      );
      const isBusy = ({ id }) => !['arrived', 'blocked'].includes(world.get(id).activity);
      do run(world, 4 * TICK_RATE);
      while (world.tick < 100 * TICK_RATE && walkers.some(isBusy));
      for (const walker of walkers) {
        const now = world.get(walker.id);
        const costs = costsTo(map, [goal], { mover: walker.mover });
        const hasWay = (place) => costs[map.indexOf(cellOf(place))] < Infinity;
        // One that arrived may since have been pushed over a ledge, and one that is blocked may have been before.
        const isRight = { arrived: hasWay(walker), blocked: !hasWay(now) }[now.activity];
        assert.ok(isRight, JSON.stringify({ walker, now, goal }));
        outcomes.add(now.activity);
      }
    });
    expect(outcomes.size).toBe(2);
  });

  test('a restored world, and one that is loaded after other edits, go on bit for bit', () => {
    forRandomMaps(20, features, { maxSide: 40 }, (twins, random) => {
      const world = own(
        new World(twins.grid, { tickRate: TICK_RATE, routeBudget: random.pick([30, 65_536]) }),
      );
      const ids = addWalkers(world, twins, 25, { speeds: [3, 6], radii: [0, 0.4, 0.75] }).map(({ id }) => id);
      const [goal, next] = [centreOf(twins.likelyOpenCell()), centreOf(twins.likelyOpenCell())];
      world.moveTo(ids, goal, { partial: random() < 0.5 });
      run(world, random.int(15));
      twins.edit(random.int(4));
      const [saved, map] = [world.snapshot(), twins.map.copy()];
      const play = (each) => {
        const before = told(run(each, 10));
        each.moveTo(ids.slice(0, 12), next);
        return [before, told(run(each, 10)), each.hash(), ids.map((id) => each.get(id))];
      };
      const future = play(world);

      const restored = own(World.restore(saved));
      assertSameMap(restored.grid, map);
      assert.deepEqual(play(restored), future);

      twins.edit(12);
      twins.defineMover('late', { terrain: { lava: 2 } });
      world.add({ ...next, speed: 1, mover: 'late' });
      run(world, 3);
      world.load(saved);
      assertSameMap(twins.grid, map);
      assert.deepEqual(world.snapshot(), saved);
      assert.deepEqual(play(world), future);
    });
  });
});

test('each edit of terrain, movers, edges or heights changes the hash, and nothing else does', () => {
  const described = ({ costs, terrain, heights, movers }, edges) =>
    JSON.stringify([costs, terrain, heights, [...movers], edges]);
  forRandomMaps(20, ['terrain', 'edges', 'heights'], { maxSide: 6 }, (twins, random) => {
    const { grid, map } = twins;
    const world = own(new World(grid));
    for (const edit of ['setSomeTerrain', 'setSomeEdge', 'setSomeHeight', 'clearSomeEdge']) {
      const [before, hash] = [described(map, map.listEdges()), world.hash()];
      grid.findPath(twins.cell(), twins.cell(), twins.someOptions());
      grid.prepare({ mover: twins.someMoverName() });
      assert.equal(world.hash(), hash);
      twins[edit]();
      if (described(map, map.listEdges()) !== before) assert.notEqual(world.hash(), hash, edit);
    }
    const hash = world.hash();
    twins.defineMover(random.pick([...map.movers.keys()]), { maxDrop: 77 });
    assert.notEqual(world.hash(), hash);
  });
});
