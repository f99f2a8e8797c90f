// A plain model of a world's sensing and fighting: every pair, in every tick. It moves no unit itself.
import { land } from './blows.js';
import { cellsOf } from './bodies.js';
import { CloseCalls } from './close-calls.js';
import { fly } from './flight.js';
import { ReferenceFog } from './fog.js';
import { choose, fullHealthOf, heals, sense } from './targeting.js';

const EVENT_OF = { attack: 'enter', warn: 'warn', outside: 'exit' };

function cooldownOf(weapon) {
  const acts = ['damage', 'projectile', 'splash', 'effect'].some((name) => (weapon[name] ?? false) !== false);
  return weapon.cooldown ?? (acts || heals(weapon) ? 1 : undefined);
}

let worldsMade = 0;

export class ReferenceWorld {
  tick = 0;
  units = new Map();
  projectiles = [];
  fog = new ReferenceFog(this);
  closeCalls = new CloseCalls();
  #states = new Map();
  #lastId = 0;
  #key = ++worldsMade;

  /** On a ReferenceMap. Cooldowns must be whole ticks. */
  constructor(tickRate, map) {
    Object.assign(this, { tickRate, map });
  }

  add(unit) {
    const id = ++this.#lastId;
    const { health = Infinity, forward = { x: 1, y: 0 } } = unit;
    this.units.set(id, { ...unit, id, health, forward, firstHealth: health, wayLeft: Infinity, effects: [] });
    this.#states.set(id, { zones: new Map(), target: undefined, saturated: false, readyAt: 0 });
    this.build();
    return id;
  }

  set(id, changes) {
    const unit = this.units.get(id);
    for (const [name, value] of Object.entries(unit ? changes : {}))
      if (value !== undefined) unit[name] = value ?? undefined;
    // A new weapon is ready within its own cooldown.
    const [state, cooldown] = [
      this.#states.get(id),
      unit && changes.weapon ? cooldownOf(changes.weapon) : undefined,
    ];
    if (unit && changes.weapon === null) state.target = undefined;
    if (cooldown !== undefined)
      state.readyAt = Math.min(state.readyAt, this.tick - 1 + cooldown * this.tickRate);
    this.build();
    return unit !== undefined;
  }

  remove(id) {
    const wasThere = this.units.delete(id);
    this.build();
    return wasThere;
  }

  damage(id, amount) {
    const health = this.units.get(id)?.health;
    this.closeCalls.note(health, amount);
    return this.set(id, { health: Math.max(health - amount, 0) });
  }

  heal(id, amount) {
    const unit = this.units.get(id);
    if (unit?.health > 0)
      unit.health = Math.max(unit.health, Math.min(unit.health + amount, fullHealthOf(unit)));
    return unit !== undefined;
  }

  setTarget(ids, target) {
    for (const id of ids.filter((each) => this.units.has(each))) {
      const state = this.#states.get(id);
      const { preferred } = this.units.get(id);
      if (preferred !== target && preferred === state.target) state.target = undefined;
      this.set(id, { preferred: target });
    }
  }

  /** Brings the map's walls up to date with the buildings. */
  build() {
    const { map } = this;
    const buildings = [...this.units.values()].filter(({ footprint }) => footprint);
    const cells = buildings.flatMap((unit) => cellsOf(map, unit)).map((cell) => map.indexOf(cell));
    if (cells.length > 0) map.built.set(this.#key, new Set(cells));
    else this.demolish();
  }

  demolish() {
    this.map.built.delete(this.#key);
  }

  /** Whether the map has buildings of another world. */
  get hasNeighbours() {
    return [...this.map.built.keys()].some((key) => key !== this.#key);
  }

  stateOf(id) {
    return this.#states.get(id);
  }

  #change(id, zones, events) {
    const state = this.#states.get(id);
    for (const target of [...new Set([...state.zones.keys(), ...zones.keys()])].sort((a, b) => a - b)) {
      if (state.zones.get(target) === zones.get(target)) continue;
      events.push({ type: EVENT_OF[zones.get(target) ?? 'outside'], unit: id, target });
    }
    state.zones = zones;
  }

  #aim(events) {
    for (const [id, state] of this.#states) {
      const unit = this.units.get(id);
      const { zones, saturated } = sense(this, unit, state.zones);
      this.#change(id, zones, events);
      state.saturated = saturated;
      state.target = choose(this, unit, zones, state.target, this.tick >= state.readyAt);
    }
  }

  /** Returns the impacts of shots that take no time. */
  #attack(events) {
    const impacts = [];
    for (const unit of this.units.values()) {
      const [{ weapon }, state] = [unit, this.#states.get(unit.id)];
      if (state.target === undefined || cooldownOf(weapon) === undefined || this.tick < state.readyAt)
        continue;
      state.readyAt = this.tick + Math.round(cooldownOf(weapon) * this.tickRate);
      for (const [target, zone] of state.zones) {
        if (weapon.area ? zone !== 'attack' : target !== state.target) continue;
        events.push({ type: 'attack', unit: unit.id, target });
        const [shooter, victim] = [{ ...unit }, this.units.get(target)];
        if (victim.health <= 0) continue;
        if (weapon.projectile)
          this.projectiles.push({ shooter, aimedAt: { ...victim }, x: unit.x, y: unit.y, flown: 0 });
        else impacts.push({ shooter, victim });
      }
    }
    return impacts;
  }

  #bury(killers, events) {
    for (const { id, health, x, y, tag } of this.units.values()) {
      if (health > 0) continue;
      this.remove(id);
      events.push({ type: 'death', unit: id, target: undefined, x, y, tag, by: killers.get(id) });
    }
    for (const [id, state] of this.#states) {
      const left = [...state.zones].filter(([other]) => this.units.has(id) && this.units.has(other));
      this.#change(id, new Map(left), events);
      if (!state.zones.has(state.target)) state.target = undefined;
    }
  }

  /** `moves` has, by id, what has changed in each unit that walked in this tick. */
  step(moves = new Map()) {
    const events = [];
    for (const unit of this.units.values())
      Object.assign(unit, { start: { x: unit.x, y: unit.y } }, moves.get(unit.id));
    const living = new Set([...this.units.values()].filter(({ health }) => health > 0));
    const isAlive = (unit) => living.has(unit);
    if ([...this.units.values()].some(({ weapon }) => weapon?.needsVision))
      this.fog.update({ remembers: false });
    this.#aim(events);

    const landed = [];
    this.projectiles = this.projectiles.filter((shot) => {
      const end = fly(this, shot, isAlive);
      if (end) landed.push({ shooter: shot.shooter, ...end });
      return !end;
    });
    const instant = this.#attack(events);
    const { hits, killers } = land(this, { landed, instant }, isAlive);
    events.push(...hits);

    this.#bury(killers, events);
    this.fog.update({ remembers: true });
    this.tick++;
    return events;
  }
}
