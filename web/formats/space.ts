import { checkObject } from '../common/check.js';
import type { Point } from '../common/types.js';
import { fail } from './input/problem.js';
import { parseWith } from './input/values.js';
import type { Level } from './level.js';
import { detailsSchema } from './own/schema.js';

/**
 * What `space` takes to convert between a level's cells and its source's pixels. On an isometric map those are the
 * pixels in which Tiled places objects, before projection.
 */
export function spaceOf(level: Pick<Level, 'origin' | 'tileSize'> & Partial<Level>): {
  cellSize: number;
  origin: Point;
} {
  const { origin, tileSize, orientation } = parseWith(
    detailsSchema,
    'level',
    checkObject('level', level),
    'invalid-argument',
  );
  const { width, height: cellSize } = tileSize;
  if (orientation === 'orthogonal' && width !== cellSize) {
    fail(
      'level.tileSize',
      `it is ${width} × ${cellSize}, and space needs square cells. Scale each axis by tileSize instead`,
      'unsupported',
    );
  }
  return { cellSize, origin: { x: origin.x * cellSize, y: origin.y * cellSize } };
}
