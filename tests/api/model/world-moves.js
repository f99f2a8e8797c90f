// A world of standing units has a reference for every event. One of walkers must match its own restored copy.
import assert from 'node:assert/strict';
import { World } from 'gridstrike';
import { centreOf } from '../../reference/sight.js';
import { fullHealthOf } from '../../reference/targeting.js';
import { ReferenceWorld } from '../../reference/world.js';
import {
  assertNearLists,
  assertSameEvents,
  assertSameFog,
  assertSameProjectiles,
  assertSameUnits,
  compareTick,
  movesOf,
} from '../../support/fight-checks.js';
import { FIGHT_FEATURES, RandomFighters, TICK_RATE } from '../../support/random-fighters.js';
import { assertRightHits, forwardFor, someForward, someShape } from './combat-moves.js';
import { assertSameList } from './session.js';
import { results } from './spoil.js';

export const somePlace = ({ twins }) => centreOf(twins.likelyOpenCell());
/** It may be gone by now. */
export const someId = (s, { lastId }) => Math.max(1, lastId - s.random.int(12));

function someFeatures({ random }) {
  const share = random.pick([0, 0.3, 1]);
  return FIGHT_FEATURES.filter(() => random() < share);
}

export function addWorld(s, twins, { features = someFeatures(s), walks = s.random() < 0.5 } = {}) {
  const options = {
    tickRate: TICK_RATE,
    routeBudget: s.maybe(3, 40),
    rerouteBudget: s.maybe(3, 40),
    flowFieldBytes: s.maybe(0),
    maxTicksPerAdvance: s.maybe(1, 3),
  };
  const pair = {
    world: s.api.newWorld(twins.grid, options),
    model: new ReferenceWorld(TICK_RATE, twins.map),
    fighters: new RandomFighters(s.random, features),
    userData: new Uint8Array(0),
    lastId: 0,
    twins,
    walks,
  };
  s.worlds.push(pair);
  addUnit(s, pair);
  return pair;
}

function addUnit(s, pair) {
  if (pair.model.units.size > 12) return;
  const unit = {
    ...somePlace(pair),
    ...pair.fighters.unit(),
    mover: s.maybe(pair.twins.someMoverName()),
    mass: s.maybe(0.1, 50),
    acceleration: s.maybe(3, 100),
  };
  if (pair.walks && !unit.footprint) unit.speed = s.random.pick([0, 2, 5, 40]);
  // The reference turns no weapon.
  if (pair.walks && unit.weapon) Object.assign(unit.weapon, s.maybe({ turnRate: 200 }, { sweep: 90 }));
  pair.lastId = pair.model.add(unit);
  assert.equal(pair.world.add(unit), pair.lastId);
}

/** Runs a tick in one of the three ways, and returns its events. */
function tick(s, world) {
  const events = s.random.pick([
    () => s.result('events', (out) => world.step(out)),
    () => s.result('bulk', (out) => world.stepBulk(out)),
    () => s.result('frame', (out) => world.advance(1 / TICK_RATE, out)).events,
  ])();
  return Array.from(events, (event) => ({ ...event }));
}

/** Brings the model up to date with walkers, of which it knows only where they were last seen. */
function follow(s, { world, model, twins }, events) {
  for (const [id, pose] of movesOf(world, events)) Object.assign(model.units.get(id), pose);
  for (const { type, unit } of events) if (type === 'death') assert.ok(model.remove(unit));
  model.fog.update({ remembers: true });
  const { count, id, health } = s.result('units', (out) => world.units(out));
  assertSameList(id.subarray(0, count), [...model.units.keys()]);
  for (let at = 0; at < count; at++) {
    const unit = model.units.get(id[at]);
    const { x, y } = unit;
    assert.ok(x >= 0 && x < twins.map.width && y >= 0 && y < twins.map.height, 'a unit left the grid');
    // What the model last saw was rounded to float32.
    assert.ok(health[at] <= Math.max(unit.health, fullHealthOf(unit)) + 1e-4);
    unit.health = health[at];
  }
}

function step(s, pair) {
  const { world, model, walks } = pair;
  const now = world.tick;
  const events = tick(s, world);
  assert.equal(world.tick, now + 1);
  if (walks) follow(s, pair, events);
  else {
    const expected = model.step();
    compareTick(model, () => {
      assertSameEvents(events, expected);
      assertSameUnits(world, model);
      assertSameProjectiles(
        s.result('projectiles', (out) => world.projectiles(out)),
        model,
      );
    });
  }
  assertSameFog(world, model, s.random.int(3));
  return events;
}

/** A function that gives the same order to any world. */
function someOrder(s, pair) {
  const ids = s.maybe(someId(s, pair)) ?? s.several(12, () => someId(s, pair));
  const [goal, next, quarry, loop] = [somePlace(pair), somePlace(pair), someId(s, pair), s.maybe(true)];
  const [queue, leash] = [s.maybe(true, false), s.maybe(0, 2.5)];
  const options = s.maybe({
    formation: s.maybe('keep'),
    within: s.maybe(0.5, 3),
    partial: s.maybe(true),
    queue,
  });
  return s.random.pick([
    (world) => world.moveTo(ids, goal, options),
    (world) => world.attackMove(ids, goal, options && { ...options, leash }),
    (world) => world.follow(ids, [goal, next], { attack: true, leash, queue }),
    (world) => world.guard(ids, { leash, queue }),
    (world) => world.follow(ids, [goal, next], { loop, queue }),
    (world) => world.holdPosition(ids, { queue }),
    (world) =>
      world.chase(
        [ids].flat().filter((id) => id !== quarry),
        quarry,
        { queue },
      ),
    (world) => world.stop(ids),
  ]);
}

function change(s, pair) {
  const { world, model } = pair;
  const [id, place, kind] = [someId(s, pair), somePlace(pair), s.random.int(5)];
  if (kind === 0) assert.equal(world.remove(id), model.remove(id));
  else if (kind === 1) assert.equal(world.damage(id, 3), model.damage(id, 3));
  else if (kind === 2) {
    const forward = s.maybe(someForward(s));
    world.setPoses({ id: [id], xy: [place.x, place.y], forward: forward && [forward.x, forward.y] });
    model.set(id, { ...place, ...(forward && { forward }) });
  } else {
    const changes = { ...place, team: s.random.int(3), mover: pair.twins.someMoverName() ?? null };
    assert.equal(world.set(id, changes), model.set(id, changes));
  }
}

export const worldMoves = {
  addUnit,
  change,
  step,
  run(s, pair) {
    if (pair.walks) someOrder(s, pair)(pair.world);
    for (let left = s.random.int(4); left > 0; left--) step(s, pair);
  },
  /** What happens between a snapshot and its load leaves no trace. */
  rollBack(s, pair) {
    const { world } = pair;
    const [saved, hash] = [world.snapshot(s.maybe(pair.saved)), world.hash()];
    results.add((pair.saved = saved));
    world.remove(someId(s, pair));
    world.add({ ...somePlace(pair), ...pair.fighters.unit() });
    world.setUserData(saved.subarray(0, 5));
    someOrder(s, pair)(world);
    for (let left = s.random.int(4); left > 0; left--) world.step();
    world.load(saved);
    assert.equal(world.hash(), hash);
  },
  look(s, pair) {
    const id = someId(s, pair);
    const names = [
      'x',
      'y',
      'health',
      'team',
      'mover',
      'footprint',
      'maxHealth',
      'category',
      'tag',
      'visionRadius',
    ];
    const summary = (unit) => names.map((name) => unit?.[name]);
    assertNearLists(summary(pair.world.get(id)), summary(pair.model.units.get(id)), 'setting');
    const route = pair.world.route(id);
    assert.ok(route.every(({ x, y }) => x < pair.twins.map.width && y < pair.twins.map.height));
  },
  query(s, pair) {
    const shape = someShape(s);
    const attacker = { ...somePlace(pair), forward: forwardFor(s, shape), team: s.maybe(0, 1) };
    const hits = s.result('hits', (out) => pair.world.query(shape, attacker, out));
    assertRightHits(hits, shape, attacker, pair.model.units);
  },
};

/** A restored copy must go on as the original does, and then takes its place. */
export function restoreWorld(s, pair) {
  const { world, model } = pair;
  const copy = World.restore(world.snapshot());
  try {
    // The copy lacks the buildings of other worlds.
    for (let left = model.hasNeighbours ? 0 : s.random.int(5); left > 0; left--) {
      if (pair.walks) [world, copy].forEach(someOrder(s, pair));
      assert.deepEqual(tick(s, copy), step(s, pair));
    }
    if (!model.hasNeighbours) assert.equal(copy.hash(), world.hash());
  } catch (error) {
    copy.dispose();
    throw error;
  }
  disposeWorld(s, pair);
  s.worlds.push(Object.assign(pair, { world: copy, twins: s.addCopy(pair.twins, copy.grid) }));
  pair.ownGrid = copy.grid;
  model.map = pair.twins.map;
  model.map.built.clear();
  model.build();
}

export function disposeWorld(s, pair) {
  s.worlds = s.worlds.filter((other) => other !== pair);
  pair.model.demolish();
  s.dispose(pair.world);
  if (!pair.ownGrid) return;
  s.disposed.push(pair.ownGrid);
  s.grids = s.grids.filter(({ grid }) => grid !== pair.ownGrid);
}

/** A world outlives the grid that it was given, and then offers one of its own. */
export function reviveGrid(s, pair) {
  if (s.grids.includes(pair.twins)) return;
  pair.ownGrid = pair.twins.grid = pair.world.grid;
  s.grids.push(pair.twins);
}
