import { BLOCKED, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import {
  assertClearOfWalls,
  distance,
  ofType,
  openWorld,
  own,
  ranks,
  run,
  ticksToArrive,
  told,
} from './support.js';

const GOAL = { x: 40.5, y: 15.5 };

/** Walls the goal in, five cells thick to the west and three to the east. */
function enclose({ grid }) {
  grid.fillRect(35, 9, 9, 13, BLOCKED);
  grid.setCost(40, 15, 1);
}

describe.each(['moveTo', 'attackMove'])('%s', (order) => {
  describe('formation', () => {
    /** Nine units, three cells apart, about (8.5, 15.5). */
    function square(world, speedOf = () => 4) {
      const offsets = Array.from({ length: 9 }, (_, i) => ({
        x: 3 * ((i % 3) - 1),
        y: 3 * (Math.floor(i / 3) - 1),
      }));
      const ids = offsets.map(({ x, y }, i) =>
        world.add({ x: 8.5 + x, y: 15.5 + y, radius: 0.4, speed: speedOf(i) }),
      );
      const errorsAbout = (centre) =>
        ids.map((id, i) =>
          distance(world.get(id), { x: centre.x + offsets[i].x, y: centre.y + offsets[i].y }),
        );
      return { ids, errorsAbout };
    }

    test("'crowd' is the default, and gathers round the point", () => {
      const [plain, named] = [undefined, { formation: 'crowd', partial: false, queue: false }].map(
        (options) => {
          const world = openWorld(60, 30);
          const { ids } = square(world);
          world[order](ids, GOAL, options);
          expect(ticksToArrive(world, ids, 600)).toBeLessThan(600);
          for (const id of ids) expect(distance(world.get(id), GOAL)).toBeLessThan(2.5);
          return world.hash();
        },
      );
      expect(named).toBe(plain);
    });

    test("'keep' ends with each at its offset from the centre, also beyond a door", () => {
      const world = openWorld(60, 30);
      world.grid.fillRect(25, 0, 1, 30, BLOCKED);
      world.grid.fillRect(25, 4, 1, 2, 1);
      const { ids, errorsAbout } = square(world);
      world[order](ids, GOAL, { formation: 'keep' });
      expect(ofType(run(world, 900), 'arrive')).toHaveLength(9);
      expect(Math.max(...errorsAbout(GOAL))).toBeLessThan(0.3);
    });

    test("'keep' marches in shape at the pace of the slowest, until the next order", () => {
      const world = openWorld(60, 30);
      const { ids, errorsAbout } = square(world, (i) => (i === 4 ? 2 : 4 + i));
      world[order](ids, GOAL, { formation: 'keep' });
      let worst = 0;
      const ticks = ticksToArrive(
        world,
        ids,
        600,
        () => (worst = Math.max(worst, ...errorsAbout(world.get(ids[4])))),
      );
      expect(worst).toBeLessThan(0.5);
      expect(Math.abs(ticks - 480)).toBeLessThan(20);
      expect(world.get(ids[8]).speed).toBe(12);
      world[order](ids[8], { x: 55.5, y: 18.5 });
      expect(ticksToArrive(world, ids[8], 100)).toBeLessThan(35);
    });

    test("'keep' given again takes up a new pace", () => {
      const world = openWorld(60, 30);
      const { ids } = square(world, (i) => (i === 4 ? 1 : 4));
      world[order](ids, GOAL, { formation: 'keep' });
      run(world, 10);
      world.set(ids[4], { speed: 4 });
      world[order](ids, GOAL, { formation: 'keep' });
      expect(ticksToArrive(world, ids, 260)).toBeLessThan(260);
    });

    test("'keep' with `within` stays where it arrives", () => {
      const world = openWorld(60, 30);
      const { ids, errorsAbout } = square(world);
      world[order](ids, GOAL, { formation: 'keep', within: 10 });
      expect(ofType(run(world, 600), 'arrive')).toHaveLength(9);
      expect(Math.min(...errorsAbout(GOAL))).toBeGreaterThan(9.8);
    });

    test("'keep' given again to a part of the group takes that part's centre", () => {
      const world = openWorld(60, 30);
      const { ids } = square(world);
      world[order](ids, GOAL, { formation: 'keep' });
      run(world, 10);
      const topRow = ids.slice(0, 3);
      world.stop(ids.slice(3));
      world[order](topRow, GOAL, { formation: 'keep' });
      expect(ticksToArrive(world, topRow, 600)).toBeLessThan(600);
      expect(distance(world.get(topRow[1]), GOAL)).toBeLessThan(0.1);
    });

    test("'keep' takes the centre of the units that are left", () => {
      const world = openWorld(60, 30);
      const ids = [3.5, 7.5, 28.5].map((y) => world.add({ x: 5.5, y, radius: 0.4, speed: 4 }));
      world.remove(ids[2]);
      world[order](ids, GOAL, { formation: 'keep' });
      run(world, 400);
      expect([world.get(ids[0]).y, world.get(ids[1]).y]).toEqual([
        expect.closeTo(13.5),
        expect.closeTo(17.5),
      ]);
    });

    test.each([
      ['in a wall', GOAL, (grid) => grid.fillRect(42, 0, 3, 30, BLOCKED)],
      ['cut off', GOAL, (grid) => grid.fillRect(42, 0, 1, 30, BLOCKED)],
      ['off the map', { x: 58.5, y: 1.5 }, () => {}],
    ])("'keep' moves a place that is %s to reachable ground", (_, goal, build) => {
      const world = openWorld(60, 30);
      build(world.grid);
      const { ids, errorsAbout } = square(world);
      world[order](ids, goal, { formation: 'keep' });
      const events = run(world, 900, () => assertClearOfWalls(world));
      expect(told(events).toSorted()).toEqual(ids.map((id) => `arrive ${id}`));
      expect(Math.max(...errorsAbout(goal))).toBeLessThan(4);
      expect(errorsAbout(goal)[6], 'a place that is free').toBeLessThan(0.3);
    });
  });

  describe('within', () => {
    test.each([0.5, 2, 10])('%d arrives on coming that near, and stays', (within) => {
      const world = openWorld(60, 30);
      const [id] = ranks(world, 1, { x: 5.5, y: 5.5 });
      world[order](id, GOAL, { within });
      expect(told(run(world, 600))).toEqual([`arrive ${id}`]);
      expect(distance(world.get(id), GOAL)).toBeLessThan(within + 0.001);
      expect(distance(world.get(id), GOAL)).toBeGreaterThan(within - 0.11);
    });

    test('a unit that has to brake is not kept crawling', () => {
      const [braking, abrupt] = [6, undefined].map((acceleration) => {
        const world = openWorld(60, 30);
        const [id] = ranks(world, 1, { x: 5.5, y: 5.5, acceleration });
        world[order](id, GOAL, { within: 5 });
        return ticksToArrive(world, id, 900);
      });
      // Half a second to reach its speed, and as much to lose it.
      expect(braking).toBeLessThan(abrupt + 30);
    });

    test('a unit that is near enough arrives where it stands', () => {
      const world = openWorld(60, 30);
      const [id] = ranks(world, 1, { x: 38.5, y: 15.5 });
      world[order](id, GOAL, { within: 3 });
      expect(told(run(world, 2))).toEqual([`arrive ${id}`]);
      expect(world.get(id)).toMatchObject({ x: 38.5, y: 15.5 });
    });

    test('a whole crowd arrives', () => {
      const world = openWorld(60, 30);
      const ids = ranks(world, 40, { x: 5, y: 10 });
      world[order](ids, GOAL, { within: 6 });
      expect(ticksToArrive(world, ids, 600)).toBeLessThan(600);
      const distances = ids.map((id) => distance(world.get(id), GOAL));
      expect(Math.min(...distances)).toBeGreaterThan(1.5);
      expect(Math.max(...distances)).toBeLessThan(11);
    });

    test('another value makes another order', () => {
      const world = openWorld(60, 30);
      const [id] = ranks(world, 1, { x: 25.5, y: 15.5 });
      world[order](id, GOAL, { within: 8 });
      run(world, 10);
      world[order](id, GOAL, { within: 1 });
      run(world, 300);
      expect(distance(world.get(id), GOAL)).toBeCloseTo(1, 0);
    });
  });

  describe('partial', () => {
    test.each([
      ['walled in', () => {}],
      ['in a wall', ({ grid }) => grid.setCost(40, 15, BLOCKED)],
    ])('goes as near as it can to a goal that is %s, and arrives there', (_, edit) => {
      const world = openWorld(60, 30);
      enclose(world);
      edit(world);
      const [id, strict] = ranks(world, 2, { x: 5.5, y: 5.5 });
      world[order](id, GOAL, { partial: true });
      world[order](strict, GOAL);
      expect(told(run(world, 900, () => assertClearOfWalls(world)))).toEqual([
        `blocked ${strict}`,
        `arrive ${id}`,
      ]);
      expect(distance(world.get(id), { x: 44.5, y: 15.5 })).toBeLessThan(0.6);
      expect(world.get(id).activity).toBe('arrived');
    });

    test('given again once a way has opened, goes on to the goal', () => {
      const world = openWorld(60, 30);
      enclose(world);
      const [id] = ranks(world, 1, { x: 25.5, y: 15.5 });
      world[order](id, GOAL, { partial: true });
      expect(ticksToArrive(world, id, 600)).toBeLessThan(600);
      world.grid.fillRect(35, 9, 9, 13, 1);
      world[order](id, GOAL, { partial: true });
      expect(ticksToArrive(world, id, 600)).toBeLessThan(600);
      expect(world.get(id)).toMatchObject(GOAL);
    });

    test('changes nothing where there is a route', () => {
      const world = openWorld(60, 30);
      const [id] = ranks(world, 1, { x: 5.5, y: 5.5 });
      world[order](id, GOAL, { partial: true });
      run(world, 600);
      expect(world.get(id)).toMatchObject({ ...GOAL, activity: 'arrived' });
    });

    test('serves a group whose goal is walled in on the way', () => {
      const world = openWorld(60, 30);
      const ids = ranks(world, 15, { x: 5.5, y: 5.5 });
      world[order](ids, GOAL, { partial: true });
      run(world, 60);
      enclose(world);
      expect(run(world, 900).map(({ type }) => type)).toEqual(ids.map(() => 'arrive'));
      for (const id of ids) expect(distance(world.get(id), GOAL)).toBeLessThan(9);
    });
  });

  test('all the options combine, and a copy made at any time goes on alike', () => {
    const world = openWorld(60, 30);
    enclose(world);
    const ids = ranks(world, 6, { x: 20.5, y: 5.5 });
    world.set(ids[0], { speed: 2, acceleration: 3, mass: 4 });
    const options = { formation: 'keep', within: 1, partial: true, queue: true };
    for (const goal of [GOAL, { x: 50.5, y: 25.5 }]) world[order](ids, goal, options);
    const events = [];
    for (let round = 0; round < 30; round++) {
      const copy = own(World.restore(world.snapshot()));
      events.push(...run(world, 45));
      run(copy, 45);
      expect(copy.hash()).toBe(world.hash());
    }
    expect(told(events).toSorted()).toEqual(ids.flatMap((id) => [`arrive ${id}`, `arrive ${id}`]));
  });

  test.each([
    [{ formation: 'line' }, /formation.*keep/],
    [{ formation: 1 }, /formation/],
    [{ within: -1 }, /within/],
    [{ within: NaN }, /within/],
    [{ within: '2' }, /within/],
    [{ partial: 1 }, /partial/],
    [{ queue: 'yes' }, /queue/],
    [{ loop: true }, /loop/],
    ['keep', /options/],
  ])('refuses %o, and nothing changes', (options, message) => {
    const world = openWorld(60, 30);
    const ids = ranks(world, 3, { x: 5.5, y: 5.5 });
    world.moveTo(ids, { x: 1, y: 20 });
    const before = world.hash();
    expectError(() => world[order](ids, GOAL, options), 'invalid-argument', message);
    expect(world.hash()).toBe(before);
  });
});
