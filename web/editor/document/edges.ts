// The sides of cells, on squares and on hexes, and the thin walls that stand on them.
import type { Edge, Level, Point } from 'gridstrike/formats';
import { cellIn, centreIn, layoutOf, sidesAround } from '../../common/layout.js';
import { firstWhere } from '../../common/scan.js';
import { areaBetween, contains, unite, type Area } from './cells.js';

/** Two cells that share a side, in row order. */
export interface Side {
  from: Point;
  to: Point;
}

export type EdgeKind = 'wall' | 'window' | 'none';

const byRows = (a: Point, b: Point): number => a.y - b.y || a.x - b.x;
const sideOf = (a: Point, b: Point): Side => (byRows(a, b) < 0 ? { from: a, to: b } : { from: b, to: a });

/** The sides of the cell that holds a point of the plane, each with the centres of its two cells. */
function sidesAt(level: Level, point: Point): { side: Side; centre: Point; beyond: Point }[] {
  const layout = layoutOf(level.topology ?? 'square');
  const cell = cellIn(layout, point);
  const centre = centreIn(layout, cell.x, cell.y);
  return sidesAround(layout, centre)
    .map(({ beyond }) => ({ side: sideOf(cell, cellIn(layout, beyond)), centre, beyond }))
    .filter(({ side }) => contains(level, side.from) && contains(level, side.to));
}

/** The keyboard's cursor is on the centres of cells, from where every side would tie. */
const planeOf = (level: Level, { x, y }: Point): Point =>
  layoutOf(level.topology ?? 'square').toPlane({ x: x - 0.002, y: y - 0.001 });

export function nearestSide(level: Level, position: Point): Side[] {
  const point = planeOf(level, position);
  const distance = ({ x, y }: Point) => Math.hypot(x - point.x, y - point.y);
  const sides = sidesAt(level, point).sort((a, b) => distance(a.beyond) - distance(b.beyond));
  return sides.slice(0, 1).map(({ side }) => side);
}

/** The sides between the cells that a line passes between. So no step gets across a stroke. */
export function sidesAlong(level: Level, from: Point, to: Point): Side[] {
  const [start, end] = [planeOf(level, from), planeOf(level, to)];
  const isLeft = (a: Point, b: Point, { x, y }: Point) => (b.x - a.x) * (y - a.y) < (b.y - a.y) * (x - a.x);
  const steps = Math.ceil(4 * Math.hypot(end.x - start.x, end.y - start.y));
  const along = (share: number) => ({
    x: start.x + (end.x - start.x) * share,
    y: start.y + (end.y - start.y) * share,
  });
  return Array.from({ length: steps + 1 }, (_, step) => sidesAt(level, along(step / (steps || 1))))
    .flat()
    .filter(
      ({ centre, beyond }) =>
        isLeft(start, end, centre) !== isLeft(start, end, beyond) &&
        isLeft(centre, beyond, start) !== isLeft(centre, beyond, end),
    )
    .map(({ side }) => side);
}

export const areaOfSides = (sides: readonly Side[]): Area =>
  sides.map(({ from, to }) => areaBetween(from, to)).reduce(unite);

/** The level with this on each of the sides, or itself if that stands there. Edges keep the order of a grid's. */
export function withEdges(level: Level, sides: readonly Side[], kind: EdgeKind): Level {
  if (sides.length === 0) return level;
  const { edges: before = [], ...rest } = level;
  const edges = [...before];
  let changed = false;
  for (const side of sides) {
    const order = ({ from, to }: Edge) => {
      const other = sideOf(from, to);
      return byRows(other.from, side.from) || byRows(other.to, side.to);
    };
    const at = firstWhere(edges.length, (index) => order(edges[index]) >= 0);
    const old = at < edges.length && order(edges[at]) === 0 ? edges[at] : undefined;
    const opaque = kind === 'wall';
    if (kind === 'none' ? !old : old?.blocked && old.opaque === opaque) continue;
    edges.splice(at, +!!old, ...(kind === 'none' ? [] : [{ ...side, blocked: true, opaque, oneWay: false }]));
    changed = true;
  }
  if (!changed) return level;
  return edges.length > 0 ? { ...rest, edges } : rest;
}
