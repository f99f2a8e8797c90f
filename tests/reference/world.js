// A plain model of a world's sensing and fighting, for units that do not walk: every pair, in every tick.
import { zoneOf } from 'gridstrike';

const EVENT_OF = { attack: 'enter', warn: 'warn', outside: 'exit' };
const RANK = { outside: 0, warn: 1, attack: 2 };
const apart = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
const SCORES = {
  nearest: apart,
  weakest: (_, other) => other.health,
  strongest: (_, other) => -other.health,
};

export class ReferenceWorld {
  units = new Map();
  #states = new Map();
  #lastId = 0;

  /** `sees(a, b)` says whether one point has sight of another. Cooldowns must be whole ticks. */
  constructor(tickRate, sees) {
    Object.assign(this, { tickRate, sees });
  }

  add(unit) {
    const id = ++this.#lastId;
    this.units.set(id, { id, health: Infinity, forward: { x: 1, y: 0 }, ...unit });
    this.#states.set(id, { zones: new Map(), target: undefined, readyAt: 0 });
    return id;
  }

  targetOf(id) {
    return this.#states.get(id).target;
  }

  #mayTarget(unit, other) {
    const { teams, targets = 'all', lineOfSight } = unit.weapon;
    const foe =
      teams === undefined
        ? unit.team === undefined || unit.team !== other.team
        : other.team !== undefined && (teams >> other.team) & 1;
    const layer = targets === 'all' || (targets === 'flying') === Boolean(other.flying);
    return other !== unit && foe && layer && (!lineOfSight || this.sees(unit, other));
  }

  #zonesOf(unit, before) {
    if (!unit?.weapon) return new Map();
    const { shape, releaseMargin = 0, maxTracked = 64 } = unit.weapon;
    const zoneFor = (other) => {
      const now = zoneOf(shape, unit, other);
      const near = zoneOf(shape, unit, { ...other, radius: (other.radius ?? 0) + releaseMargin });
      const was = before.get(other.id) ?? 'outside';
      const kept = RANK[near] < RANK[was] ? near : was;
      return RANK[kept] > RANK[now] ? kept : now;
    };
    const tracked = [...this.units.values()]
      .filter((other) => this.#mayTarget(unit, other) && zoneFor(other) !== 'outside')
      .sort((a, b) => apart(unit, a) - apart(unit, b) || a.id - b.id)
      .slice(0, maxTracked)
      .sort((a, b) => a.id - b.id);
    return new Map(tracked.map((other) => [other.id, zoneFor(other)]));
  }

  #change(id, zones, events) {
    const state = this.#states.get(id);
    for (const target of [...new Set([...state.zones.keys(), ...zones.keys()])].sort((a, b) => a - b)) {
      if (state.zones.get(target) === zones.get(target)) continue;
      events.push({ type: EVENT_OF[zones.get(target) ?? 'outside'], unit: id, target });
    }
    state.zones = zones;
  }

  step(tick) {
    const events = [];
    for (const [id, state] of this.#states) {
      const unit = this.units.get(id);
      this.#change(id, this.#zonesOf(unit, state.zones), events);
      const valid = [...state.zones.keys()].filter(
        (other) => state.zones.get(other) === 'attack' && this.units.get(other).health > 0 && unit.health > 0,
      );
      const score = (other) => SCORES[unit.weapon.priority ?? 'nearest'](unit, this.units.get(other));
      if (!valid.includes(state.target)) state.target = valid.sort((a, b) => score(a) - score(b) || a - b)[0];
    }
    for (const { id, weapon } of this.units.values()) {
      const state = this.#states.get(id);
      if (state.target === undefined || weapon.cooldown === undefined || tick < state.readyAt) continue;
      state.readyAt = tick + Math.round(weapon.cooldown * this.tickRate);
      for (const [target, zone] of state.zones) {
        if (weapon.area ? zone !== 'attack' : target !== state.target) continue;
        const victim = this.units.get(target);
        victim.health = Math.max(victim.health - (weapon.damage ?? 0), 0);
        events.push({ type: 'attack', unit: id, target });
      }
    }
    for (const { id, health } of this.units.values()) {
      if (health <= 0 && this.units.delete(id)) events.push({ type: 'death', unit: id, target: undefined });
    }
    for (const [id, state] of this.#states) {
      this.#change(
        id,
        new Map([...state.zones].filter(([other]) => this.units.has(id) && this.units.has(other))),
        events,
      );
      if (!state.zones.has(state.target)) state.target = undefined;
    }
    return events;
  }
}
