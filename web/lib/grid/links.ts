import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkBoolean, checkOptions } from '../../common/check.js';
import { MAX_LINKS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { checkAllocated, LIMIT } from '../engine/status.js';
import { checkCell, checkLinkCost } from './cells.js';
import type { SharedGrid } from './shared-grid.js';
import type { Handle } from '../engine/resource.js';
import { pointAt } from '../engine/results.js';

/** A move in one direction between any two cells: a teleporter, a stair or a ledge. */
export interface Link {
  from: Point;
  to: Point;
  cost: number;
}

export interface LinkOptions {
  /** The whole cost of taking the link: 0, or from 0.01 to 10,000. Defaults to 1. */
  cost?: number;
  /** Only from `from` to `to`. By default a link goes both ways. */
  oneWay?: boolean;
}

export function addLink(handle: Handle<GridObject>, from: Point, to: Point, options: LinkOptions): void {
  const grid = handle.shared as SharedGrid;
  const { cost = 1, oneWay = false } = checkOptions('options', options, ['cost', 'oneWay']);
  const [a, b] = [checkCell('from', from, grid), checkCell('to', to, grid)];
  if (a.x === b.x && a.y === b.y) {
    throw new GridstrikeError(
      'invalid-argument',
      `from and to are both (${a.x}, ${a.y}), but a link joins two cells.`,
    );
  }
  const status = handle.native.addLink(
    a.x,
    a.y,
    b.x,
    b.y,
    checkLinkCost(cost),
    !checkBoolean('oneWay', oneWay),
  );
  if (status === LIMIT) {
    throw new GridstrikeError('limit', `A grid holds at most ${MAX_LINKS} links, each way counting as one.`);
  }
  checkAllocated(status, 'the link');
  grid.noteEdit();
}

export function removeLink(
  handle: Handle<GridObject>,
  from: Point,
  to: Point,
  options: Pick<LinkOptions, 'oneWay'>,
): boolean {
  const grid = handle.shared as SharedGrid;
  const { oneWay = false } = checkOptions('options', options, ['oneWay']);
  const [a, b] = [checkCell('from', from, grid), checkCell('to', to, grid)];
  const back = !checkBoolean('oneWay', oneWay) && handle.native.removeLink(b.x, b.y, a.x, a.y);
  const forth = handle.native.removeLink(a.x, a.y, b.x, b.y);
  grid.noteEdit();
  return back || forth;
}

export function listLinks(grid: SharedGrid): Link[] {
  const at = grid.native.links() >> 2;
  const { i32, f32 } = heap();
  return Array.from({ length: i32[at + L.ListAnswer_count] }, (_, link) => {
    const word = (i32[at + L.ListAnswer_data] >> 2) + L.Link_WORDS * link;
    return {
      from: pointAt(i32, word + L.Link_from),
      to: pointAt(i32, word + L.Link_to),
      cost: f32[word + L.Link_cost],
    };
  });
}
