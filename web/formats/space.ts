import { checkObject } from '../common/check.js';
import { layoutOf } from '../common/layout.js';
import { shiftsColumns } from '../common/topology.js';
import type { Point, Topology } from '../common/types.js';
import { fail } from './input/problem.js';
import { parseWith } from './input/values.js';
import type { Level } from './level.js';
import { parseHexes } from './own/board.js';
import { detailsSchema } from './own/schema.js';

/**
 * What `space` takes to convert between a level's cells and its source's pixels. On an isometric map those are the
 * pixels in which Tiled places objects, before projection.
 */
export function spaceOf(level: Pick<Level, 'origin' | 'tileSize'> & Partial<Level>): {
  cellSize: number;
  origin: Point;
  topology?: Topology;
  hexSize?: { width: number; height: number; side?: number };
} {
  const details = parseWith(detailsSchema, 'level', checkObject('level', level), 'invalid-argument');
  const { origin, tileSize, orientation } = details;
  const { topology, hexSide: side } = parseHexes('level', level, details, 'invalid-argument');
  const { width, height: cellSize } = tileSize;
  if (topology) {
    const hexSize = { width, height: cellSize, side };
    const { pitch } = layoutOf(topology, hexSize);
    const corner = { x: origin.x * pitch.x, y: origin.y * pitch.y };
    return { cellSize: shiftsColumns(topology) ? cellSize : width, origin: corner, topology, hexSize };
  }
  if (orientation === 'orthogonal' && width !== cellSize) {
    fail(
      'level.tileSize',
      `it is ${width} × ${cellSize}, and space needs square cells. Scale each axis by tileSize instead`,
      'unsupported',
    );
  }
  return { cellSize, origin: { x: origin.x * cellSize, y: origin.y * cellSize } };
}
