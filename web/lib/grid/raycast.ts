import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { checkPosition } from './cells.js';
import type { SharedGrid } from './shared-grid.js';
import type { Handle } from '../engine/resource.js';
import { pointAt } from '../engine/results.js';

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
const inCell = (coordinate: number): number => Math.min(coordinate, ((coordinate | 0) + 1) * (1 - 2 ** -24));

export function raycast(grid: Handle<GridObject>, from: Point, to: Point): RayHit | undefined {
  const size = grid.shared as SharedGrid;
  const [a, b] = [checkPosition('from', from, size), checkPosition('to', to, size)];
  const address = grid.native.raycast(inCell(a.x), inCell(a.y), inCell(b.x), inCell(b.y));
  if (address === 0) return undefined;
  const { f64, i32 } = heap();
  const [double, at] = [address >> 3, address >> 2];
  return {
    x: f64[double + L.RayHit_x_f64],
    y: f64[double + L.RayHit_y_f64],
    distance: f64[double + L.RayHit_distance_f64],
    cell: pointAt(i32, at + L.RayHit_cell),
    normal: pointAt(i32, at + L.RayHit_normal),
  };
}
