import * as L from '../../../build/wasm/layout.js';
import { checkBoolean, checkNumber, checkOptions, reject } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { resized } from '../engine/results.js';
import { stage } from '../engine/staging.js';
import { outOfMemory } from '../engine/status.js';
import { copyFromHeap } from './bulk.js';
import { checkPosition } from './cells.js';
import { NO_LINKS, pointsOf, readOutcome, type Path } from './path.js';
import type { Board } from './shared-grid.js';
import { refuseOnHexes } from './steps.js';

export interface RouteOptions {
  /** Of the disc, from 0 to 32. Defaults to 0. */
  radius?: number;
  /** A name given to `defineMover`. */
  mover?: string | null;
  /** With no route, go to the reachable cell nearest the goal in a straight line. */
  partial?: boolean;
}

/** The answer to `findRoute`: straight lines between exact positions. */
export interface Route extends Pick<Path, 'status' | 'reason' | 'cost' | 'links'> {
  /** x0, y0, x1, y1, …: the start, the corners and the end. Empty when unreachable. */
  readonly xy: Float64Array;
  /** The same positions as objects, built on first use. */
  readonly points: Point[];
}

type RouteArguments = [from: Point, to: Point, options: RouteOptions];

/** Plain copies. */
export function checkRoute(board: Board, from: Point, to: Point, options: RouteOptions): RouteArguments {
  refuseOnHexes(board, 'findRoute');
  const {
    radius = 0,
    mover,
    partial = false,
  } = checkOptions('options', options, ['radius', 'mover', 'partial']);
  checkNumber('radius', radius, 0, L.LARGEST_ROUTE_RADIUS);
  checkBoolean('partial', partial);
  board.legend.checkMover('mover', mover);
  return [checkPosition('from', from, board), checkPosition('to', to, board), { radius, mover, partial }];
}

export function stageRoute(board: Board, [from, to, { radius, mover, partial }]: RouteArguments): number {
  const address = stage(4 * L.RouteRequest_WORDS);
  const { u8, u32, f64 } = heap();
  f64.set([from.x, from.y], ((address >> 2) + L.RouteRequest_from) / 2);
  f64.set([to.x, to.y], ((address >> 2) + L.RouteRequest_to) / 2);
  f64[(address >> 3) + L.RouteRequest_radius_f64] = radius!;
  u32[(address >> 2) + L.RouteRequest_mover] = board.legend.checkMover('mover', mover);
  u8[address + L.RouteRequest_partial_u8] = +partial!;
  return address;
}

/** As with a path, its public fields survive `structuredClone`. */
export class RouteResult implements Route {
  status: Path['status'] = 'unreachable';
  reason: Path['reason'] = undefined;
  cost = Infinity;
  xy: Float64Array;
  links = NO_LINKS;
  #points: Point[] | undefined = undefined;

  constructor(xy: Float64Array) {
    this.xy = xy;
  }

  get points(): Point[] {
    return (this.#points ??= pointsOf(this.xy));
  }

  static read(address: number, out?: Route): Route {
    if (address === 0) outOfMemory('the route');
    if (out !== undefined && !(out instanceof RouteResult))
      reject('out', out, 'an earlier result of findRoute');
    const { i32, f64 } = heap();
    const xy = resized<Float64Array>(Float64Array, out?.xy, i32[(address >> 2) + L.PathAnswer_cellCount] * 2);
    const route = out ?? new RouteResult(xy);
    route.xy = copyFromHeap(xy, f64, i32[(address >> 2) + L.PathAnswer_cells]);
    route.#points = undefined;
    readOutcome(route, address);
    return route;
  }
}
