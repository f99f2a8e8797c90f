// Compares a World with its ReferenceWorld.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';

const ROUNDING = 2e-3;

function isNear(a, b) {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b || Math.abs(a - b) < ROUNDING;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && isNear(a[key], b[key]));
}

/** Two lists of plain objects have the same keys and, but for rounding, the same values. */
export function assertNearLists(actual, expected, what) {
  const at = (actual.length > expected.length ? actual : expected).findIndex(
    (_, i) => !isNear(actual[i], expected[i]),
  );
  const show = (value) => inspect(value, { breakLength: Infinity });
  if (at >= 0) assert.fail(`${what} ${at} is ${show(actual[at])}, and should be ${show(expected[at])}`);
}

/** One shooter's hits on one victim, or its misses, come in no set order, so each such run is summed. */
function withRunsSummed(events) {
  const summed = [];
  for (const event of events) {
    const last = summed.at(-1);
    if (event.type !== 'hit') summed.push(event);
    else if (last?.type !== 'hit' || last.unit !== event.unit || last.target !== event.target)
      summed.push({ ...event, times: 1 });
    else
      for (const [key, value] of Object.entries({ x: event.x, y: event.y, amount: event.amount, times: 1 }))
        last[key] += value;
  }
  return summed;
}

export const assertSameEvents = (actual, expected) =>
  assertNearLists(withRunsSummed(actual), withRunsSummed(expected), 'event');

export function assertSameUnits(world, model) {
  const { count, id, health, target, tag, footprint, maxHealth } = world.units();
  const actual = Array.from({ length: count }, (_, at) => ({
    id: id[at],
    health: health[at],
    maxHealth: maxHealth[at],
    target: target[at],
    tag: tag[at],
    footprint: [footprint[2 * at], footprint[2 * at + 1]],
    saturated: world.get(id[at]).saturated,
  }));
  const expected = [...model.units.values()].map((unit) => ({
    id: unit.id,
    health: unit.health,
    maxHealth: unit.maxHealth ?? unit.firstHealth,
    target: model.stateOf(unit.id).target ?? 0,
    tag: unit.tag ?? 0,
    footprint: [unit.footprint?.width ?? 0, unit.footprint?.height ?? 0],
    saturated: unit.weapon ? model.stateOf(unit.id).saturated : undefined,
  }));
  assertNearLists(actual, expected, 'unit');
}

export function assertSameProjectiles({ count, id, unit, target, xy, velocity, team }, model) {
  const actual = Array.from({ length: count }, (_, at) => ({
    unit: unit[at],
    target: target[at],
    team: team[at],
    x: xy[2 * at],
    y: xy[2 * at + 1],
  }));
  const expected = model.projectiles.map(({ shooter, aimedAt, x, y }) => ({
    unit: shooter.id,
    target: aimedAt.id,
    team: shooter.team ?? -1,
    x,
    y,
  }));
  assertNearLists(actual, expected, 'projectile');
  model.projectiles.forEach(({ shooter, aimedAt, flown }, at) => {
    assert.ok(at === 0 || id[at] > id[at - 1]);
    const { speed, homing } = shooter.weapon.projectile;
    const way = [aimedAt.x - shooter.x, aimedAt.y - shooter.y];
    if (homing || flown === 0) return;
    const wanted = way.map((part) => (part * speed) / Math.hypot(...way));
    assertNearLists([velocity[2 * at], velocity[2 * at + 1]], wanted, 'velocity');
  });
}

export function assertSameFog(world, model, team, cells = world.visibility(team)) {
  assert.equal(cells.join(''), model.fog.visibility(team).join(''), `the fog of team ${team}`);
  for (const unit of model.units.values())
    assert.equal(
      world.isVisible(unit.id, team),
      model.fog.shows(unit, team),
      `unit ${unit.id} to team ${team}`,
    );
}

/** A world and its model have parted over a decision that turns on rounding, so neither is wrong. */
export class Parted extends Error {}

/** Runs the comparisons of one tick. */
export function compareTick(model, compare) {
  try {
    compare();
  } catch (error) {
    throw error instanceof assert.AssertionError && model.closeCalls.count > 0
      ? new Parted(error.message)
      : error;
  }
  model.closeCalls.count = 0;
}

/** What the last tick did to each unit, as `ReferenceWorld.step` takes it. The dead tell only where they fell. */
export function movesOf(world, events) {
  const { count, id, xy, forward } = world.units();
  const pointAt = (pairs, at) => ({ x: pairs[2 * at], y: pairs[2 * at + 1] });
  return new Map([
    ...Array.from({ length: count }, (_, at) => [
      id[at],
      { ...pointAt(xy, at), forward: pointAt(forward, at) },
    ]),
    ...events.filter(({ type }) => type === 'death').map(({ unit, x, y }) => [unit, { x, y }]),
  ]);
}
