// What Tiled, LDtk and Sprite Fusion files have in common. Their readers fill this in, and one set of rules
// turns it into a level. Positions are in the source's pixels, along the axes of the grid.
import type { CellSize } from '../../common/layout.js';
import type { EdgeOptions, Point, Topology } from '../../common/types.js';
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
  /** Its shapes are drawn over a picture that says little about the ground, so they block all that it stands on. */
  blocksWhole?: boolean;
  isFlipped?: boolean;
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
  /** The ids of the objects that each property refers to. */
  links?: Map<string, number[]>;
  /** It is an entity and nothing more, whatever its name and properties say of the ground. */
  isBaked?: boolean;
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

/** A line that is known to stand for edges. A one-way one is crossed from its left to its right. */
export interface Fence extends EdgeOptions {
  outline: Outline;
}

export interface Scene extends Pick<Level, 'name' | 'orientation' | 'properties'> {
  format: LevelFormat;
  bounds: Box;
  /** Used unless the layers that shape the ground have a size of their own. */
  cellSize: Size;
  /** Where it differs from the cell size, as on an isometric map. */
  tileSize?: Size;
  /**
   * The layout of the source's cell (0, 0) and on. Objects are still in pixels, but `bounds` and the layers of
   * cells count columns and rows as if they were rectangles of `cellSize`.
   */
  hexes?: { topology: Topology; size: Required<CellSize> };
  /** Whether a cell within `bounds` is part of a map that does not fill them. The others become walls. */
  holds?: (cell: Point) => boolean;
  /** From the bottom up. */
  layers: Layer[];
  fences?: Fence[];
  /** Its classes may have defaults in a Tiled project that was not supplied. */
  lacksDefaults?: boolean;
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

export function segmentsOf({ points, closed }: Outline): [Point, Point][] {
  return points
    .slice(0, closed ? undefined : -1)
    .map((point, at) => [point, points[(at + 1) % points.length]]);
}

/** Twice a polygon's area over its perimeter: the width of a strip, or half the side of a square. */
export function thicknessOf(segments: [Point, Point][]): number {
  let twiceArea = 0;
  let perimeter = 0;
  for (const [a, b] of segments) {
    twiceArea += a.x * b.y - b.x * a.y;
    perimeter += Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
  }
  return perimeter > 0 ? Math.abs(twiceArea) / perimeter : 0;
}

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

export const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
