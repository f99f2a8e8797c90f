import * as L from '../../../build/wasm/layout.js';
import { checkList, checkObject, checkOptions, reject } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { resized } from '../engine/results.js';
import { checkOut } from '../combat/hits.js';
import { heap } from '../engine/module.js';
import { checkCell, type Size } from '../grid/cells.js';
import { sharedGridOf, type Grid } from '../grid/grid.js';
import type { MoverOptions, PathRequest, PrepareOptions } from '../grid/options.js';
import { MOVER_OPTIONS, PREPARE_OPTIONS } from '../grid/request.js';
import type { Board } from '../grid/shared-grid.js';
import { checkDiagonalCost, checkDiagonals, checkSize } from '../grid/steps.js';
import { run, withRoom, type Settings } from './task.js';

/** A set of a grid's cells. */
export interface CellMask {
  width: number;
  height: number;
  /** In row order: 1 for a cell in the set, and otherwise 0. */
  cells: Uint8Array;
}

/** Cells as x0, y0, x1, y1, …. */
interface Pass {
  starts: number[];
  goals: number[];
}

function flatCells(name: string, points: Point | readonly Point[], grid: Size): number[] {
  const flat = (label: string, point: Point): number[] => Object.values(checkCell(label, point, grid));
  return Array.isArray(points)
    ? Array.from(points, (point, at) => flat(`${name}[${at}]`, point)).flat()
    : flat(name, points as Point);
}

function checkMover(board: Board, options: MoverOptions, known: readonly string[]): Settings {
  const { diagonals, diagonalCost, mover, size = 1 } = checkOptions('options', options, known);
  checkDiagonalCost(board, diagonalCost);
  return {
    diagonals: checkDiagonals(board, diagonals),
    mover: board.legend.checkMover('mover', mover),
    size: checkSize(board, size),
  };
}

/** Runs a task once for each pass, all marking the same cells. */
function mark(kind: number, grid: Grid, passes: Pass[], settings: Settings, out?: CellMask): CellMask {
  checkOut(out);
  const { width, height } = sharedGridOf('grid', grid);
  const cells = resized<Uint8Array>(Uint8Array, out?.cells, width * height);
  const { native } = sharedGridOf('grid', grid);
  const itemWords = passes.reduce(
    (most, { starts, goals }) => Math.max(most, starts.length + goals.length),
    0,
  );
  withRoom(itemWords, (cells.length + 3) >> 2, 0, (at) => {
    for (const { starts, goals } of passes) {
      heap().i32.set(starts.concat(goals), at.items);
      run(kind, native, at, { ...settings, count: starts.length / 2, goalCount: goals.length / 2 });
    }
    cells.set(heap().u8.subarray(4 * at.cells, 4 * at.cells + cells.length));
  });
  return Object.assign(out ?? {}, { width, height, cells });
}

/**
 * Every cell where a new wall would cut some route's start off from its goal, or from all of its goals. Routes
 * with the same goals share one pass over the map. Pass an earlier result as `out` to refill it.
 */
export function blockingCells(
  grid: Grid,
  routes: readonly PathRequest[],
  options: PrepareOptions = {},
  out?: CellMask,
): CellMask {
  const shared = sharedGridOf('grid', grid);
  const settings = checkMover(shared, options, PREPARE_OPTIONS);
  const passes = new Map<string, Pass>();
  for (let index = 0; index < checkList('routes', routes).length; index++) {
    const name = `routes[${index}]`;
    const { start, goal } = checkObject(name, routes[index], 'an object with start and goal');
    const { x, y } = checkCell(`${name}.start`, start, shared);
    const goals = flatCells(`${name}.goal`, goal, shared);
    const key = goals.join() || reject(`${name}.goal`, goal, 'a cell or an array of at least one');
    if (!passes.has(key)) passes.set(key, { starts: [], goals });
    passes.get(key)!.starts.push(x, y);
  }
  return mark(L.TaskKind_Blocking, grid, [...passes.values()], settings, out);
}

/** The cells where a mover could stand, but that it cannot get to from any of the starts. */
export function unreachableCells(
  grid: Grid,
  starts: Point | readonly Point[],
  options: MoverOptions = {},
  out?: CellMask,
): CellMask {
  const shared = sharedGridOf('grid', grid);
  const settings = checkMover(shared, options, MOVER_OPTIONS);
  return mark(
    L.TaskKind_Unreachable,
    grid,
    [{ starts: flatCells('starts', starts, shared), goals: [] }],
    settings,
    out,
  );
}

/** The cells where a body of size × size cells can have its top-left one. */
export function fittingCells(
  grid: Grid,
  size: number | Pick<MoverOptions, 'size' | 'mover'>,
  out?: CellMask,
): CellMask {
  const shared = sharedGridOf('grid', grid);
  const options = typeof size === 'object' && size !== null ? size : { size: checkSize(shared, size) };
  return mark(
    L.TaskKind_Fitting,
    grid,
    [{ starts: [], goals: [] }],
    checkMover(shared, options, ['size', 'mover']),
    out,
  );
}
