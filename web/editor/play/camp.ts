import { circle, type Hits, type Point, type World } from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { contains } from '../document/cells.js';
import { goalsOf, MOVES, numberOf, SPAWN_DEFAULTS, unitFor } from '../document/rules.js';

/** Whatever a level asks for, the page stays usable. */
const MAX_UNITS = 100_000;
const PLACING_TRIES = 8;
/** A goal takes in whoever comes this near, or a crowd would queue for its one point. It reaches through no wall. */
const GOAL_AREA = circle({ radius: 1.25 });

/** Gives an entity's units their order, towards the goal that is cheapest to reach. */
export function send(world: World, ids: number[], entity: Entity, goal: Point | undefined): void {
  if (!goal) world.stop(ids);
  else if (entity.shape) world.attackMove(ids, goal);
  else world.moveTo(ids, goal);
}

export function goalFor(world: World, entity: Entity, level: Level): Point | undefined {
  const goals = goalsOf(entity, level).map(({ x, y }) => ({ x, y }));
  return goals[goals.length > 1 ? Math.max(0, world.grid.findPath(entity, goals, MOVES).goalIndex) : 0];
}

/** A spawn in play. It keeps `count` minions in the field, and replaces those that arrive or fall. */
export class Camp {
  readonly members = new Set<number>();
  #goal?: Point;
  #sinceLast = Infinity;
  #placed = 0;
  #hits?: Hits;

  constructor(
    readonly world: World,
    public entity: Entity,
  ) {}

  /** Takes on an edit of the spawn, of the goals, or of the way to them. */
  follow(entity: Entity, level: Level): void {
    this.entity = entity;
    const goal = goalFor(this.world, entity, level);
    if (goal?.x !== this.#goal?.x || goal?.y !== this.#goal?.y)
      send(this.world, [...this.members], entity, goal);
    this.#goal = goal;
  }

  /** Its minions that are at their goal. */
  arrivals(): number[] {
    if (!this.#goal) return [];
    this.#hits = this.world.query(GOAL_AREA, this.#goal, this.#hits);
    return Array.from(this.#hits.attack).filter((id) => this.members.has(id));
  }

  /** Adds the minions that are due after this much time, and returns them. */
  release(seconds: number): number[] {
    const { world, entity } = this;
    const setting = (name: keyof typeof SPAWN_DEFAULTS) =>
      Math.max(0, numberOf(entity, name, SPAWN_DEFAULTS[name]));
    const interval = setting('interval');
    this.#sinceLast = Math.min(this.#sinceLast, interval) + seconds;
    const room = Math.min(Math.floor(setting('count')) - this.members.size, MAX_UNITS - world.count);
    const due = Math.min(room, interval > 0 ? Math.floor(this.#sinceLast / interval) : room);
    if (due <= 0) return [];
    this.#sinceLast -= due * interval;
    const unit = unitFor(entity);
    const ids = Array.from({ length: due }, () =>
      world.add({ ...unit, ...this.#nextPlace(setting('spread')) }),
    );
    for (const id of ids) this.members.add(id);
    send(world, ids, entity, this.#goal);
    return ids;
  }

  /** A point within `spread`, on this side of any wall. The R2 sequence scatters evenly, the same way each time. */
  #nextPlace(spread: number): Point {
    const { x, y } = this.entity;
    const { grid } = this.world;
    for (let tries = 0; spread > 0 && tries < PLACING_TRIES; tries++) {
      const angle = 2 * Math.PI * ++this.#placed * 0.7548776662;
      const distance = spread * Math.sqrt((this.#placed * 0.569840291) % 1);
      const place = { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
      if (contains(grid, place) && grid.isConnected({ x, y }, place, MOVES)) return place;
    }
    return { x, y };
  }
}
