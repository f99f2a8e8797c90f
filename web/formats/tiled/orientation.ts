// How each of Tiled's orientations lies on a grid.
import { describe } from '../../common/check.js';
import { cellIn, centreIn, layoutOf, type CellSize } from '../../common/layout.js';
import { shiftsColumns } from '../../common/topology.js';
import type { Point, Topology } from '../../common/types.js';
import { fail } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { parseWith } from '../input/values.js';
import type { Size } from '../level.js';
import { plus, projectionOf, type Projection } from './geometry.js';
import { staggerSchema, type TiledMap } from './schema.js';

/** Where the tiles of a layer go: the cell of each, and the offset that is left over. */
export interface Placement {
  move?: (x: number, y: number) => Point;
  offset: Point;
}

export interface Orientation {
  projection: Projection;
  tileSize: Size;
  place(offset: Point): Placement;
  /** On a staggered map, the column and row that a cell of the grid had. */
  storedCell?: (cell: Point) => Point;
}

/** Tiled halves a tile in whole pixels, so it spaces hexes of an odd size one pixel closer. */
export function hexSizeOf(topology: Topology, { width, height }: Size, side: number): Required<CellSize> {
  const [sideX, sideY] = shiftsColumns(topology) ? [side, 0] : [0, side];
  const even = (length: number): number => 2 * Math.floor(length / 2);
  return { width: sideX + even(width - sideX), height: sideY + even(height - sideY), side };
}

function staggerOf(
  file: string,
  data: unknown,
  tile: Size,
  isHexagonal: boolean,
): NonNullable<Projection['hexes']> {
  const { staggeraxis, staggerindex, hexsidelength } = parseWith(staggerSchema, file, data);
  const topology: Topology = `hex-${staggerindex}-${staggeraxis === 'x' ? 'q' : 'r'}`;
  const across = staggeraxis === 'x' ? 'width' : 'height';
  const side = isHexagonal ? hexsidelength : 0;
  if (side > tile[across])
    fail(file, `hexsidelength is ${side}, but must be at most tile${across}, ${tile[across]}`);
  if (Math.min(tile.width, tile.height) < 2)
    fail(
      file,
      `its tiles are ${tile.width} × ${tile.height} pixels, but must be at least 2 × 2 to be staggered`,
    );
  return { topology, size: hexSizeOf(topology, tile, side) };
}

export function hexProjectionOf(hexes: NonNullable<Projection['hexes']>): Projection {
  return { ...projectionOf(false, layoutOf(hexes.topology, hexes.size).unit), hexes };
}

function hexagonal(hexes: NonNullable<Projection['hexes']>): Orientation {
  const layout = layoutOf(hexes.topology, hexes.size);
  const projection = hexProjectionOf(hexes);
  const { width, height } = hexes.size;
  const place = (offset: Point): Placement => {
    if (offset.x === 0 && offset.y === 0) return { offset };
    const first = centreIn(layout, 0, 0);
    const { x, y } = layout.toGrid(plus(first, offset));
    const reached = centreIn(layout, x, y);
    const whole = { x: reached.x - first.x, y: reached.y - first.y };
    // Under half a cell, so that the tiles do not move a second time.
    const past = (position: number): number => 0.999 * (position - Math.floor(position) - 0.5);
    return {
      move: (x, y) => cellIn(layout, plus(centreIn(layout, x, y), whole)),
      offset: { x: past(x) * projection.cell.width, y: past(y) * projection.cell.height },
    };
  };
  return { projection, tileSize: { width, height }, place };
}

/** Staggered diamonds are an isometric map's, numbered in zigzags. They are given that map's numbers. */
function staggered({ topology, size }: NonNullable<Projection['hexes']>): Orientation {
  const layout = layoutOf(topology, size);
  const tileSize = { width: size.width, height: size.height };
  const isometric = projectionOf(true, tileSize);
  const side = size.height;
  // Where odd lines are shifted, the screen's origin is the centre of a diamond and not a corner.
  const half = topology.includes('odd') ? side / 2 : 0;
  const move = (column: number, row: number): Point => {
    const { x, y } = isometric.toPlane(centreIn(layout, column, row));
    return { x: Math.floor((x + half) / side), y: Math.floor((y + half) / side) };
  };
  return {
    projection: { ...isometric, screenOrigin: { x: half, y: half } },
    tileSize,
    place: (offset) => ({ move, offset }),
    storedCell: ({ x, y }) =>
      cellIn(layout, isometric.toScreen({ x: (x + 0.5) * side - half, y: (y + 0.5) * side - half })),
  };
}

export function orientationOf(
  map: TiledMap,
  data: unknown,
  { file, options, warnings }: Reading,
): Orientation {
  const kind = map.orientation.trim().toLowerCase();
  const tileSize = { width: map.tilewidth, height: map.tileheight };
  if (kind === 'hexagonal') {
    if (options.hex) return hexagonal(staggerOf(file, data, tileSize, true));
    const cause = `it is a "hexagonal" map, whose cells have other neighbours than a square grid's`;
    fail(file, `${cause}. Open it with the hex option, and give it to Grid.fromLevel`, 'unsupported');
  }
  if (kind === 'staggered') {
    warnings.add(
      'The map is staggered. Its cells were numbered again as on an isometric map, with walls around them.',
    );
    return staggered(staggerOf(file, data, tileSize, false));
  }
  if (kind === 'oblique')
    warnings.add('The map is oblique. Its cells were read, but its pixels are given without the skew.');
  else if (kind !== '' && kind !== 'orthogonal' && kind !== 'isometric') {
    const known = 'Orthogonal, isometric, staggered and hexagonal maps can be read';
    fail(file, `its orientation is ${describe(kind)}. ${known}`, 'unsupported');
  }
  return {
    projection: projectionOf(kind === 'isometric', tileSize),
    tileSize,
    place: (offset) => ({ offset }),
  };
}
