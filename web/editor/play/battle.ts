import {
  EVENT_TYPES,
  World,
  type EventArrays,
  type Frame,
  type Grid,
  type Point,
  type UnitArrays,
} from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import type { Area } from '../document/cells.js';
import { keyOf, kindOf } from '../document/entities.js';
import { entitiesOn, gridOf, unitFor } from '../document/rules.js';
import { Camp, goalFor, send } from './camp.js';
import { updateGrid } from './ground.js';
import { indexOfUnit, Shots } from './shots.js';

type Zone = 'warn' | 'attack';

/** An entity that is one unit of the world, as it was in the last frame. */
export interface Actor extends Point {
  id: number;
  entity: Entity;
  forward: Point;
  state: Zone | 'idle';
  /** The zone that each of its targets is in, from the world's events. */
  zones: Map<number, Zone>;
}

function worstOf(zones: Iterable<Zone | undefined>): Zone | undefined {
  let worst: Zone | undefined;
  for (const zone of zones) if ((worst = zone ?? worst) === 'attack') break;
  return worst;
}

/** A level in play. The world moves, targets and attacks; this only fills it and reads it. */
export class Battle {
  units: UnitArrays;
  /** From the hero to where it was sent. */
  heroRoute: Point[] = [];
  readonly shots = new Shots();
  readonly #grid: Grid;
  readonly #world: World;
  #level: Level;
  /** By entity key. One that has fallen stays here, so that only its own edit brings it back. */
  readonly #actors = new Map<object, Actor>();
  readonly #living = new Map<number, Actor>();
  readonly #camps = new Map<object, Camp>();
  readonly #campOf = new Map<number, Camp>();
  /** Two frames take turns, so the one before can still be read. */
  #frames: (Frame | undefined)[] = [];
  #engineMs = 0;

  constructor(level: Level) {
    this.#level = level;
    this.#grid = gridOf(level);
    try {
      this.#world = new World(this.#grid);
      this.units = this.#world.units();
      this.follow(level, undefined);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  actorOf(entity: Entity): Actor | undefined {
    const actor = this.#actors.get(keyOf(entity));
    return actor && this.#living.get(actor.id);
  }

  /** The worst zone that an attacker has this one in. */
  dangerTo({ id }: Actor): Zone | undefined {
    return worstOf(Array.from(this.#living.values(), ({ zones }) => zones.get(id)));
  }

  /** Milliseconds spent in the engine's calls since this was last asked. */
  takeEngineTime(): number {
    const spent = this.#engineMs;
    this.#engineMs = 0;
    return spent;
  }

  advance(seconds: number): void {
    const before = this.units;
    const frame = this.#timed(() => this.#world.advance(seconds, this.#frames[0]));
    this.#frames = [this.#frames[1], frame];
    this.units = frame.units;
    this.shots.age(seconds);
    this.#react(frame.events, before);
    if (frame.ticks > 0) {
      const arrivals = this.#timed(() => [...this.#camps.values()].flatMap((camp) => camp.arrivals()));
      for (const id of arrivals) this.#remove(id);
      this.#release(frame.ticks / this.#world.tickRate);
    }
    this.#readActors();
  }

  step(): void {
    this.advance(1 / this.#world.tickRate);
    // The readout is of frames at play.
    this.#engineMs = 0;
  }

  sendHero(to: Point): void {
    const hero = this.#hero;
    if (hero) this.#world.moveTo(hero.id, to);
  }

  /** Carries an edit of the level into the world. */
  follow(level: Level, area: Area | undefined): void {
    updateGrid(this.#grid, this.#level, level, area);
    this.#level = level;
    const present = new Map(entitiesOn(level).map((entity) => [keyOf(entity), entity]));
    for (const [key, { id }] of this.#actors) {
      if (present.has(key)) continue;
      this.#actors.delete(key);
      this.#remove(id);
    }
    for (const [key, { members }] of this.#camps) {
      if (present.has(key)) continue;
      this.#camps.delete(key);
      for (const id of members) this.#remove(id);
    }
    for (const [key, entity] of present) {
      const kind = kindOf(entity);
      if (kind === 'spawn') {
        if (!this.#camps.has(key)) this.#camps.set(key, new Camp(this.#world, entity));
        this.#camps.get(key)!.follow(entity, level);
      } else if (kind !== 'goal' && kind !== 'other' && this.#actors.get(key)?.entity !== entity)
        this.#enlist(entity);
    }
    this.#release(0);
    this.units = this.#world.units();
    this.#readActors();
  }

  dispose(): void {
    this.#world?.dispose();
    this.#grid.dispose();
  }

  get #hero(): Actor | undefined {
    for (const actor of this.#living.values()) if (kindOf(actor.entity) === 'hero') return actor;
    return undefined;
  }

  #timed<T>(call: () => T): T {
    const started = performance.now();
    const result = call();
    this.#engineMs += performance.now() - started;
    return result;
  }

  /** Puts an entity into the world as the level has it. */
  #enlist(entity: Entity): void {
    const world = this.#world;
    const unit = unitFor(entity);
    let actor = this.actorOf(entity);
    if (actor) world.set(actor.id, { health: Infinity, flying: false, ...unit, weapon: unit.weapon ?? null });
    else {
      const { x, y, forward } = unit;
      actor = { id: world.add(unit), entity, x, y, forward, state: 'idle', zones: new Map() };
      this.#actors.set(keyOf(entity), actor);
      this.#living.set(actor.id, actor);
    }
    actor.entity = entity;
    if (kindOf(entity) === 'unit' && entity.properties.goal)
      send(world, [actor.id], entity, goalFor(world, entity, this.#level));
  }

  #remove(id: number): void {
    this.#timed(() => this.#world.remove(id));
    this.#living.delete(id);
    this.#campOf.get(id)?.members.delete(id);
    this.#campOf.delete(id);
  }

  #release(seconds: number): void {
    for (const camp of this.#camps.values()) {
      for (const id of this.#timed(() => camp.release(seconds))) this.#campOf.set(id, camp);
    }
  }

  #react(events: EventArrays, before: UnitArrays): void {
    for (let at = 0; at < events.count; at++) {
      const type = EVENT_TYPES[events.type[at]];
      const unit = events.unit[at];
      const target = events.target[at];
      const actor = this.#living.get(unit);
      if (type === 'enter' || type === 'warn') actor?.zones.set(target, type === 'warn' ? 'warn' : 'attack');
      else if (type === 'exit') actor?.zones.delete(target);
      // An electric wall's shock has no beam.
      else if (type === 'attack' && !(actor && kindOf(actor.entity) === 'wall'))
        this.shots.add(unit, target, this.units, before);
      else if (type === 'death' || (type === 'arrive' && !actor)) {
        this.#remove(unit);
        if (actor && kindOf(actor.entity) === 'hero') this.#enlist(actor.entity);
      }
    }
  }

  #readActors(): void {
    const { xy, forward } = this.units;
    for (const actor of this.#living.values()) {
      const at = 2 * indexOfUnit(this.units, actor.id);
      if (at >= 0)
        Object.assign(actor, { x: xy[at], y: xy[at + 1], forward: { x: forward[at], y: forward[at + 1] } });
      actor.state = worstOf(actor.zones.values()) ?? 'idle';
    }
    const hero = this.#hero;
    this.heroRoute = hero ? [{ x: hero.x, y: hero.y }, ...this.#timed(() => this.#world.route(hero.id))] : [];
  }
}
