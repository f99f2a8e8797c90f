// Where a unit's body lies: a disc, or the box of a building.
import { rectangle, sameCell } from './map.js';
import { cellOf, isSegmentClear } from './sight.js';

/** A building's outline, or undefined. */
export function boxOf({ x, y, footprint }) {
  if (!footprint) return undefined;
  const { width, height } = footprint;
  const [left, top] = [Math.floor(x - width / 2 + 0.5), Math.floor(y - height / 2 + 0.5)];
  return { left, top, right: left + width, bottom: top + height };
}

/** In order round the box. */
export const cornersOf = ({ left, top, right, bottom }) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

export function isUnder(unit, { x, y }) {
  const box = boxOf(unit);
  return box !== undefined && x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

/** The cells of a map that a unit stands on. */
export function cellsOf(map, unit) {
  const box = boxOf(unit);
  if (!box) return [cellOf(unit)];
  return rectangle({ x: box.left, y: box.top }, box.right - box.left, box.bottom - box.top).filter(
    ({ x, y }) => x >= 0 && y >= 0 && x < map.width && y < map.height,
  );
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far a point is outside a body. Inside, it is less than zero by the depth. */
export function gapTo(unit, point) {
  const box = boxOf(unit);
  if (!box) return distance(unit, point) - (unit.radius ?? 0);
  const dx = Math.max(box.left - point.x, point.x - box.right);
  const dy = Math.max(box.top - point.y, point.y - box.bottom);
  return dx > 0 && dy > 0 ? Math.hypot(dx, dy) : Math.max(dx, dy);
}

/** The point of a building that is nearest to another, or the position of any other unit. */
export function nearestOf(unit, { x, y }) {
  const box = boxOf(unit);
  if (!box) return unit;
  return { x: Math.min(Math.max(x, box.left), box.right), y: Math.min(Math.max(y, box.top), box.bottom) };
}

/** All that sight asks of a map, with the cells of these units' footprints clear. */
export const seenPast = (map, units) => ({
  topology: map.topology,
  edge: (a, b) => map.edge(a, b),
  isOpaque: (x, y) => map.isOpaque(x, y) && !units.some((unit) => isUnder(unit, { x, y })),
});

/** Whether one unit sees another. The footprints of `others` do not stop it either. */
export const unitSees = (map, a, b, others = []) =>
  sameCell(cellOf(a), cellOf(b)) ||
  isSegmentClear(seenPast(map, [a, b, ...others]), a, b, [cellOf(a), cellOf(b)]);
