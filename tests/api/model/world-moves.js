// A world of standing units has a reference for every event. One of walkers must match its own restored copy.
import assert from 'node:assert/strict';
import { World } from 'gridstrike';
import { cellOf, centreOf, sees } from '../../reference/sight.js';
import { ReferenceWorld } from '../../reference/world.js';
import { assertRightHits, forwardFor, someForward, someShape } from './combat-moves.js';
import { assertSameList } from './session.js';

const TICK_RATE = 10;
const told = (events) => Array.from(events, ({ type, unit, target }) => `${type} ${unit} ${target}`);
const somePlace = ({ twins }) => centreOf(twins.likelyOpenCell());
/** It may be gone by now. */
const someId = (s, { lastId }) => Math.max(1, lastId - s.random.int(12));

export function addWorld(s, twins) {
  const options = { tickRate: TICK_RATE, routeBudget: s.maybe(3, 40), flowFieldBytes: s.maybe(0) };
  const pair = { world: s.api.newWorld(twins.grid, options), twins, lastId: 0, walks: s.random() < 0.5 };
  pair.model = new ReferenceWorld(TICK_RATE, (a, b) => sees(pair.twins.map, cellOf(a), cellOf(b)));
  s.worlds.push(pair);
  addUnit(s, pair);
  return pair;
}

function someWeapon(s) {
  const attack = s.maybe({ cooldown: 0.1, damage: 1 }, { cooldown: 0.3, damage: 2, area: true });
  return {
    shape: someShape(s),
    ...attack,
    priority: s.maybe('weakest', 'strongest'),
    lineOfSight: s.maybe(true),
    targets: s.maybe('ground', 'flying'),
    maxTracked: s.maybe(1, 3),
  };
}

function addUnit(s, pair) {
  if (pair.model.units.size > 12) return;
  const unit = {
    ...somePlace(pair),
    forward: someForward(s),
    radius: s.maybe(0.25, 0.4, 0.75),
    team: s.maybe(0, 1, 2),
    flying: s.maybe(false, true),
    health: 1 + s.random.int(20),
    speed: pair.walks ? s.random.pick([0, 2, 5, 40]) : undefined,
    mover: s.maybe(pair.twins.someMoverName()),
    mass: s.maybe(0.1, 50),
    acceleration: s.maybe(3, 100),
    weapon: s.maybe(true) && someWeapon(s),
  };
  pair.lastId = pair.model.add(unit);
  assert.equal(pair.world.add(unit), pair.lastId);
}

/** Runs a tick in one of the three ways, and returns its events. */
function tick(s, world) {
  const way = s.random.int(3);
  if (way === 0) return told(s.result('events', (out) => world.step(out)));
  if (way === 1) return told(s.result('bulk', (out) => world.stepBulk(out)));
  return told(s.result('frame', (out) => world.advance(1 / TICK_RATE, out)).events);
}

/** Brings the model up to date with walkers, of which it knows only where they were last seen. */
function follow(s, { world, model, twins }, events) {
  const { count, id, xy, health } = s.result('units', (out) => world.units(out));
  for (const event of events)
    if (event.startsWith('death')) assert.ok(model.units.delete(+event.split(' ')[1]));
  assertSameList(id.subarray(0, count), [...model.units.keys()]);
  for (let at = 0; at < count; at++) {
    const [x, y] = [xy[2 * at], xy[2 * at + 1]];
    assert.ok(x >= 0 && x < twins.map.width && y >= 0 && y < twins.map.height, 'a unit left the grid');
    assert.ok(health[at] <= model.units.get(id[at]).health);
    Object.assign(model.units.get(id[at]), { x, y, health: health[at] });
  }
}

function step(s, pair) {
  const { world, model, walks } = pair;
  const now = world.tick;
  const events = tick(s, world);
  assert.equal(world.tick, now + 1);
  if (walks) follow(s, pair, events);
  else {
    assertSameList(events, told(model.step(now)));
    const id = someId(s, pair);
    assert.equal(world.get(id)?.target, model.targetOf(id));
  }
  return events;
}

/** A function that gives the same order to any world. */
function someOrder(s, pair) {
  const ids = s.maybe(someId(s, pair)) ?? s.several(12, () => someId(s, pair));
  const [goal, next, quarry, loop] = [somePlace(pair), somePlace(pair), someId(s, pair), s.maybe(true)];
  const queue = s.maybe(true, false);
  const options = s.maybe({
    formation: s.maybe('keep'),
    within: s.maybe(0.5, 3),
    partial: s.maybe(true),
    queue,
  });
  return s.random.pick([
    (world) => world.moveTo(ids, goal, options),
    (world) => world.attackMove(ids, goal, options),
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
  const id = someId(s, pair);
  const unit = model.units.get(id);
  const kind = s.random.int(5);
  const place = somePlace(pair);
  if (kind === 0) return assert.equal(world.remove(id), model.units.delete(id));
  const changes = kind === 1 ? { health: Math.max((unit?.health ?? 0) - 3, 0) } : place;
  if (kind === 1) assert.equal(world.damage(id, 3), unit !== undefined);
  else if (kind === 2) world.setPoses({ id: [id], xy: [place.x, place.y] });
  else
    assert.equal(
      world.set(
        id,
        Object.assign(place, { team: s.random.int(3), mover: pair.twins.someMoverName() ?? null }),
      ),
      unit !== undefined,
    );
  Object.assign(unit ?? {}, changes);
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
    const [saved, hash] = [world.snapshot(), world.hash()];
    world.remove(someId(s, pair));
    world.add(somePlace(pair));
    someOrder(s, pair)(world);
    for (let left = s.random.int(4); left > 0; left--) world.step();
    world.load(saved);
    assert.equal(world.hash(), hash);
  },
  look(s, pair) {
    const id = someId(s, pair);
    const summary = (unit) => (unit ? [unit.x, unit.y, unit.health, unit.team, unit.mover] : []);
    const unit = pair.world.get(id);
    assertSameList(summary(unit), summary(pair.model.units.get(id)));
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
  const { world } = pair;
  const copy = World.restore(world.snapshot());
  for (let left = s.random.int(5); left > 0; left--) {
    if (pair.walks) [world, copy].forEach(someOrder(s, pair));
    assertSameList(tick(s, copy), step(s, pair));
  }
  assert.equal(copy.hash(), world.hash());
  disposeWorld(s, pair);
  s.worlds.push(Object.assign(pair, { world: copy, twins: s.addCopy(pair.twins, copy.grid) }));
  pair.ownGrid = copy.grid;
}

export function disposeWorld(s, pair) {
  s.worlds = s.worlds.filter((other) => other !== pair);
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
