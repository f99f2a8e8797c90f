// What Tiled, LDtk and Sprite Fusion files have in common. Their readers fill this in, and one set of rules
// turns it into a level. Positions are in the source's pixels, along the axes of the grid.
import type { Point } from '../../common/types.js';
import type { Level, LevelFormat, Properties, Size } from '../level.js';

export type Box = Point & Size;

/** A polygon or, if it is not closed, a line. */
export interface Outline {
  points: Point[];
  closed: boolean;
}

/** What a number in a layer stands for. */
export interface Tile {
  /** Its number for `walls.values`. */
  id: number;
  /** Its class, its IntGrid name or its tags. */
  names: string[];
  properties: Properties;
  /** Collision shapes, from the top left of its cell. */
  shapes?: Outline[];
  /** Every cell that holds it is also an entity. */
  isEntity?: boolean;
}

export interface Chunk extends Box {
  /** Row-major; 0 is empty. */
  cells: Uint32Array;
  /** It lies over cells that another chunk has filled. */
  stacked?: boolean;
}

interface LayerBase {
  /** The names of its groups, then its own. */
  path: string[];
  /** The classes of its groups, then its own, where the format has them. */
  classes?: string[];
  /** Its own and its groups'. */
  properties: Properties;
}

export interface CellLayer extends LayerBase {
  kind: 'tiles' | 'values';
  cellSize: Size;
  offset: Point;
  chunks: Chunk[];
  tileOf(value: number): Tile;
  /** The names of all the values that it could hold. */
  valueNames?: string[];
}

export interface SceneObject {
  type: string;
  name: string;
  /** What other objects refer to it by. */
  id?: string;
  tags?: string[];
  properties: Properties;
  centre: Point;
  size: Size;
  forward: Point;
  isEllipse?: boolean;
  /** The ground that it covers; none for a point or a label. */
  outline?: Outline;
  /** The tile that it shows, with that tile's collision shapes moved into place. */
  tile?: Tile;
}

export interface ObjectLayer extends LayerBase {
  kind: 'objects';
  objects: SceneObject[];
}

export type Layer = CellLayer | ObjectLayer;

export interface Scene extends Pick<Level, 'name' | 'orientation' | 'properties'> {
  format: LevelFormat;
  bounds: Box;
  /** Used unless the layers that shape the ground have a size of their own. */
  cellSize: Size;
  /** Where it differs from the cell size, as on an isometric map. */
  tileSize?: Size;
  /** From the bottom up. */
  layers: Layer[];
}

export const pathOf = (layer: Layer): string => layer.path.join('/');

export function rectangle({ x, y, width, height }: Box): Outline {
  const points = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  return { points, closed: true };
}

export const mapOutline = ({ points, closed }: Outline, move: (point: Point) => Point): Outline => ({
  points: points.map(move),
  closed,
});

/** The box around some points, of which there must be one. */
export function boxAround(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
