// Attack shapes against a box, by cutting the box down with each straight edge of the shape and measuring what is left.
import { cornersOf } from './bodies.js';
import { pairsOf } from './sight.js';

/** Above the rounding of doubles, and below any true gap between figures given in small whole and half numbers. */
export const HAIR = 1e-9;

const sidesOf = (polygon) => (polygon.length > 0 ? pairsOf([...polygon, polygon[0]]) : []);
const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
const lengthOf = ({ x, y }) => Math.hypot(x, y);

/** The part of a convex polygon where `depthOf` a point is zero or more. */
function cut(polygon, depthOf) {
  return sidesOf(polygon).flatMap(([a, b]) => {
    const [from, to] = [depthOf(a), depthOf(b)];
    return [...(from >= 0 ? [a] : []), ...(from >= 0 !== to >= 0 ? [between(a, b, from / (from - to))] : [])];
  });
}

function nearestOnSide([a, b]) {
  const along = { x: b.x - a.x, y: b.y - a.y };
  const share = -(a.x * along.x + a.y * along.y) / lengthOf(along) ** 2 || 0;
  return lengthOf(between(a, b, Math.min(Math.max(share, 0), 1)));
}

/** Whether some point of a box, with the attacker at the origin and facing along x, is in a zone that ends at `reach`. */
function touches(shape, reach, polygon, holdsAttacker) {
  if (shape.kind === 'rect') {
    // Only the far end belongs to a rect.
    const edges = [
      ({ x }) => x - 2 * HAIR,
      ({ x }) => reach + HAIR - x,
      ({ y }) => shape.halfWidth - 2 * HAIR - y,
      ({ y }) => shape.halfWidth - 2 * HAIR + y,
    ];
    return edges.reduce(cut, polygon).length > 0;
  }
  // Each half of a sector is convex.
  const half = ((shape.degrees ?? 360) * Math.PI) / 360;
  return [1, -1].some((side) => {
    const toward = (angle) => (point) => point.x * Math.cos(angle) + side * point.y * Math.sin(angle) + HAIR;
    const left = [Math.PI / 2, half - Math.PI / 2, half / 2].map(toward).reduce(cut, polygon);
    if (left.length === 0) return false;
    const nearest = holdsAttacker ? 0 : Math.min(...sidesOf(left).map(nearestOnSide));
    const farthest = Math.max(...left.map(lengthOf));
    return nearest <= reach + 100 * HAIR && farthest >= (shape.minRadius ?? 0) - 100 * HAIR;
  });
}

/** The zone that a box is in, outline included. */
export function zoneOfBox(shape, attacker, box) {
  const forward = attacker.forward ?? { x: 1, y: 0 };
  const polygon = cornersOf(box).map((corner) => {
    const [dx, dy] = [corner.x - attacker.x, corner.y - attacker.y];
    return {
      x: (dx * forward.x + dy * forward.y) / lengthOf(forward),
      y: (dy * forward.x - dx * forward.y) / lengthOf(forward),
    };
  });
  const { x, y } = attacker;
  const holdsAttacker = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const reach = shape.radius ?? shape.length;
  if (touches(shape, reach, polygon, holdsAttacker)) return 'attack';
  return touches(shape, shape.warnRadius ?? shape.warnLength ?? reach, polygon, holdsAttacker)
    ? 'warn'
    : 'outside';
}

export const widened = ({ left, top, right, bottom }, dx, dy = dx) => ({
  left: left - dx,
  top: top - dy,
  right: right + dx,
  bottom: bottom + dy,
});
