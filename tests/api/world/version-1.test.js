// Snapshots of version 1 with every kind of order under way, beside what the release that saved them reported.
import { BLOCKED, circle, World } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { asIfRouted, fixturesOf } from './fixtures.js';
import { assertClearOfWalls, distance, ofType, openWorld, own, run, told } from './support.js';

const { read, REPORTED } = fixturesOf(1);
const COSTS = { '.': 1, 2: 2, '~': 2.5, '#': BLOCKED };

const OPENERS = {
  restore: (name) => own(World.restore(read(`${name}.bin`))),
  load(name) {
    const { costs } = REPORTED[name];
    const world = openWorld(costs[0].length, costs.length, { tickRate: 7 });
    world.grid.fillRect(2, 2, 3, 3, BLOCKED);
    world.grid.setOpaque(9, 9, true);
    world.grid.addLink({ x: 0, y: 0 }, { x: 9, y: 9 });
    const weapon = { shape: circle({ radius: 9 }) };
    for (const x of [6, 7]) world.moveTo(world.add({ x, y: 7, speed: 1, weapon }), { x: 15, y: 1 });
    run(world, 3);
    world.load(read(`${name}.bin`));
    return world;
  },
  'restore, saved again and restored': (name) => own(World.restore(OPENERS.restore(name).snapshot())),
};

/** The way left may be a guess until there is a route, and version 1 has no velocities or saturation. */
const durable = (unit) => ({
  ...asIfRouted(unit),
  wayLeft: undefined,
  velocity: undefined,
  saturated: undefined,
});

describe.each(Object.keys(OPENERS))('through %s', (way) => {
  const open = OPENERS[way];

  /** Plays a fixture, and gives its units, their trails and their events by name. */
  function play(name, seconds) {
    const [world, { ids }] = [open(name), REPORTED[name]];
    const trails = Object.fromEntries(Object.keys(ids).map((label) => [label, []]));
    const events = run(world, seconds * world.tickRate, () => {
      assertClearOfWalls(world);
      for (const [label, id] of Object.entries(ids)) trails[label].push(world.get(id));
    });
    const count = (label, type) => ofType(events, type).filter(({ unit }) => unit === ids[label]).length;
    return {
      world,
      ids,
      events,
      trails,
      count,
      /** How often it came to a point. */
      visits: (label, point) =>
        trails[label]
          .map((place) => distance(place, point) < 0.6)
          .filter((isNear, tick, all) => isNear && !all[tick - 1]).length,
      expectArrived(label, goal, within = 0.01) {
        expect([count(label, 'arrive'), world.get(ids[label]).activity], label).toEqual([1, 'arrived']);
        expect(distance(world.get(ids[label]), goal), label).toBeLessThan(within);
      },
    };
  }

  test.each(Object.keys(REPORTED))('%s opens whole', (name) => {
    const [world, reported] = [open(name), REPORTED[name]];
    const { grid } = world;
    expect([world.tick, world.tickRate, world.count]).toEqual([
      reported.tick,
      reported.tickRate,
      reported.units.length,
    ]);
    expect([...grid.toCosts()]).toEqual([...reported.costs.join('')].map((cell) => COSTS[cell]));
    expect(
      reported.opaque.map((row, y) => [...row].map((_, x) => (grid.isOpaque(x, y) ? '#' : '.')).join('')),
    ).toEqual(reported.opaque);
    expect(grid.getLinks()).toEqual(reported.links);
    const units = Object.values(reported.ids).flatMap((id) => world.get(id) ?? []);
    expect(units.map(durable)).toEqual(reported.units.map(durable));
    expect(world.add({ x: 0, y: 0 })).toBe(reported.nextId);
  });

  test('walkers go on to their goals, and nothing is reported twice', () => {
    const { world, ids, events, count, visits, expectArrived } = play('walking', 30);
    expectArrived('path', { x: 37.5, y: 1.5 });
    for (let i = 0; i < 5; i++) expectArrived(`field ${i}`, { x: 35.5, y: 7.5 }, 2);
    expectArrived('large', { x: 30, y: 15 });
    expectArrived('flying', { x: 20.5, y: 3.5 });
    expectArrived('mid-link', { x: 14.5, y: 34.5 });
    expectArrived('follow', { x: 4.5, y: 26.5 });
    expect([
      visits('follow', { x: 2.5, y: 22.5 }),
      visits('follow', { x: 12.5, y: 22.5 }),
      visits('follow', { x: 12.5, y: 26.5 }),
    ]).toEqual([0, 1, 1]);
    for (const stop of [
      { x: 22.5, y: 23.5 },
      { x: 30.5, y: 23.5 },
      { x: 30.5, y: 28.5 },
    ])
      expect(visits('loop', stop)).toBeGreaterThanOrEqual(3);
    for (const label of ['loop', 'arrived', 'blocked', 'paused', 'idle'])
      expect(count(label, 'arrive'), label).toBe(0);
    expect(ofType(events, 'blocked')).toEqual([]);
    expect(['arrived', 'blocked', 'idle'].map((label) => world.get(ids[label]).activity)).toEqual([
      'arrived',
      'blocked',
      'idle',
    ]);

    world.grid.setCost(35, 19, 1);
    world.set(ids.paused, { speed: 3 });
    expect(told(run(world, 150)).toSorted()).toEqual(
      [`arrive ${ids.blocked}`, `arrive ${ids.paused}`].toSorted(),
    );
    expect(distance(world.get(ids.blocked), { x: 36.5, y: 19.5 })).toBeLessThan(0.01);
    expect(distance(world.get(ids.paused), { x: 12.5, y: 19.5 })).toBeLessThan(0.01);
  });

  test('a unit in a link is not charged for it again', () => {
    // The link takes 90 ticks, of which about 35 have passed.
    const crossed = play('walking', 4).trails['mid-link'].findIndex(({ x }) => x > 9);
    expect(crossed).toBeGreaterThan(45);
    expect(crossed).toBeLessThan(70);
  });

  test.each(['path-search', 'field-search'])('%s ends, on the small budget that it had', (name) => {
    const { ids, events, trails, expectArrived } = play(name, 120);
    expect(Object.values(trails).map((trail) => trail[1].activity)).toContain('waiting');
    for (const label of Object.keys(ids)) expectArrived(label, { x: 21.5, y: 3.5 }, 2);
    expect(ofType(events, 'blocked')).toEqual([]);
  });

  test('an edit and an order that no tick had seen take effect', () => {
    const { events, expectArrived } = play('edited', 20);
    expectArrived('path', { x: 22.5, y: 1.5 });
    for (let i = 0; i < 4; i++) expectArrived(`field ${i}`, { x: 20.5, y: 6.5 }, 2);
    expectArrived('freed', { x: 22.5, y: 14.5 });
    expectArrived('new', { x: 6.5, y: 10.5 });
    expect(ofType(events, 'blocked')).toEqual([]);
  });

  test('fights are finished, and the orders behind them too', () => {
    const { world, ids, events, count, visits, expectArrived } = play('fighting', 40);
    for (const label of ['holding', 'closing in', 'chaser in range', 'chaser', 'raid', 'patrol']) {
      const foe = REPORTED.fighting.units.find(({ id }) => id === ids[`${label}'s foe`]);
      expect([count(label, 'attack'), count(`${label}'s foe`, 'death')], label).toEqual([foe.health, 1]);
    }
    expect(
      ['holding', 'chaser in range', 'closing in', 'chaser'].map((label) => count(label, 'enter')),
    ).toEqual([0, 0, 1, 1]);
    expect(['chaser in range', 'chaser', 'patrol'].map((label) => count(label, 'arrive'))).toEqual([0, 1, 0]);
    for (const label of ['chaser in range', 'chaser']) expect(world.get(ids[label]).activity).toBe('idle');
    expectArrived('holding', { x: 29.5, y: 2.5 });
    expectArrived('closing in', { x: 29.5, y: 6.5 });
    expectArrived('raid', { x: 29.5, y: 27.5 });
    expectArrived('passer', { x: 29.5, y: 38.5 });
    expect(visits('patrol', { x: 26.5, y: 32.5 })).toBeGreaterThanOrEqual(2);
    expect(ofType(events, 'blocked')).toEqual([]);
  });

  test('pairs, cooldowns, owed exits and a doomed unit give the events that they would have', () => {
    const world = open('sensing');
    const { events } = REPORTED.sensing;
    expect(events.map(() => told(world.step()).join())).toEqual(events);
  });
});
