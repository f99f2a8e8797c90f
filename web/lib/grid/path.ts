import * as L from '../../../build/wasm/layout.js';
import { reject } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { resized } from '../engine/results.js';
import { heap } from '../engine/module.js';
import { outOfMemory } from '../engine/status.js';
import { copyFromHeap } from './bulk.js';

/** The answer to `findPath`. A path that does not exist is a result, not an error. */
export interface Path {
  readonly status: 'found' | 'partial' | 'unreachable';
  /** Why the goal was not reached. Undefined when it was. */
  readonly reason: 'start-blocked' | 'goal-blocked' | 'no-route' | undefined;
  /** Infinity when unreachable. */
  readonly cost: number;
  /** x0, y0, x1, y1, …: every cell from start to end or, with `anyAngle`, the corners. Empty when unreachable. */
  readonly xy: Int32Array;
  /** The same cells as objects, built on first use. */
  readonly points: Point[];
  /** The goal that the path leads to, or nearest to. -1 when unreachable. */
  readonly goalIndex: number;
  /** Each `i` for which the move from `points[i]` to `points[i + 1]` takes a link. */
  readonly links: readonly number[];
}

export const NO_LINKS: readonly number[] = Object.freeze([]);

export function pointsOf(xy: ArrayLike<number>): Point[] {
  const points: Point[] = [];
  for (let at = 0; at < xy.length; at += 2) points.push({ x: xy[at], y: xy[at + 1] });
  return points;
}

function copyOf(words: Int32Array, first: number, length: number): Int32Array {
  try {
    return words.slice(first, first + length);
  } catch {
    return outOfMemory('the path');
  }
}

/** Copies what a path and a route both have. */
export function readOutcome(
  path: Pick<PathResult, 'status' | 'reason' | 'cost' | 'links'>,
  address: number,
): void {
  const { i32, f64 } = heap();
  const at = address >> 2;
  path.cost = f64[(address >> 3) + L.PathAnswer_cost_f64];
  path.status = L.PathStatus_NAMES[i32[at + L.PathAnswer_status]];
  const reason = L.PathReason_NAMES[i32[at + L.PathAnswer_reason]];
  path.reason = reason === 'none' ? undefined : reason;
  const firstLink = i32[at + L.PathAnswer_links] >> 2;
  path.links =
    i32[at + L.PathAnswer_linkCount] === 0
      ? NO_LINKS
      : Array.from(i32.subarray(firstLink, firstLink + i32[at + L.PathAnswer_linkCount]));
}

/** Its public fields survive `structuredClone`, and `Object.assign` onto a new one brings `points` back. */
export class PathResult implements Path {
  status: Path['status'] = 'unreachable';
  reason: Path['reason'] = undefined;
  cost = Infinity;
  xy: Int32Array;
  goalIndex = -1;
  links = NO_LINKS;
  #points: Point[] | undefined = undefined;

  constructor(xy: Int32Array) {
    this.xy = xy;
  }

  get points(): Point[] {
    return (this.#points ??= pointsOf(this.xy));
  }

  /** Copies the engine's answer, which is at address 0 when memory ran out. */
  static read(address: number, out?: Path): Path {
    if (address === 0) outOfMemory('the search');
    if (out !== undefined && !(out instanceof PathResult))
      reject('out', out, 'an earlier result of findPath');
    const { i32 } = heap();
    const at = address >> 2;

    const length = i32[at + L.PathAnswer_cellCount] * 2;
    const xy = out
      ? copyFromHeap(resized<Int32Array>(Int32Array, out.xy, length), i32, i32[at + L.PathAnswer_cells])
      : copyOf(i32, i32[at + L.PathAnswer_cells] >> 2, length);

    const path = out ?? new PathResult(xy);
    path.xy = xy;
    path.#points = undefined;
    path.goalIndex = i32[at + L.PathAnswer_goalIndex];
    readOutcome(path, address);
    return path;
  }
}
