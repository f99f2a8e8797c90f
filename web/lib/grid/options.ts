import type { Point, Topology } from '../../common/types.js';

export interface GridOptions {
  /** Defaults to `'square'`. */
  topology?: Topology;
}

/**
 * When a diagonal step is allowed: never; when both cells beside it are open; when at least one is; or always.
 */
export type Diagonals = 'never' | 'no-corners' | 'one-corner' | 'always';

/** Cells, as points or as a typed array of x0, y0, x1, y1, …. */
export type Cells = readonly Point[] | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Which steps there are between square cells. */
export interface StepOptions {
  /** Defaults to `'never'`. */
  diagonals?: Diagonals;
  /** What a diagonal step multiplies a cell's cost by, from 1 to 2. Defaults to √2. */
  diagonalCost?: number;
}

export interface PrepareOptions extends StepOptions {
  /** A name given to `defineMover`. Without one, terrain and heights are ignored. */
  mover?: string | null;
}

/** How something moves. */
export interface MoverOptions extends PrepareOptions {
  /** The mover fills size × size cells, and its position is the top-left one. Defaults to 1. */
  size?: number;
}

export interface FlowFieldOptions extends MoverOptions {
  /** Cells that count as walls for this call alone, but for those that the mover starts on. */
  avoid?: Cells;
}

export interface MovementRangeOptions extends FlowFieldOptions {
  /** Cells that may be crossed but not ended on. */
  noStop?: Cells;
  /** Cells that may be entered but not left, the start aside: a zone of control. */
  endsMove?: Cells;
}

export interface PathOptions extends MovementRangeOptions {
  /** `'auto'`, the default, picks the fastest exact search for the grid. `'astar'` forces plain A*. */
  algorithm?: 'auto' | 'astar';
  /** What A* estimates with. The default is the tightest that cannot overestimate under `diagonals`. */
  heuristic?: 'manhattan' | 'euclidean' | 'octile' | 'none';
  /** Above 1, A* is faster and its path costs at most this many times the cheapest. */
  weight?: number;
  /** Added for each change of direction, from 0 to 10,000. */
  turnCost?: number;
  /** With no route, go to the reachable cell nearest the goal in a straight line. */
  partial?: boolean;
  /** Stop at the cheapest cell that is at most this far from the goal, which may then be a wall. */
  within?: number;
  /** How `within` measures; without `within` it has no effect. Defaults to `'euclidean'`. */
  metric?: 'euclidean' | 'manhattan' | 'chebyshev';
  /** With `within`: the last cell must also see the goal. */
  lineOfSight?: boolean;
  /** Cut across open ground, and list only the corners. */
  anyAngle?: boolean;
}

/** One of the paths that `findPaths` is asked for. */
export interface PathRequest {
  start: Point;
  goal: Point | readonly Point[];
}
