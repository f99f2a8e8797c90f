// Dense fights beside the plain reference: the model test's moves, with one feature at a time and with all.
import { Grid, World } from 'gridstrike';
import { expect, test } from 'vitest';
import { ReferenceMap } from '../../reference/map.js';
import { cellOf, centreOf } from '../../reference/sight.js';
import { ReferenceWorld } from '../../reference/world.js';
import {
  assertSameEvents,
  assertSameFog,
  assertSameProjectiles,
  assertSameUnits,
  compareTick,
  movesOf,
  Parted,
} from '../../support/fight-checks.js';
import { FIGHT_FEATURES, RandomFighters, TICK_RATE } from '../../support/random-fighters.js';
import { TwinMaps } from '../../support/random-maps.js';
import { fightMoves } from '../model/fight-moves.js';
import { Session } from '../model/session.js';
import { addWorld, restoreWorld, worldMoves } from '../model/world-moves.js';
import { forSeeds, gun, own } from './support.js';

const MIXES = [
  ...FIGHT_FEATURES.map((feature) => [feature]),
  ['buildings', 'targeting'],
  ['buildings', 'projectiles', 'splash'],

  ['projectiles', 'splash', 'effects', 'healing'],
  FIGHT_FEATURES,
].map((features) => [features.join(', '), features]);

/** Runs that part from the reference over rounding show less, so they must be few. */
function forFights(runs, fight) {
  const parted = forSeeds(runs, (random, seed) => {
    try {
      fight(random, seed);
    } catch (error) {
      if (error instanceof Parted) return error.message;
      throw error;
    }
  });
  expect(parted.filter(Boolean).slice(Math.ceil(parted.length / 10))).toEqual([]);
}

function someMap(random, maxSide) {
  const twins = new TwinMaps(random, { features: random() < 0.4 ? ['edges'] : [], maxSide });
  const { width, height } = twins.map;
  if (width * height < 16) return (twins.grid.dispose(), someMap(random, maxSide));
  // Most random maps are too walled in for a fight.
  if (random() < 0.7) twins.fillRect(0, 0, width, height, 1);
  for (let left = random.int(6); left > 0; left--) twins.toggleSomeCell();
  return twins;
}

test.each(MIXES)('units that stand, with %s', (name, features) => {
  forFights(features.length > 1 ? 6 : 4, (_, seed) => {
    const s = new Session(1000 * seed + name.length, { newWorld: (...args) => new World(...args) });
    s.grids.push(someMap(s.random, 10));
    const pair = addWorld(s, s.grids[0], { features, walks: false });
    try {
      for (let left = 8; left > 0; left--) worldMoves.addUnit(s, pair);
      for (let tick = 0; tick < 30; tick++) {
        s.playOneOf(fightMoves, pair);
        s.playOneOf(worldMoves, pair);
        if (s.random() < 0.3) worldMoves.addUnit(s, pair);
        if (s.random() < 0.2) pair.twins.edit();
        if (s.random() < 0.05) restoreWorld(s, pair);
        worldMoves.step(s, pair);
      }
    } finally {
      s.end();
    }
  });
});

test('units that walk, given where the engine has put them', () => {
  const seen = new Set();
  forFights(10, (random) => {
    const twins = someMap(random, 14);
    const world = own(new World(own(twins.grid), { tickRate: TICK_RATE }));
    const [model, fighters] = [
      new ReferenceWorld(TICK_RATE, twins.map),
      new RandomFighters(random, FIGHT_FEATURES),
    ];
    const somePlace = () => centreOf(twins.likelyOpenCell());
    for (let tick = 0; tick < 40; tick++) {
      while (world.count < 10) {
        const unit = { ...somePlace(), ...fighters.unit(), radius: random.pick([0.23, 0.41]) };
        if (!unit.footprint) unit.speed = random.pick([1.7, 4.3, 19]);
        // The facing and the way left of one that dies in a tick cannot be read.
        unit.weapon &&= { ...unit.weapon, ...gun(1.07 + random.int(5)), priority: fighters.maybe('weakest') };
        world.attackMove(world.add(unit), somePlace());
        model.add(unit);
      }
      world.moveTo(random.pick([...model.units.keys()]), somePlace());
      // A step out of a wall is a jump, from which the engine follows the body through the tick.
      const isWalledIn = ({ x, y, speed }) => speed && twins.map.cost(Math.floor(x), Math.floor(y)) < 0;
      if (model.projectiles.length > 0 && [...model.units.values()].some(isWalledIn))
        model.closeCalls.count++;
      const events = world.step().filter(({ type }) => type !== 'arrive' && type !== 'blocked');
      const expected = model.step(movesOf(world, events));
      compareTick(model, () => {
        assertSameEvents(events, expected);
        assertSameUnits(world, model);
        assertSameProjectiles(world.projectiles(), model);
      });
      assertSameFog(world, model, tick % 3);
      for (const { type, target } of events) seen.add(type === 'hit' && !target ? 'miss' : type);
    }
  });
  expect([...seen].sort()).toEqual(['attack', 'death', 'enter', 'exit', 'hit', 'miss']);
});

test('fog on a map of several tiles, under edits and buildings that come and go', () => {
  forSeeds(3, (random) => {
    const twins = new TwinMaps(random, { features: ['edges'], maxSide: 1 });
    twins.grid.dispose();
    Object.assign(twins, { grid: own(new Grid(70, 37)), map: new ReferenceMap(70, 37) });
    const world = own(new World(twins.grid, { tickRate: TICK_RATE }));
    const model = new ReferenceWorld(TICK_RATE, twins.map);
    // Tiles meet at 32 and 64.
    const somePlace = () => ({ x: random.pick([26, 58]) + random.int(12) + 0.5, y: 25.5 + random.int(12) });
    twins.cell = () => cellOf(somePlace());
    const add = (unit) => (world.add(unit), model.add(unit));
    const viewers = [2, 4.5, 7, 9].map((visionRadius, i) =>
      add({ ...somePlace(), team: i % 2, visionRadius }),
    );
    const houses = [];
    for (let tick = 0; tick < 20; tick++) {
      random.pick([
        () => twins.edit(),
        () => twins.toggleSomeCell(),
        () => houses.push(add({ ...somePlace(), footprint: { width: 3, height: 2 }, health: 1 })),
        (id = houses.pop()) => id && [world, model].forEach((each) => each.damage(id, 1)),
        (id = random.pick(viewers), place = somePlace()) =>
          [world, model].forEach((each) => each.set(id, place)),
      ])();
      assertSameEvents(world.step(), model.step());
      for (const team of [0, 1]) assertSameFog(world, model, team);
    }
  });
});
