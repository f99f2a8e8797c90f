import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkChoice,
  checkCoordinate,
  checkList,
  checkOptions,
  isList,
  reject,
} from '../../common/check.js';
import { MAX_HITS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import { settled } from '../../common/lists.js';
import type { Point } from '../../common/types.js';
import { writePoint } from '../combat/vectors.js';
import { heap } from '../engine/module.js';
import type { Handle } from '../engine/resource.js';
import { stage } from '../engine/staging.js';
import { checkAllocated, LIMIT } from '../engine/status.js';
import { checkPosition } from '../grid/cells.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { checkCount, placeOf } from './ids.js';

/** One unit's id, or several. Those that are gone are skipped. */
export type UnitIds = number | ArrayLike<number>;

/** What every order but `stop` takes. */
export interface OrderOptions {
  /** Whether to carry it out after the orders that a unit has, and not in their place. */
  queue?: boolean;
}

/** How units go to a point. */
export interface MoveOptions extends OrderOptions {
  /**
   * With `'crowd'`, the default, they gather around it. With `'keep'` each goes to the point plus its offset from the
   * group's centre, at the pace of the slowest.
   */
  formation?: 'crowd' | 'keep';
  /** A unit arrives on coming this near. */
  within?: number;
  /** Whether a unit with no route goes as near as it can, and arrives there. */
  partial?: boolean;
}

/** How far units go after a foe. */
export interface GuardOptions extends OrderOptions {
  /** The farthest from their post, or from where they left their way. Defaults to `Infinity`. */
  leash?: number;
}

/** How units fight their way to a point. */
export interface AttackMoveOptions extends MoveOptions, GuardOptions {}

/** How a list of waypoints is followed. `leash` goes with `attack`. */
export interface FollowOptions extends GuardOptions {
  /** Whether to go from the last back to the first, until another order is given or queued. */
  loop?: boolean;
  /** Whether to stop and fight on the way, as `attackMove` does. */
  attack?: boolean;
}

/** A checked order, with no getter left. */
export interface Order {
  kind: number;
  stops?: Point[];
  formation?: number;
  loops?: boolean;
  partial?: boolean;
  queues?: boolean;
  within?: number;
  leash?: number;
  /** The id of the unit to chase or to prefer. */
  target?: number;
}

const MOVE_OPTIONS = ['formation', 'within', 'partial', 'queue'];
const ATTACK_MOVE_OPTIONS = [...MOVE_OPTIONS, 'leash'];
const NO_STOPS: Point[] = [];

const checkLeash = (leash: number = Infinity): number =>
  leash === Infinity ? leash : checkCoordinate('leash', leash, 0);

export function checkGuard(options: GuardOptions = {}): Order {
  const { leash, queue = false } = checkOptions('options', options, ['leash', 'queue']);
  return { kind: L.OrderKind_Guard, leash: checkLeash(leash), queues: checkBoolean('queue', queue) };
}

export function checkQueue(options: OrderOptions | undefined): boolean {
  if (options === undefined) return false;
  const { queue = false } = checkOptions('options', options, ['queue']);
  return checkBoolean('queue', queue);
}

export function checkMove(
  kind: number,
  goal: Point,
  options: AttackMoveOptions | undefined,
  grid: SharedGrid,
): Order {
  const stops = [checkPosition('goal', goal, grid)];
  if (options === undefined) return { kind, stops };
  const {
    formation = 'crowd',
    within = 0,
    partial = false,
    queue = false,
    leash,
  } = checkOptions('options', options, kind === L.OrderKind_Move ? MOVE_OPTIONS : ATTACK_MOVE_OPTIONS);
  return {
    kind,
    stops,
    formation: checkChoice('formation', formation, L.Formation_NAMES),
    partial: checkBoolean('partial', partial),
    queues: checkBoolean('queue', queue),
    within: checkCoordinate('within', within, 0),
    leash: checkLeash(leash),
  };
}

export function checkFollow(waypoints: ArrayLike<Point>, options: FollowOptions, grid: SharedGrid): Order {
  const {
    loop = false,
    attack = false,
    queue = false,
    leash,
  } = checkOptions('options', options, ['loop', 'attack', 'queue', 'leash']);
  if (leash !== undefined && attack === false) reject('leash', leash, 'left out unless attack is true');
  const length = checkCount('waypoints', checkList('waypoints', waypoints).length);
  if (length === 0) reject('waypoints', waypoints, 'at least one point');
  return {
    kind: checkBoolean('attack', attack) ? L.OrderKind_AttackMove : L.OrderKind_Move,
    stops: Array.from({ length }, (_, i) => checkPosition(`waypoints[${i}]`, waypoints[i], grid)),
    loops: checkBoolean('loop', loop),
    leash: checkLeash(leash),
    queues: checkBoolean('queue', queue),
  };
}

/** Returns the address of a StagedOrder. */
function stageOrder(world: Handle<NativeWorld>, units: UnitIds, order: Order): number {
  if (typeof units !== 'number' && !isList(units)) reject('ids', units, 'an id or an array of ids');
  const count = typeof units === 'number' ? 1 : checkCount('ids', units.length);
  const ids = typeof units === 'number' ? units : settled(units, count);

  const { native } = world;
  const { kind, stops = NO_STOPS, target } = order;
  const quarry = 'target' in order ? placeOf(native, 'target', target!) : -1;
  const at = stage((L.StagedOrder_WORDS + count + 2 * stops.length) * 4) >> 2;
  const { u8, u32, f32 } = heap();
  const spec = at + L.StagedOrder_spec;
  u8[spec * 4 + L.OrderSpec_kind_u8] = kind;
  u8[spec * 4 + L.OrderSpec_formation_u8] = order.formation ?? L.Formation_Crowd;
  u8[spec * 4 + L.OrderSpec_loops_u8] = order.loops ? 1 : 0;
  u8[spec * 4 + L.OrderSpec_partial_u8] = order.partial ? 1 : 0;
  u8[spec * 4 + L.OrderSpec_queues_u8] = order.queues ? 1 : 0;
  f32[spec + L.OrderSpec_within] = order.within ?? 0;
  f32[spec + L.OrderSpec_leash] = order.leash ?? Infinity;
  u32[spec + L.OrderSpec_quarryId] = target ?? 0;
  u32[at + L.StagedOrder_idCount] = count;
  u32[at + L.StagedOrder_stopCount] = stops.length;
  const idsAt = at + L.StagedOrder_WORDS;
  for (let i = 0; i < count; i++) {
    const id = typeof ids === 'number' ? ids : ids[i];
    const place = placeOf(native, typeof ids === 'number' ? 'id' : 'One of ids', id);
    if (place === quarry && quarry >= 0 && count === 1)
      reject('target', id, `another unit than the ${kind === L.OrderKind_Chase ? 'chaser' : 'shooter'}`);
    u32[idsAt + i] = id;
  }
  for (let i = 0; i < stops.length; i++) writePoint(f32, idsAt + count + 2 * i, stops[i]);
  return at << 2;
}

export function setTarget(world: Handle<NativeWorld>, units: UnitIds, target: number | null): void {
  const address = stageOrder(world, units, { kind: L.OrderKind_None, ...(target !== null && { target }) });
  checkAllocated(world.native.setTarget(address), 'the target');
}

export function giveOrder(world: Handle<NativeWorld>, units: UnitIds, order: Order): void {
  const address = stageOrder(world, units, order);
  const status = world.native.command(address);
  if (status === LIMIT) {
    const message =
      heap().u32[(address >> 2) + L.StagedOrder_idCount] * (order.stops?.length ?? 0) > MAX_HITS
        ? `Units × waypoints is above ${MAX_HITS}. Give the order to fewer units.`
        : `One of ids has ${L.MOST_QUEUED} orders in its queue, which is the most. Wait until it has done some.`;
    throw new GridstrikeError('limit', message);
  }
  checkAllocated(status, 'the order');
}
