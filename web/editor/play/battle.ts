import {
  EVENT_TYPES,
  World,
  type EventArrays,
  type Frame,
  type Grid,
  type Point,
  type ProjectileArrays,
  type UnitArrays,
} from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { firstWhere } from '../../common/scan.js';
import type { Area } from '../document/cells.js';
import { keyOf, kindOf } from '../document/entities.js';
import { gridOf, updateGrid } from '../rules/ground.js';
import { entitiesOn } from '../rules/units.js';
import { Compass } from './compass.js';
import { Camp, partyFor, type Field, type Party, type Zone } from './party.js';

/** An entity that is one unit of the world, as it was in the last frame. */
export interface Actor extends Point {
  id: number;
  forward: Point;
  state: Zone | 'idle';
}

/** Nearest goals are found again at most once in this many ticks, since a stroke edits the ground in every frame. */
const RECONSIDERING_TICKS = 8;

function worstOf(zones: Iterable<Zone | undefined>): Zone | undefined {
  let worst: Zone | undefined;
  for (const zone of zones) if ((worst = zone ?? worst) === 'attack') break;
  return worst;
}

/** A level in play. The world moves, targets, shoots and builds; this only fills it and reads it. */
export class Battle {
  readonly grid: Grid;
  units!: UnitArrays;
  projectiles?: ProjectileArrays;
  readonly #field: Field;
  /** By entity key. */
  readonly #parties = new Map<object, Party>();
  readonly #tell: (text: string) => void;
  #camps: Camp[] = [];
  #hero?: Party;
  #level: Level;
  #frame?: Frame;

  constructor(level: Level, tell: (text: string) => void = () => {}) {
    this.#level = level;
    this.#tell = tell;
    this.grid = gridOf(level, []);
    try {
      this.#field = { world: new World(this.grid), compass: new Compass(this.grid), parties: new Map() };
      this.follow(level, undefined);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** From the hero to where it was sent. */
  get heroRoute(): Point[] {
    const hero = this.#hero && this.actorOf(this.#hero.entity);
    return hero ? [hero, ...this.#field.world.route(hero.id)] : [];
  }

  actorOf(entity: Entity): Actor | undefined {
    const party = this.#parties.get(keyOf(entity));
    if (!party?.zones) return undefined;
    const [id] = party.members;
    const { count, id: ids, xy, forward } = this.units;
    const at = firstWhere(count, (index) => ids[index] >= id);
    if (at === count || ids[at] !== id) return undefined;
    const pointIn = (pairs: Float32Array) => ({ x: pairs[2 * at], y: pairs[2 * at + 1] });
    return { id, ...pointIn(xy), forward: pointIn(forward), state: worstOf(party.zones.values()) ?? 'idle' };
  }

  /** The worst zone that an attacker has this one in. */
  dangerTo({ id }: Actor): Zone | undefined {
    return worstOf(Array.from(this.#parties.values(), ({ zones }) => zones?.get(id)));
  }

  advance(seconds: number): void {
    this.#frame = this.#field.world.advance(seconds, this.#frame, (events) => this.#afterTick(events));
    ({ units: this.units, projectiles: this.projectiles } = this.#frame);
  }

  step(): void {
    this.advance(1 / this.#field.world.tickRate);
  }

  sendHero(to: Point): void {
    if (this.#hero) this.#field.world.moveTo([...this.#hero.members], to);
  }

  /** Carries an edit of the level into the world. */
  follow(level: Level, area: Area | undefined): void {
    const before = this.#level;
    updateGrid(this.grid, before, level, area);
    this.#level = level;
    if (!this.units || level.entities !== before.entities || level.properties !== before.properties)
      this.#muster();
    this.units = this.#field.world.units();
  }

  dispose(): void {
    this.#field?.world.dispose();
    this.grid.dispose();
  }

  /** Gives each entity that takes part its party. */
  #muster(): void {
    const level = this.#level;
    this.#field.compass.forget();
    const taking = entitiesOn(level).filter((entity) => !['goal', 'other'].includes(kindOf(entity)));
    const kinds = new Map(taking.map((entity) => [keyOf(entity), kindOf(entity)]));
    for (const [key, party] of this.#parties) {
      if (kinds.get(key) === kindOf(party.entity)) continue;
      this.#parties.delete(key);
      for (const id of party.members) party.dismiss(id);
    }
    // Spawns come last, so that their minions find the buildings standing.
    for (const entity of taking.sort((a, b) => +(kindOf(a) === 'spawn') - +(kindOf(b) === 'spawn'))) {
      const known = this.#parties.get(keyOf(entity));
      if (known) {
        known.follow(entity, level);
        continue;
      }
      const party = partyFor(this.#field, entity, level);
      this.#parties.set(keyOf(entity), party);
      party.start();
    }
    const parties = [...this.#parties.values()];
    this.#camps = parties.filter((party) => party instanceof Camp);
    this.#hero = parties.find(({ entity }) => kindOf(entity) === 'hero');
  }

  #afterTick(events: EventArrays): void {
    const { world, compass, parties } = this.#field;
    for (let at = 0; at < events.count; at++) {
      const type = EVENT_TYPES[events.type[at]];
      const party = parties.get(events.unit[at]);
      if (!party) continue;
      if (type === 'enter') party.zones?.set(events.target[at], 'attack');
      else if (type === 'warn') party.zones?.set(events.target[at], 'warn');
      else if (type === 'exit') party.zones?.delete(events.target[at]);
      else if (type === 'blocked' && party === this.#hero) this.#tell('The hero has no route to that place.');
      else if (type === 'death' || (type === 'arrive' && party instanceof Camp)) {
        party.dismiss(events.unit[at]);
        party.zones?.clear();
        if (kindOf(party.entity) === 'hero') party.start();
      }
    }
    if (world.tick % RECONSIDERING_TICKS === 0 && compass.stale) {
      compass.reset();
      for (const party of this.#parties.values()) party.reconsider();
    }
    for (const camp of this.#camps) camp.release(1 / world.tickRate);
  }
}
