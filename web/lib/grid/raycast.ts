import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { checkCell } from './cells.js';
import type { SharedGrid } from './shared-grid.js';

/** Where a ray first meets something opaque. */
export interface RayHit {
  x: number;
  y: number;
  /** How far that is from the start of the ray. */
  distance: number;
  /** The opaque cell. */
  cell: Point;
  /** Points out of the side that was hit, with each part -1, 0 or 1. Zero when the ray starts inside the cell. */
  normal: Point;
}

// Rounding to float32 must not carry a coordinate over the edge of its cell, which may be the grid's.
const inCell = (coordinate: number, cell: number): number =>
  Math.min(coordinate, (cell + 1) * (1 - 2 ** -24));

export function raycast(grid: SharedGrid, from: Point, to: Point): RayHit | undefined {
  const [a, b] = [checkCell('from', from, grid), checkCell('to', to, grid)];
  const address = grid.native.raycast(
    inCell(from.x, a.x),
    inCell(from.y, a.y),
    inCell(to.x, b.x),
    inCell(to.y, b.y),
  );
  if (address === 0) return undefined;
  const { f64, i32 } = heap();
  const [double, word] = [address >> 3, (address >> 2) + 6];
  return {
    x: f64[double],
    y: f64[double + 1],
    distance: f64[double + 2],
    cell: { x: i32[word], y: i32[word + 1] },
    normal: { x: i32[word + 2], y: i32[word + 3] },
  };
}
