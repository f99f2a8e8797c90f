// Effects as a plain list on each unit, from which only repeats are dropped.
import { factorOn } from './targeting.js';

/** `until` counts ticks. */
export function putEffect(world, shooter, victim) {
  const { seconds, speed = 1, damagePerSecond = 0 } = shooter.weapon.effect;
  const rate = damagePerSecond * factorOn(shooter.weapon, victim);
  const effect = { by: shooter.id, speed, rate, until: world.tick + 1 + seconds * world.tickRate };
  const same = victim.effects.find((other) => other.speed === speed && other.rate === rate);
  if (!same) victim.effects.push(effect);
  else if (effect.until > same.until) Object.assign(same, effect);
}

/** The most damage over time that any one effect does to a unit in this tick, as `{ by, amount }`, or undefined. */
export function burnOf(world, unit) {
  return unit.effects
    .map(({ by, rate, until }) => ({ by, amount: (rate * Math.min(until - world.tick, 1)) / world.tickRate }))
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount || a.by - b.by)[0];
}
