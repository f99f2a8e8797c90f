// What the impacts of one tick do: splash, damage, healing, effects and their events.
import { gapTo, nearestOf } from './bodies.js';
import { burnOf, putEffect } from './effects.js';
import { factorOn, fullHealthOf, heals, mayStrike } from './targeting.js';

/** An impact has a `shooter`, and a `victim` or a `point`. So has each blow of its splash, with a `share` of its force. */
function splashOf(world, { shooter, victim, point = nearestOf(victim, shooter) }, isAlive) {
  if (!shooter.weapon.splash) return [];
  const { radius, falloff = 0 } = shooter.weapon.splash;
  return [...world.units.values()].flatMap((other) => {
    if (other === victim || !isAlive(other) || !mayStrike(shooter, other)) return [];
    const gap = Math.max(gapTo(other, point), 0);
    world.closeCalls.noteRounded(gap, radius);
    return gap <= radius ? [{ shooter, victim: other, share: 1 - falloff * (gap / radius || 0) }] : [];
  });
}

/** Lands everything. Returns the `hits` to report, and the `killers` of those who were hurt, by id. */
export function land(world, { landed, instant }, isAlive) {
  const [hits, killers] = [[], new Map()];
  function hurt(victim, amount, by) {
    if (victim.health > 0) world.closeCalls.note(victim.health, amount);
    const taken = Math.min(amount, victim.health);
    victim.health = victim.health === amount ? 0 : victim.health - taken;
    if (amount > 0) killers.set(victim.id, Math.min(by, killers.get(victim.id) ?? by));
    return taken;
  }
  function mend(victim, amount) {
    if (victim.health <= 0) return 0;
    const lacked = Math.max(fullHealthOf(victim) - victim.health, 0) || 0;
    if (lacked > 0) world.closeCalls.note(lacked, amount);
    victim.health = amount < lacked ? victim.health + amount : Math.max(victim.health, fullHealthOf(victim));
    return Math.min(amount, lacked);
  }

  const burns = [...world.units.values()].filter(isAlive).flatMap((victim) => {
    const burn = burnOf(world, victim);
    return burn ? [{ shooter: { id: burn.by, weapon: { damage: burn.amount } }, victim }] : [];
  });
  const splashes = [...landed, ...instant].flatMap((impact) => splashOf(world, impact, isAlive));
  // Among one shooter's blows, this order decides only which of them is cut short by a death.
  const blows = [...landed, ...burns, ...instant, ...splashes];
  const isHealing = ({ shooter }) => Number(heals(shooter.weapon));
  blows.sort((a, b) => isHealing(a) - isHealing(b) || a.shooter.id - b.shooter.id);
  for (const { shooter, victim, point, share = 1 } of blows) {
    const { weapon } = shooter;
    const hit = { type: 'hit', unit: shooter.id, target: victim?.id };
    if (!victim) {
      hits.push({ ...hit, x: point.x, y: point.y, tag: undefined, amount: 0 });
      continue;
    }

    const force = (weapon.heal ?? weapon.damage ?? 0) * factorOn(weapon, victim) * share;
    const amount = heals(weapon) ? mend(victim, force) : hurt(victim, force, shooter.id);
    // Shares of a splash have rounding, even where they add up to a round number.
    if (share !== 1) world.closeCalls.rounded.add(victim.id);
    if (weapon.effect) putEffect(world, shooter, victim);
    if (weapon.projectile || weapon.splash || heals(weapon))
      hits.push({ ...hit, x: victim.x, y: victim.y, tag: victim.tag, amount });
  }
  hits.sort((a, b) => a.unit - b.unit || (a.target ?? 0) - (b.target ?? 0));
  return { hits, killers };
}
