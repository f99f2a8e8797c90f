// One tick of a projectile's flight. Contacts are found by narrowing down on them, not by solving for them.
import { distance, gapTo, nearestOf, seenPast } from './bodies.js';
import { sameCell } from './map.js';
import { cellOf, crossedBy, inOrderAlong, pairsOf, passesBetween } from './sight.js';
import { mayStrike } from './targeting.js';

/** Bodies count as this much wider, so that a point can be hit. */
const TOUCHING = 1e-4;

const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });

/** When a gap first closes between 0 and `end`, or Infinity; and the `least` that it gets. Such gaps are convex. */
function firstContact(gapAt, end) {
  let [low, high] = [0, end];
  for (let round = 0; round < 60; round++) {
    const third = (high - low) / 3;
    if (gapAt(low + third) <= gapAt(high - third)) high -= third;
    else low += third;
  }
  const least = gapAt(high);
  if (least > TOUCHING) return { time: Infinity, least };
  if (gapAt(0) <= TOUCHING) return { time: 0, least };
  low = 0;
  for (let round = 0; round < 40; round++) {
    if (gapAt((low + high) / 2) <= TOUCHING) high = (low + high) / 2;
    else low = (low + high) / 2;
  }
  return { time: high, least };
}

/** How far along a straight shot's line each wall or edge that would stop it begins. */
function wallsAlong(map, { shooter, aimedAt }) {
  const open = seenPast(map, [shooter, aimedAt]);
  return pairsOf(inOrderAlong(crossedBy(shooter, aimedAt).cells, shooter, aimedAt))
    .filter(
      ([from, to]) =>
        !passesBetween(open, from, to) || (open.isOpaque(to.x, to.y) && !sameCell(to, cellOf(aimedAt))),
    )
    .map(([from, to]) => {
      const axis = from.x === to.x ? 'y' : 'x';
      const share = (Math.max(from[axis], to[axis]) - shooter[axis]) / (aimedAt[axis] - shooter[axis]);
      return share * distance(shooter, aimedAt);
    });
}

function flyStraight(world, shot, step, canBeStruck) {
  const { shooter, aimedAt, flown } = shot;
  const { closeCalls } = world;
  const whole = distance(shooter, aimedAt);
  const placeAt = (time) => between(shooter, aimedAt, (flown + time * step) / whole || 0);
  const ends = [whole, ...wallsAlong(world.map, shot).filter((way) => way >= flown)];
  const ending = (Math.min(...ends) - flown) / step;
  closeCalls.noteRounded(ending, 1);
  const last = Math.min(ending, 1);

  const contacts = [...world.units.values()].filter(canBeStruck).flatMap((unit) => {
    const start = unit.start ?? unit;
    const gapAt = (time) =>
      gapTo({ ...between(start, unit, time), radius: unit.radius, footprint: unit.footprint }, placeAt(time));
    if (gapAt(0) > step + distance(start, unit) + 1) return [];
    const { time, least } = firstContact(gapAt, last);
    // A shot is sure to reach a point that has stayed where it was aimed, and a building before its wall.
    const isSure = distance(unit, aimedAt) === 0 || (unit.footprint && gapAt(last + 0.01 / step) < -1e-3);
    if (!isSure) closeCalls.noteRounded(least, TOUCHING);
    return time < Infinity ? [{ unit, time }] : [];
  });
  const soonest = Math.min(...contacts.map(({ time }) => time));
  const [first, ...tied] = contacts.filter(({ time }) => (time - soonest) * step < 1e-4);
  const isAlike = ({ unit }) =>
    unit.footprint || (distance(unit, first.unit) === 0 && unit.radius === first.unit.radius);
  if (soonest > 0 && !tied.every(isAlike)) closeCalls.count++;
  if (first) return { victim: first.unit };
  Object.assign(shot, placeAt(last), { flown: flown + step });
  return ending <= 1 ? { point: placeAt(last) } : undefined;
}

function flyHoming(world, shot, step, canBeStruck, target) {
  if (target) shot.aimedAt = { ...target };
  const to = target ? nearestOf(target, shot) : shot.aimedAt;
  const whole = distance(shot, to);
  const next = between(shot, to, Math.min(step / whole, 1));
  world.closeCalls.noteRounded(whole, step);
  if (target) {
    world.closeCalls.noteRounded(gapTo(target, next), TOUCHING);
    if (gapTo(target, next) <= TOUCHING)
      return canBeStruck(target) ? { victim: target } : { point: shot.aimedAt };
  }
  Object.assign(shot, next);
  return whole <= step ? { point: next } : undefined;
}

function flyLobbed(world, shot, step, canBeStruck, target) {
  const end = flyHoming(world, shot, step);
  if (!end || !target || !canBeStruck(target)) return end;
  world.closeCalls.noteRounded(gapTo(target, end.point), TOUCHING);
  return gapTo(target, end.point) <= TOUCHING ? { victim: target } : end;
}

/** Moves a projectile. If its flight ends, returns its `victim` or the `point` of its miss. */
export function fly(world, shot, isAlive) {
  const { speed, homing, lobbed } = shot.shooter.weapon.projectile;
  const canBeStruck = (unit) => isAlive(unit) && mayStrike(shot.shooter, unit);
  const target = world.units.get(shot.aimedAt.id);
  const flight = homing ? flyHoming : lobbed ? flyLobbed : flyStraight;
  return flight(world, shot, speed / world.tickRate, canBeStruck, isAlive(target) ? target : undefined);
}
