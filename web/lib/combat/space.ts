import {
  checkChoice,
  checkList,
  checkNumber,
  checkObject,
  checkOptions,
  reject,
} from '../../common/check.js';
import { cellIn, centreIn, layoutOf, type Layout } from '../../common/layout.js';
import { isRoute } from '../../common/route.js';
import { shiftsColumns, TOPOLOGIES } from '../../common/topology.js';
import type { Point, Topology } from '../../common/types.js';
import type { Point3D } from './vectors.js';

/** How the grid lies in a host's coordinates. */
export interface SpaceOptions<Plane extends 'xy' | 'xz' = 'xy' | 'xz'> {
  /** From the centre of a cell to that of its neighbour, in the host's units. Defaults to 1. */
  cellSize?: number;
  /** Defaults to `'square'`. */
  topology?: Topology;
  /**
   * Outranks `cellSize`, for hexes that are squashed: the box around one, and the length of its two sides that
   * run along the box. `side` defaults to half the distance between the hex's tips.
   */
  hexSize?: { width: number; height: number; side?: number };
  /** Where the top left of the box around the grid is. Under `'xz'`, its y is the height of the ground. Defaults to zero. */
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
  /** The centres of a path's cells, or the corners of a route, as a host's points. */
  pathToWorld(path: { xy: ArrayLike<number> }): Out[];
}

function finite(name: string, value: unknown): number {
  return Number.isFinite(value) ? (value as number) : reject(name, value, 'a finite number');
}

const positive = (name: string, value: unknown): number =>
  finite(name, value) > 0 ? (value as number) : reject(name, value, 'above 0');

function checkLayout({ cellSize, topology = 'square', hexSize }: SpaceOptions): Layout {
  checkChoice('topology', topology, TOPOLOGIES);
  if (hexSize === undefined)
    return layoutOf(topology, positive('cellSize', cellSize === undefined ? 1 : cellSize));
  if (topology === 'square') reject('hexSize', hexSize, 'given with a topology of hexes');
  const { width, height, side } = checkOptions('hexSize', hexSize, ['width', 'height', 'side']);
  positive('hexSize.width', width);
  positive('hexSize.height', height);
  if (side !== undefined) checkNumber('hexSize.side', side, 0, shiftsColumns(topology) ? width : height);
  return layoutOf(topology, { width, height, side });
}

/** Makes a converter between the grid and a host's pixels, or a 3D engine's ground plane. */
export function space(options?: SpaceOptions<'xy'>): Space;
export function space(options: SpaceOptions<'xz'>): Space<{ x: number; z: number }, Point3D>;
export function space(options: SpaceOptions): Space<Partial<Point3D>, Point | Point3D>;
export function space(options: SpaceOptions = {}): Space<Partial<Point3D>, Point | Point3D> {
  checkOptions('options', options, ['cellSize', 'topology', 'hexSize', 'origin', 'plane']);
  const { origin = {}, plane = 'xy', topology = 'square', hexSize } = options;
  const layout = checkLayout(options);
  const cellSize = layout.unit[shiftsColumns(topology) ? 'height' : 'width'];
  const down = checkChoice('plane', plane, ['xy', 'xz']) === 0 ? 'y' : 'z';
  const { x = 0, y = 0, z = 0 } = checkObject('origin', origin);
  const corner = { x: finite('origin.x', x), y: finite('origin.y', y), z: finite('origin.z', z) };

  const read = (name: string, point: Partial<Point3D>, second: 'y' | 'z'): Point => ({
    x: finite(`${name}.x`, checkObject(name, point, `an object with x and ${second}`).x),
    y: finite(`${name}.${second}`, point[second]),
  });
  const hostPoint = (x: number, y: number, height: number) =>
    down === 'y' ? { x, y } : { x, y: height, z: y };
  const place = ({ x, y }: Point) => hostPoint(corner.x + x, corner[down] + y, corner.y);
  const fromCorner = (point: Partial<Point3D>): Point => {
    const { x, y } = read('point', point, down);
    return { x: x - corner.x, y: y - corner[down] };
  };
  const squash = hexSize ? layout.unit.height / layout.unit.width : 1;
  const stretched = ({ x, y }: Point, factor: number): Point => {
    const scale = Math.sqrt((x * x + y * y) / (x * x + y * y * factor * factor)) || 1;
    return { x: x * scale, y: y * factor * scale };
  };

  return {
    toGrid: (point) => layout.toGrid(fromCorner(point)),
    toWorld: (point) => place(layout.toPlane(read('point', point, 'y'))),
    cellAt: (point) => cellIn(layout, fromCorner(point)),
    cellCenter(cell) {
      const { x, y } = read('cell', cell, 'y');
      return place(centreIn(layout, x, y));
    },
    lengthToGrid: (length) => finite('length', length) / cellSize,
    lengthToWorld: (length) => finite('length', length) * cellSize,
    directionToGrid: (direction) => stretched(read('direction', direction, down), 1 / squash),
    directionToWorld(direction) {
      const { x, y } = stretched(read('direction', direction, 'y'), squash);
      return hostPoint(x, y, 0);
    },
    pathToWorld(path) {
      const xy = checkList('path.xy', checkObject('path', path, 'a result of findPath').xy);
      if (xy.length % 2 === 1) reject('path.xy', xy, 'x and y pairs, so of an even length');
      const at = (i: number) => finite(`path.xy[${i}]`, xy[i]);
      const exact = isRoute(path);
      return Array.from({ length: xy.length / 2 }, (_, i) => {
        const [x, y] = [at(2 * i), at(2 * i + 1)];
        return place(exact ? layout.toPlane({ x, y }) : centreIn(layout, x, y));
      });
    },
  };
}
