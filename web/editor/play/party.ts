import type { Point, World } from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { contains } from '../document/cells.js';
import { fingerprintOf } from '../document/check.js';
import { kindOf } from '../document/entities.js';
import { Body } from '../rules/body.js';
import { goalsOf, numberOf, SPAWN_DEFAULTS, unitFor, type Unit } from '../rules/units.js';
import type { Compass } from './compass.js';

export type Zone = 'warn' | 'attack';

/** What the parties of a battle share. */
export interface Field {
  readonly world: World;
  readonly compass: Compass;
  /** By unit. */
  readonly parties: Map<number, Party>;
}

/** Whatever a level asks for, the page stays usable. */
const MAX_UNITS = 100_000;
const PLACING_TRIES = 8;

/** The units that one entity has in the world. Any but a spawn has one, until it falls. */
export class Party {
  readonly members = new Set<number>();
  /** The zone that each of its targets is in, from the world's events. */
  readonly zones? = new Map<number, Zone>();
  protected unit: Unit;
  #goals: Point[] = [];

  constructor(
    protected readonly field: Field,
    public entity: Entity,
    level: Level,
  ) {
    this.unit = unitFor(entity, level);
    this.#aim(level);
  }

  start(): void {
    this.enlist([this.entity]);
  }

  /** Changes what was edited and nothing else, so a unit stays where it has got to, and a fallen one stays so. */
  follow(entity: Entity, level: Level): void {
    const [before, goals] = [this.unit, this.#goals];
    // Its mover is the level's to define.
    if (entity !== this.entity || entity.properties.mover) this.unit = unitFor(entity, level);
    this.entity = entity;
    this.#aim(level);
    const changed = Object.entries(this.unit === before ? {} : this.unit).filter(
      ([name, value]) => fingerprintOf({ value }) !== fingerprintOf({ value: before[name as keyof Unit] }),
    );
    if (changed.length > 0) this.change(Object.fromEntries(changed));
    if (goals.length > 0 && this.#goals.length === 0) this.field.world.stop([...this.members]);
    if (changed.length > 0 || JSON.stringify(goals) !== JSON.stringify(this.#goals))
      this.#send([...this.members]);
  }

  /** After the ground has changed, another goal may be nearest. */
  reconsider(): void {
    if (this.#goals.length > 1) this.#send([...this.members]);
  }

  dismiss(id: number): void {
    this.field.world.remove(id);
    this.field.parties.delete(id);
    this.members.delete(id);
  }

  /** How near to its goal a unit has arrived. */
  protected get within(): number {
    return 0;
  }

  protected change(changes: Partial<Unit>): void {
    const { x, y, health } = this.unit;
    const whole = {
      ...changes,
      ...(('x' in changes || 'y' in changes) && { x, y }),
      ...('health' in changes && { maxHealth: health }),
    };
    for (const id of this.members) this.field.world.set(id, whole);
  }

  protected enlist(places: Point[]): void {
    const { world, parties } = this.field;
    const ids = places.map(({ x, y }) => world.add({ ...this.unit, x, y }));
    for (const id of ids) {
      this.members.add(id);
      parties.set(id, this);
    }
    this.#send(ids);
  }

  #aim(level: Level): void {
    this.#goals = goalsOf(this.entity, level).map(({ x, y }) => ({ x, y }));
  }

  #send(ids: number[]): void {
    const { world, compass } = this.field;
    const goals = this.#goals;
    const order = (some: number | number[], goal: Point) =>
      world[this.unit.weapon ? 'attackMove' : 'moveTo'](some, goal, { within: this.within });
    if (goals.length === 1) order(ids, goals[0]);
    if (goals.length <= 1) return;
    const nearest = compass.toward(goals, this.unit);
    for (const id of ids) order(id, nearest(world.get(id)!));
  }
}

/** A spawn in play. It keeps `count` minions in the field, and replaces those that arrive or fall. */
export class Camp extends Party {
  override readonly zones = undefined;
  #sinceLast = Infinity;
  #placed = 0;

  override start(): void {
    this.release(0);
  }

  override follow(entity: Entity, level: Level): void {
    super.follow(entity, level);
    for (const id of [...this.members].slice(this.#setting('count'))) this.dismiss(id);
    this.release(0);
  }

  /** Adds the minions that are due after this much time. */
  release(seconds: number): void {
    const { world } = this.field;
    const interval = this.#setting('interval');
    this.#sinceLast = Math.min(this.#sinceLast, interval) + seconds;
    const room = Math.min(Math.floor(this.#setting('count')) - this.members.size, MAX_UNITS - world.count);
    const due = Math.min(room, interval > 0 ? Math.floor(this.#sinceLast / interval) : room);
    if (due <= 0) return;
    this.#sinceLast -= due * interval;
    this.enlist(this.#places(due));
  }

  /** Or a crowd would queue for one point. It is too short to reach across a thin wall. */
  protected override get within(): number {
    return 0.45 + Math.min(this.unit.radius, 0.5);
  }

  /** Minions stay where they are when their spawn moves, but those with no route come out again from there. */
  protected override change({ x, y, ...changes }: Partial<Unit>): void {
    delete changes.forward;
    super.change(changes);
    for (const id of x === undefined && y === undefined ? [] : this.members)
      if (this.field.world.get(id)!.activity === 'blocked') this.dismiss(id);
  }

  #setting(name: keyof typeof SPAWN_DEFAULTS): number {
    return Math.max(0, numberOf(this.entity, name, SPAWN_DEFAULTS[name]));
  }

  /** Points within `spread`, on this side of any wall. There are none if a minion has no room at the spawn. */
  #places(count: number): Point[] {
    const { grid } = this.field.world;
    const { entity, unit } = this;
    const body = new Body(grid, unit);
    const exit = body.exitOf(entity);
    if (!exit && !unit.flying) return [];
    const home = unit.flying ? entity : body.centreAt(exit!);
    const inset = (body.moves.size - 1) / 2;
    const suits = ({ x, y }: Point) => {
      const place = unit.flying ? { x, y } : { x: x - inset, y: y - inset };
      return contains(grid, place) && (unit.flying || grid.isConnected(exit!, place, body.moves));
    };
    const spread = this.#setting('spread');
    return Array.from({ length: count }, () => {
      for (let tries = 0; tries < PLACING_TRIES; tries++) {
        // The R2 sequence scatters evenly, the same way each time.
        const angle = 2 * Math.PI * ++this.#placed * 0.7548776662;
        const distance = spread * Math.sqrt((this.#placed * 0.569840291) % 1);
        const point = { x: entity.x + distance * Math.cos(angle), y: entity.y + distance * Math.sin(angle) };
        if (suits(point)) return point;
      }
      return home;
    });
  }
}

export const partyFor = (field: Field, entity: Entity, level: Level): Party =>
  new (kindOf(entity) === 'spawn' ? Camp : Party)(field, entity, level);
