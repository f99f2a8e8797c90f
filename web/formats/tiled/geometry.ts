import type { Point } from '../../common/types.js';
import { unitVector } from '../entities/direction.js';
import { boxAround, mapOutline, rectangle, type Box, type Outline, type Scene } from '../layers/scene.js';
import type { Size } from '../level.js';
import type { TiledObject } from './schema.js';

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });

export function turner(degrees = 0): (point: Point) => Point {
  const { x: cos, y: sin } = unitVector(degrees);
  return ({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos });
}

/** Converts between the screen and the plane along the axes of the grid. They differ on an isometric map. */
export interface Projection {
  isometric: boolean;
  /** A length of one cell in the plane. */
  cell: Size;
  toScreen(point: Point): Point;
  toPlane(point: Point): Point;
  /** Set on a hexagonal map, whose plane is the screen. */
  hexes?: Scene['hexes'];
  /** Set on a staggered map, which stores objects as on the screen: where the screen's origin is in the plane. */
  screenOrigin?: Point;
}

export function projectionOf(isometric: boolean, tile: Size): Projection {
  if (!isometric) return { isometric, cell: tile, toScreen: (point) => point, toPlane: (point) => point };
  const aspect = tile.width / tile.height;
  return {
    isometric,
    cell: { width: tile.height, height: tile.height },
    toScreen: ({ x, y }) => ({ x: ((x - y) * aspect) / 2, y: (x + y) / 2 }),
    toPlane: ({ x, y }) => ({ x: y + x / aspect, y: y - x / aspect }),
  };
}

/** A box whose corners are quarters of an ellipse, with enough sides to stay within a pixel of the curve. */
function rounded({ x: left, y: top, width, height }: Box, radiusX: number, radiusY: number): Outline {
  const steps = Math.min(90, Math.ceil(2 * Math.sqrt(Math.max(radiusX, radiusY, 4))));
  const points = [0, 1, 2, 3].flatMap((quarter) => {
    const x = quarter === 0 || quarter === 3 ? width - radiusX : radiusX;
    const y = quarter < 2 ? height - radiusY : radiusY;
    return Array.from({ length: steps + 1 }, (_, step) => {
      const direction = unitVector(90 * (quarter + step / steps));
      return { x: left + x + direction.x * radiusX, y: top + y + direction.y * radiusY };
    });
  });
  return { points, closed: true };
}

/** The box of an object that is not a polygon or a line, from its own position. */
export const boxOf = ({ width = 0, height = 0, point }: TiledObject): Box =>
  boxAround([{ x: 0, y: 0 }, point ? { x: 0, y: 0 } : { x: width, y: height }]);

/** An object's outline from its own position, before rotation. Points and labels have none. */
export function outlineOf(object: TiledObject): Outline | undefined {
  const { polygon, polyline } = object;
  if (polygon?.length) return { points: polygon, closed: true };
  if (polyline?.length) return { points: polyline, closed: false };
  const box = boxOf(object);
  const { width, height } = box;
  if (object.text || (width === 0 && height === 0)) return undefined;
  if (object.ellipse) return rounded(box, width / 2, height / 2);
  const end = Math.min(width, height) / 2;
  return object.capsule ? rounded(box, end, end) : rectangle(box);
}

export function turnedOutlineOf(object: TiledObject): Outline | undefined {
  const outline = outlineOf(object);
  const turn = turner(object.rotation);
  return outline && mapOutline(outline, (point) => plus(object, turn(point)));
}
