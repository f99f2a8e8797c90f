import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkNumber, checkOptions, reject } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point, Shape } from '../../common/types.js';
import { stageAttacker, type Attacker } from '../combat/attackers.js';
import { arraysOfHits, readIdHits, type Hits } from '../combat/hits.js';
import { engine, heap } from '../engine/module.js';
import { Handle, Shared } from '../engine/resource.js';
import { checkAllocated, LIMIT, outOfMemory } from '../engine/status.js';
import { sharedGridOf, wrapGrid, type Grid } from '../grid/grid.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { refuseOnHexes } from '../grid/steps.js';
import { EventColumns, refillEvents, type EventArrays, type WorldEvent } from './events.js';
import { checkTeam, readFog } from './fog.js';
import { Clock, runTick, type Frame } from './frame.js';
import { placeOf, summaryOf } from './ids.js';
import {
  checkFollow,
  checkGuard,
  checkMove,
  checkQueue,
  giveOrder,
  setTarget,
  type AttackMoveOptions,
  type GuardOptions,
  type FollowOptions,
  type MoveOptions,
  type OrderOptions,
  type UnitIds,
} from './orders.js';
import { setPoses, type Poses } from './poses.js';
import { checkRefillable } from './refill.js';
import { select, type SelectOptions } from './select.js';
import {
  hashOf,
  loadSnapshot,
  readSnapshot,
  setUserData,
  takeAnswer,
  takeSnapshot,
  userDataOf,
} from './snapshot.js';
import { Columns, PROJECTILES, UNITS, type ProjectileArrays, type UnitArrays } from './state.js';
import {
  checkUnit,
  readUnit,
  stageDefaultUnit,
  stageUnit,
  writeUnit,
  type Unit,
  type UnitSettings,
} from './unit.js';

/** How a world runs. A step of a search settles one cell. */
export interface WorldOptions {
  /** Ticks a second, from 1 to 1,000. Defaults to 30. */
  tickRate?: number;
  /** Search steps a tick for the first route of an order. Defaults to 65,536. */
  routeBudget?: number;
  /** Search steps a tick for renewing routes, as after an edit or in a jam. Defaults to 2,048, and 2 for each unit. */
  rerouteBudget?: number;
  /** The most memory for the flow fields that groups share. Defaults to 64 MB. */
  flowFieldBytes?: number;
  /** The most ticks that one `advance` runs. Defaults to a quarter of a second's. */
  maxTicksPerAdvance?: number;
}

const OPTIONS = ['tickRate', 'routeBudget', 'rerouteBudget', 'flowFieldBytes', 'maxTicksPerAdvance'];
const LARGEST_SETTING = 2 ** 31 - 1;

// Hands a restored world to the constructor, whose public form takes only a grid.
let restored: [NativeWorld, SharedGrid] | undefined;

function createNative(grid: Grid, options: WorldOptions): [NativeWorld, SharedGrid] {
  const module = engine();
  const {
    tickRate = 30,
    routeBudget = L.DEFAULT_ROUTE_BUDGET,
    rerouteBudget,
    flowFieldBytes = L.DEFAULT_FIELD_BYTES,
  } = options;
  const shared = sharedGridOf('grid', grid);
  refuseOnHexes(shared, 'A World');
  const native = module.createWorld(
    shared.native,
    checkNumber('tickRate', tickRate, L.SLOWEST_TICK_RATE, L.FASTEST_TICK_RATE),
    checkInteger('routeBudget', routeBudget, 1, LARGEST_SETTING),
    rerouteBudget === undefined ? 0 : checkInteger('rerouteBudget', rerouteBudget, 1, LARGEST_SETTING),
    checkInteger('flowFieldBytes', flowFieldBytes, 0, LARGEST_SETTING),
  );
  return [native ?? outOfMemory('a World'), shared];
}

function isUsable(grid: Grid | undefined): grid is Grid {
  try {
    return Boolean(grid && sharedGridOf('grid', grid));
  } catch {
    return false;
  }
}

/** Units on a grid that move, pick targets and attack, a fixed tick at a time. */
export class World {
  readonly #handle: Handle<NativeWorld>;
  readonly #map: SharedGrid;
  readonly #clock: Clock;
  readonly #givenGrid: Grid | undefined;
  #ownGrid: Grid | undefined;

  /** The world follows later edits of the grid, and keeps its data alive. */
  constructor(grid: Grid, options: WorldOptions = {}) {
    const adopted = restored;
    restored = undefined;
    const { maxTicksPerAdvance: most } = checkOptions('options', options, OPTIONS);
    if (most !== undefined) checkInteger('maxTicksPerAdvance', most, 1, LARGEST_SETTING);
    const [native, map] = adopted ?? createNative(grid, options);
    this.#handle = new Handle('World', new Shared(native, map));
    this.#map = map;
    this.#givenGrid = grid;
    this.#clock = new Clock(most ?? Math.ceil(this.tickRate / 4));
  }

  /** A new world, with a grid of its own, that goes on exactly as the one that made the snapshot. */
  static restore(
    snapshot: Uint8Array | ArrayBuffer,
    options: Pick<WorldOptions, 'maxTicksPerAdvance'> = {},
  ): World {
    const { maxTicksPerAdvance: most } = checkOptions('options', options, ['maxTicksPerAdvance']);
    if (most !== undefined) checkInteger('maxTicksPerAdvance', most, 1, LARGEST_SETTING);
    restored = readSnapshot(snapshot);
    return new World(undefined as never, { maxTicksPerAdvance: most });
  }

  get #native(): NativeWorld {
    return this.#handle.native;
  }

  /** The grid that it was given. If that is disposed of, or the world restored, one that goes with the world. */
  get grid(): Grid {
    this.#handle.checkAlive();
    if (isUsable(this.#givenGrid)) return this.#givenGrid;
    return isUsable(this.#ownGrid) ? this.#ownGrid : (this.#ownGrid = wrapGrid(this.#map));
  }

  get tickRate(): number {
    return summaryOf(this.#native, L.WorldSummary_tickRate_f64);
  }

  /** How many ticks have run. */
  get tick(): number {
    return summaryOf(this.#native, L.WorldSummary_tick_f64);
  }

  /** How many units there are. */
  get count(): number {
    return summaryOf(this.#native, L.WorldSummary_count_f64);
  }

  /** Returns the new unit's id. Ids count up from 1 and are never used twice. */
  add(unit: UnitSettings): number {
    this.#handle.checkAlive();
    const checked = checkUnit('unit', unit, this.#map, true);
    const native = this.#native;
    const record = stageDefaultUnit();
    writeUnit(record, checked);
    const status = native.add(record);
    if (status === LIMIT) {
      const message = `A world holds at most ${MAX_UNITS} units. Remove some, and step() to free their places.`;
      throw new GridstrikeError('limit', message);
    }
    checkAllocated(status, 'another unit');
    this.#map.noteEdit();
    return summaryOf(native, L.WorldSummary_lastId_f64);
  }

  /** A copy of a unit's state, or `undefined` once it is gone. */
  get(id: number): Unit | undefined {
    const native = this.#native;
    if (!Number.isInteger(id)) reject('id', id, "an id that this world's add() returned");
    const place = id === id >>> 0 ? native.find(id) : -1;
    if (place < 0) return undefined;
    const record = stageUnit();
    native.get(place, record);
    return readUnit(record, id, this.#map);
  }

  /** Changes what is given. A weapon is replaced whole, and `null` clears a setting. False if the unit is gone. */
  set(id: number, changes: Partial<UnitSettings>): boolean {
    this.#handle.checkAlive();
    const checked = checkUnit('changes', changes, this.#map, false);
    const native = this.#native;
    const place = placeOf(native, 'id', id);
    if (place < 0) return false;
    const record = stageUnit();
    native.get(place, record);
    writeUnit(record, checked);
    checkAllocated(native.set(place, record), "the unit's new settings");
    this.#map.noteEdit();
    return true;
  }

  /** Takes health at once. A unit left with none dies in the next tick. False if it is gone. */
  damage(id: number, amount: number): boolean {
    const place = placeOf(this.#native, 'id', id);
    checkNumber('amount', amount, 0, Infinity);
    if (place >= 0) this.#native.damage(place, amount);
    return place >= 0;
  }

  /** Gives health at once, up to the unit's `maxHealth`, unless it has none left. False if it is gone. */
  heal(id: number, amount: number): boolean {
    const place = placeOf(this.#native, 'id', id);
    checkNumber('amount', amount, 0, Infinity);
    if (place >= 0) this.#native.heal(place, amount);
    return place >= 0;
  }

  /** Removes a unit, with no `death`. Its exits come in the next tick. False if it was gone already. */
  remove(id: number): boolean {
    const place = placeOf(this.#native, 'id', id);
    if (place >= 0) this.#native.remove(place);
    this.#map.noteEdit();
    return place >= 0;
  }

  /** Writes positions, facings or both, for units that the game moves itself. */
  setPoses(poses: Poses): void {
    setPoses(this.#handle, this.#map, poses);
  }

  /** Sends units to a point. They attack what they pass, but do not stop for it. */
  moveTo(ids: UnitIds, goal: Point, options?: MoveOptions): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, checkMove(L.OrderKind_Move, goal, options, this.#map));
  }

  /** Sends units to a point. They stop for a target in range, and close in on one in their warning zone. */
  attackMove(ids: UnitIds, goal: Point, options?: AttackMoveOptions): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, checkMove(L.OrderKind_AttackMove, goal, options, this.#map));
  }

  /** Keeps units in range of another, which they prefer as a target, until it is gone. */
  chase(ids: UnitIds, target: number, options?: OrderOptions): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, { kind: L.OrderKind_Chase, target, queues: checkQueue(options) });
  }

  /** Sends units to each point in turn, finding a route for every leg. */
  follow(ids: UnitIds, waypoints: ArrayLike<Point>, options: FollowOptions = {}): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, checkFollow(waypoints, options, this.#map));
  }

  /** Has units stand and shoot what is in range. Nothing pushes them, and routes go around them. */
  holdPosition(ids: UnitIds, options?: OrderOptions): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, { kind: L.OrderKind_Hold, queues: checkQueue(options) });
  }

  /** Has units go for foes in their warning zones, and come back to where they stand. */
  guard(ids: UnitIds, options?: GuardOptions): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, checkGuard(options));
  }

  /** Has units prefer a target whenever it is in range, without moving for it. `null` ends that. */
  setTarget(ids: UnitIds, target: number | null): void {
    this.#handle.checkAlive();
    setTarget(this.#handle, ids, target);
  }

  /** Ends the units' orders, and those that are queued. */
  stop(ids: UnitIds): void {
    this.#handle.checkAlive();
    giveOrder(this.#handle, ids, { kind: L.OrderKind_None });
  }

  /** The corners that a unit has still to pass, its goal last. Empty with no order or no route yet. */
  route(id: number): Point[] {
    const place = placeOf(this.#native, 'id', id);
    if (place < 0) return [];
    return takeAnswer('the route', this.#native.route(place), (address, length) => {
      const xy = heap().f32.subarray(address >> 2);
      return Array.from({ length }, (_, i) => ({ x: xy[2 * i], y: xy[2 * i + 1] }));
    });
  }

  /** The ids of the units in a shape now, in no set order. `exclude` is an id. */
  query(shape: Shape, attacker: Attacker, out?: Hits): Hits {
    this.#handle.checkAlive();
    const previous = arraysOfHits(out);
    const batch = stageAttacker(shape, attacker);
    return readIdHits(this.#native.query(batch << 2) || outOfMemory('the hits'), previous, out);
  }

  /** As `query`, but filtered and sorted. */
  select(shape: Shape, attacker: Attacker, options: SelectOptions = {}, out?: Hits): Hits {
    return select(this.#handle, this.#map, shape, attacker, options, out);
  }

  /** Runs one tick and returns its events. Pass the previous result as `out` to refill it. */
  step(out: WorldEvent[] = []): WorldEvent[] {
    this.#handle.checkAlive();
    checkRefillable(out, Array.isArray(out) && holdsEvents(out));
    return refillEvents(runTick(this.#native, this.#map) || outOfMemory('a tick'), out);
  }

  /** Runs one tick and returns its events in typed arrays, which makes no garbage when given `out`. */
  stepBulk(out?: EventArrays): EventArrays {
    const native = this.#native;
    const events = EventColumns.reuse(out);
    const answer = runTick(native, this.#map) || outOfMemory('a tick');
    return events.clear().append(answer);
  }

  /**
   * Runs the ticks that fit in the time since the last frame, and returns what to draw. Put a game's own rules in
   * `onTick`, so that the outcome does not depend on the frame rate. It gets each tick's events, in arrays that the
   * next tick refills.
   */
  advance(seconds: number, out?: Frame, onTick?: (events: EventArrays) => void): Frame {
    return this.#clock.advance(this.#handle, this.#map, seconds, out, onTick);
  }

  /** Every unit as it is now, in typed arrays. Pass the previous result as `out` to refill it. */
  units(out?: UnitArrays): UnitArrays {
    const native = this.#native;
    return Columns.reuse(UNITS, out).fill(native, 1);
  }

  /** Every projectile in flight, in typed arrays. Pass the previous result as `out` to refill it. */
  projectiles(out?: ProjectileArrays): ProjectileArrays {
    const native = this.#native;
    return Columns.reuse(PROJECTILES, out).fill(native, 1);
  }

  /** A team's fog as of the last tick, in row order: 0 for never seen, 1 for seen before and 2 for in sight. */
  visibility(team: number, out?: Uint8Array): Uint8Array {
    return readFog(this.#native, this.#map, team, out);
  }

  /** Whether a unit is of this team, or stands where it sees. False if it is gone. */
  isVisible(id: number, team: number): boolean {
    const place = placeOf(this.#native, 'id', id);
    checkTeam(team);
    return place >= 0 && this.#native.isVisible(place, team) === 1;
  }

  /** Keeps a copy of the game's own state, of up to 64 MB, in snapshots and in the hash. `null` clears it. */
  setUserData(bytes: Uint8Array | ArrayBuffer | null): void {
    setUserData(this.#native, bytes);
  }

  /** A copy of what `setUserData` was given. It is empty if there is none. */
  getUserData(): Uint8Array<ArrayBuffer> {
    return userDataOf(this.#native);
  }

  /** 16 hexadecimal digits that sum up the whole state, for peers in lockstep to compare. */
  hash(): string {
    return hashOf(this.#native);
  }

  /** The whole state, grid included, as bytes that every later release can restore. Pass an earlier one as `out` to reuse its memory. */
  snapshot(out?: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
    return takeSnapshot(this.#handle, out);
  }

  /** Goes back to a snapshot in place, grid included. The snapshot's grid must be of this one's size. */
  load(snapshot: Uint8Array | ArrayBuffer): void {
    this.#handle.checkAlive();
    loadSnapshot(this.#handle, this.#map, snapshot);
  }

  /** @internal For benchmarks: runs a tick, and returns the milliseconds of each phase. */
  [Symbol.for('gridstrike.profile')](): Record<string, number> {
    return takeAnswer('a tick', this.#native.profile(), (address) =>
      Object.fromEntries(L.Phase_NAMES.map((name, phase) => [name, heap().f64[(address >> 3) + phase]])),
    );
  }

  /** Frees the world's memory, and takes its buildings off the grid. Calling it again does nothing. */
  dispose(): void {
    this.#ownGrid?.dispose();
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Whatever freezes events freezes them all, so the first speaks for the rest. */
function holdsEvents(list: unknown[]): boolean {
  return list.every((event) => typeof event === 'object') && !(list[0] && Object.isFrozen(list[0]));
}
