import { checkChoice, checkList, checkObject, checkOptions, reject } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import type { Point3D } from './vectors.js';

/** How the grid lies in a host's coordinates. */
export interface SpaceOptions<Plane extends 'xy' | 'xz' = 'xy' | 'xz'> {
  /** The side of a cell in the host's units. Defaults to 1. */
  cellSize?: number;
  /** Where the corner of cell (0, 0) is. Under `'xz'`, its y is the height of the ground. Defaults to zero. */
  origin?: Partial<Point3D>;
  /** The host's axes that the grid's x and y follow. Defaults to `'xy'`. */
  plane?: Plane;
}

/** Converts between the grid and a host, whose points go in as `In` and come out as `Out`. */
export interface Space<In = Point, Out = Point> {
  /** A host's point as a position in cells, fraction included. */
  toGrid(point: In): Point;
  /** A position in cells as a host's point. */
  toWorld(point: Point): Out;
  /** The cell that contains a host's point. */
  cellAt(point: In): Point;
  /** The centre of a cell, as a host's point. */
  cellCenter(cell: Point): Out;
  lengthToGrid(length: number): number;
  lengthToWorld(length: number): number;
  /** A host's direction, such as a forward vector, on the grid's axes. Its length is kept. */
  directionToGrid(direction: In): Point;
  directionToWorld(direction: Point): Out;
  /** The centres of a path's cells, as a host's points. */
  pathToWorld(path: { xy: ArrayLike<number> }): Out[];
}

function finite(name: string, value: unknown): number {
  return Number.isFinite(value) ? (value as number) : reject(name, value, 'a finite number');
}

/** Makes a converter between the grid and a host's pixels, or a 3D engine's ground plane. */
export function space(options?: SpaceOptions<'xy'>): Space;
export function space(options: SpaceOptions<'xz'>): Space<{ x: number; z: number }, Point3D>;
export function space(options: SpaceOptions): Space<Partial<Point3D>, Point | Point3D>;
export function space(options: SpaceOptions = {}): Space<Partial<Point3D>, Point | Point3D> {
  const {
    cellSize = 1,
    origin = {},
    plane = 'xy',
  } = checkOptions('options', options, ['cellSize', 'origin', 'plane']);
  if (finite('cellSize', cellSize) <= 0) reject('cellSize', cellSize, 'above 0');
  const down = checkChoice('plane', plane, ['xy', 'xz']) === 0 ? 'y' : 'z';
  const { x = 0, y = 0, z = 0 } = checkObject('origin', origin);
  const corner = { x: finite('origin.x', x), y: finite('origin.y', y), z: finite('origin.z', z) };

  const read = (name: string, point: Partial<Point3D>, second: 'y' | 'z'): Point => ({
    x: finite(`${name}.x`, checkObject(name, point, `an object with x and ${second}`).x),
    y: finite(`${name}.${second}`, point[second]),
  });
  const hostPoint = (x: number, y: number, height: number) =>
    down === 'y' ? { x, y } : { x, y: height, z: y };
  const place = (x: number, y: number) =>
    hostPoint(corner.x + x * cellSize, corner[down] + y * cellSize, corner.y);
  const centre = (x: number, y: number) => place(Math.floor(x) + 0.5, Math.floor(y) + 0.5);
  const toGrid = (point: Partial<Point3D>): Point => {
    const { x, y } = read('point', point, down);
    return { x: (x - corner.x) / cellSize, y: (y - corner[down]) / cellSize };
  };

  return {
    toGrid,
    toWorld(point) {
      const { x, y } = read('point', point, 'y');
      return place(x, y);
    },
    cellAt(point) {
      const { x, y } = toGrid(point);
      return { x: Math.floor(x), y: Math.floor(y) };
    },
    cellCenter(cell) {
      const { x, y } = read('cell', cell, 'y');
      return centre(x, y);
    },
    lengthToGrid: (length) => finite('length', length) / cellSize,
    lengthToWorld: (length) => finite('length', length) * cellSize,
    directionToGrid: (direction) => read('direction', direction, down),
    directionToWorld(direction) {
      const { x, y } = read('direction', direction, 'y');
      return hostPoint(x, y, 0);
    },
    pathToWorld(path) {
      const xy = checkList('path.xy', checkObject('path', path, 'a result of findPath').xy);
      if (xy.length % 2 === 1) reject('path.xy', xy, 'x and y pairs, so of an even length');
      const at = (i: number) => finite(`path.xy[${i}]`, xy[i]);
      return Array.from({ length: xy.length / 2 }, (_, i) => centre(at(2 * i), at(2 * i + 1)));
    },
  };
}
