// Whom a weapon may strike, senses and chooses, and what `select` lists.
import { squaredDistance } from './board.js';
import { isUnder, unitSees } from './bodies.js';
import { RANK, zoneOfBody, zoneOfWeapon } from './ranges.js';
import { cellOf } from './sight.js';

const SCORES = {
  nearest: squaredDistance,
  weakest: (_, other) => other.health,
  strongest: (_, other) => -other.health,
  first: (_, other) => other.wayLeft,
  last: (_, other) => -other.wayLeft,
};

export const heals = (weapon) => (weapon.heal ?? undefined) !== undefined;
export const factorOn = (weapon, other) => weapon.damageAgainst?.[other.category ?? 0] ?? 1;
export const fullHealthOf = (unit) => unit.maxHealth ?? unit.firstHealth;

/** By teams, layers, categories and wounds. `unit` may be what a projectile remembers of its shooter. */
export function mayStrike({ id, team, weapon }, other) {
  const { teams, targets = 'all' } = weapon;
  const isFriend = (team ?? -1) === (other.team ?? -2);
  const isListed = (other.team ?? -1) >= 0 && ((teams >> other.team) & 1) === 1;
  return (
    other.id !== id &&
    (teams === undefined ? isFriend === heals(weapon) : isListed) &&
    (targets === 'all' || (targets === 'flying') === Boolean(other.flying)) &&
    factorOn(weapon, other) > 0 &&
    (!heals(weapon) || (other.health > 0 && other.health < fullHealthOf(other)))
  );
}

function inOrderOf(priority, attacker, units) {
  const score = (other) => SCORES[priority ?? 'nearest'](attacker, other);
  return units.toSorted((a, b) => score(a) - score(b) || a.id - b.id);
}

/** A unit's `zones` by id, given those of the last tick, and whether it is `saturated`. */
export function sense(world, unit, before) {
  if (!unit?.weapon) return { zones: new Map(), saturated: false };
  const { weapon } = unit;
  const { releaseMargin = 0, maxTracked = 64 } = weapon;
  const zoneFor = (other) => {
    const [now, was] = [zoneOfWeapon(unit, other), before.get(other.id) ?? 'outside'];
    if (RANK[was] <= RANK[now]) return now;
    const near = zoneOfWeapon(unit, other, releaseMargin);
    return RANK[near] < RANK[was] ? near : was;
  };
  for (const other of heals(weapon) ? world.units.values() : [])
    if (world.closeCalls.rounded.has(other.id))
      world.closeCalls.noteRounded(other.health, fullHealthOf(other));
  const sensed = [...world.units.values()].filter(
    (other) =>
      mayStrike(unit, other) &&
      zoneFor(other) !== 'outside' &&
      (!weapon.needsVision || world.fog.shows(other, unit.team)) &&
      (!weapon.lineOfSight || unitSees(world.map, unit, other)),
  );
  const isPreferred = ({ id }) => Number(id === unit.preferred);
  const tracked = inOrderOf('nearest', unit, sensed)
    .sort((a, b) => isPreferred(b) - isPreferred(a))
    .slice(0, maxTracked)
    .sort((a, b) => a.id - b.id);
  return {
    zones: new Map(tracked.map((other) => [other.id, zoneFor(other)])),
    saturated: sensed.length > maxTracked,
  };
}

/** The id of a unit's target, given its `current` one. */
export function choose(world, unit, zones, current, isReady) {
  if (!unit?.weapon || unit.health <= 0) return undefined;
  const valid = [...zones.keys()].filter(
    (id) => zones.get(id) === 'attack' && world.units.get(id).health > 0,
  );
  if (valid.includes(unit.preferred)) return unit.preferred;
  if (valid.includes(current) && !(unit.weapon.retarget && isReady)) return current;
  const { priority } = unit.weapon;
  const [first, second] = inOrderOf(
    priority,
    unit,
    valid.map((id) => world.units.get(id)),
  );
  if (!second) return first?.id;
  const { closeCalls } = world;
  const isRounded =
    /weakest|strongest/.test(priority) && [first, second].some(({ id }) => closeCalls.rounded.has(id));
  closeCalls[isRounded ? 'noteRounded' : 'note'](
    ...[first, second].map((each) => SCORES[priority ?? 'nearest'](unit, each)),
  );
  return first.id;
}

export function select(world, shape, attacker, { targets, lineOfSight, sort, limit = Infinity } = {}) {
  const units = [...world.units.values()];
  const asker = { id: attacker.exclude, team: attacker.team, weapon: { teams: attacker.teams, targets } };
  const around = units.filter((unit) => isUnder(unit, cellOf(attacker))).slice(0, 1);
  const listed = inOrderOf(sort, attacker, units).filter(
    (other) => mayStrike(asker, other) && (!lineOfSight || unitSees(world.map, attacker, other, around)),
  );
  const idsIn = (zone) =>
    listed
      .filter((other) => zoneOfBody(shape, attacker, other) === zone)
      .slice(0, limit)
      .map(({ id }) => id);
  return { attack: idsIn('attack'), warn: idsIn('warn') };
}
