// Effects as a plain list on each unit, from which nothing is merged or pruned but repeats.
import { factorOn } from './targeting.js';

/** `from` and `until` count ticks. */
export function putEffect(world, shooter, victim) {
  const { seconds, speed = 1, damagePerSecond = 0 } = shooter.weapon.effect;
  const rate = damagePerSecond * factorOn(shooter.weapon, victim);
  const until = world.tick + 1 + seconds * world.tickRate;
  victim.effects.push({ by: shooter.id, speed, rate, from: world.tick + 1, until });
}

const liveAt = (unit, time) => unit.effects.filter(({ from, until }) => from <= time && time < until);

/** The factor on a unit's speed in a tick. */
export function paceOf(unit, tick) {
  const speeds = liveAt(unit, tick).map(({ speed }) => speed);
  return Math.min(1, ...speeds) * Math.max(1, ...speeds);
}

/** The damage over time of one tick, as `{ by, amount }` for each stretch of it. */
export function burnsOf(world, unit) {
  const burns = [];
  for (let time = world.tick; time < world.tick + 1;) {
    const strongest = liveAt(unit, time).reduce((a, b) => (b.rate >= a.rate ? b : a), { rate: 0 });
    if (strongest.rate === 0) break;
    const end = Math.min(strongest.until, world.tick + 1);
    burns.push({ by: strongest.by, amount: (strongest.rate * (end - time)) / world.tickRate });
    time = end;
  }
  return burns;
}
