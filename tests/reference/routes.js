// The shortest line for a disc among walls and blocked edges, by a visibility graph.
import { neighborsOf, squaredDistance } from './board.js';

/** A point is taken for a very small disc, so that it keeps to one side of a thin wall. */
const LEAST_RADIUS = 1e-6;
const POLYGON_SIDES = 16;

export const lengthOf = (a, b) => Math.sqrt(squaredDistance(a, b));

/** The side that two squares share, as its two ends. */
export function sideBetween(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return [{ x, y }, a.x === b.x ? { x: x + 1, y } : { x, y: y + 1 }];
}

/** The sides that keep a disc away: those of its walls and of the grid, and those that it crosses neither way. */
export function barriersOf(map, steps) {
  const padded = { topology: 'square', width: map.width + 2, height: map.height + 2 };
  const around = ({ x, y }) =>
    neighborsOf(padded, { x: x + 1, y: y + 1 }).map((near) => ({ x: near.x - 1, y: near.y - 1 }));
  const isBarred = (a, b) =>
    steps.cost(b) === -1 || (map.indexOf(a) < map.indexOf(b) && !steps.crosses(a, b) && !steps.crosses(b, a));
  return map
    .cells()
    .filter((cell) => steps.cost(cell) !== -1)
    .flatMap((cell) =>
      around(cell)
        .filter((near) => isBarred(cell, near))
        .map((near) => sideBetween(cell, near)),
    );
}

function distanceToSegment(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy) || 0;
  const along = Math.min(Math.max(share, 0), 1);
  return Math.hypot(a.x + along * dx - point.x, a.y + along * dy - point.y);
}

/** The least distance between two segments. */
export function gapBetweenSegments(a, b, c, d) {
  const side = (p, q, r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
  return Math.min(
    distanceToSegment(a, c, d),
    distanceToSegment(b, c, d),
    distanceToSegment(c, a, b),
    distanceToSegment(d, a, b),
  );
}

/** Whether a disc can go from one point to another without overlapping a barrier. */
export function slides(barriers, a, b, radius) {
  const [left, right] = [Math.min(a.x, b.x) - radius, Math.max(a.x, b.x) + radius];
  const [top, bottom] = [Math.min(a.y, b.y) - radius, Math.max(a.y, b.y) + radius];
  const isNear = (c, d) => d.x >= left && c.x <= right && d.y >= top && c.y <= bottom;
  return !barriers.some(([c, d]) => isNear(c, d) && gapBetweenSegments(a, b, c, d) < radius);
}

/**
 * A function that gives the length of the shortest line between two points. Each corner is rounded by a polygon
 * just outside its arc, which makes a bend at most 1.3% too long: under 0.01 cells for a right angle and radius 0.5.
 */
export function shortestLines(barriers, discRadius = 0) {
  const radius = Math.max(discRadius, LEAST_RADIUS);
  const [reach, clear] = [radius / Math.cos(Math.PI / POLYGON_SIDES), radius * (1 - 1e-6)];
  const corners = [...new Map(barriers.flat().map((end) => [`${end.x} ${end.y}`, end])).values()];
  const bends = corners
    .filter((corner) => !isMidway(barriers, corner))
    .flatMap(({ x, y }) =>
      Array.from({ length: POLYGON_SIDES }, (_, k) => {
        const angle = ((2 * k + 1) * Math.PI) / POLYGON_SIDES;
        const outward = { x: Math.cos(angle), y: Math.sin(angle) };
        return { x: x + reach * outward.x, y: y + reach * outward.y, outward };
      }),
    )
    .filter((bend) => slides(barriers, bend, bend, clear));

  // A shortest line only grazes a polygon, so no other need be tried.
  const grazes = ({ x, y, outward }, other, length) =>
    !outward ||
    Math.abs((other.x - x) * outward.x + (other.y - y) * outward.y) <=
      length * Math.sin(Math.PI / POLYGON_SIDES) + LEAST_RADIUS * 10;

  return (from, to) => {
    const open = new Map([[from, 0], ...[to, ...bends].map((point) => [point, Infinity])]);
    for (;;) {
      let [here, least] = [undefined, Infinity];
      for (const [point, length] of open)
        if (length + lengthOf(point, to) < least) [here, least] = [point, length + lengthOf(point, to)];
      if (here === undefined || here === to) return least;
      const soFar = open.get(here);
      open.delete(here);
      for (const [point, length] of open) {
        const leg = lengthOf(here, point);
        if (soFar + leg >= length || !grazes(here, point, leg) || !grazes(point, here, leg)) continue;
        if (slides(barriers, here, point, clear)) open.set(point, soFar + leg);
      }
    }
  };
}

/** Whether a straight barrier runs on through a point, so that no shortest line bends there. */
function isMidway(barriers, { x, y }) {
  const has = (fromX, fromY, toX, toY) =>
    barriers.some(([c, d]) => c.x === fromX && c.y === fromY && d.x === toX && d.y === toY);
  return (has(x - 1, y, x, y) && has(x, y, x + 1, y)) || (has(x, y - 1, x, y) && has(x, y, x, y + 1));
}
