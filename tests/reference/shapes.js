// Slow, plain answers about attack shapes, by angles and nearest points rather than the engine's squares.
import { offsetBetween, stepsApart } from './board.js';
import { cellOf, centreOf } from './sight.js';

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** How far a point lies outside a zone that ends at `reach`; zero or less inside. */
export function distanceOutside(shape, reach, ahead, side) {
  if (shape.kind === 'rect') {
    if (reach === 0 || shape.halfWidth === 0) return Infinity;
    const depth = Math.min(ahead, reach - ahead, shape.halfWidth - side);
    return depth >= 0
      ? -depth
      : Math.hypot(ahead - clamp(ahead, 0, reach), Math.max(side - shape.halfWidth, 0));
  }
  const inner = shape.minRadius ?? 0;
  const distance = Math.hypot(ahead, side);
  const fromRing = Math.max(distance - reach, inner > 0 ? inner - distance : -Infinity);
  if (shape.kind === 'circle' || shape.degrees === 360) return fromRing;
  const half = (shape.degrees * Math.PI) / 360;
  const along = clamp(ahead * Math.cos(half) + side * Math.sin(half), inner, reach);
  const fromEdge = Math.hypot(ahead - along * Math.cos(half), side - along * Math.sin(half));
  return Math.atan2(side, ahead) <= half ? Math.max(fromRing, -fromEdge) : fromEdge;
}

/** The zone of a target whose centre lies `outside(reach)` beyond a zone of that reach. */
export function zoneByDistance(shape, radius, outside) {
  const reach = shape.radius ?? shape.length;
  const warnReach = shape.warnRadius ?? shape.warnLength ?? reach;
  const [attack, warn] = [reach, warnReach].map((end) => outside(end) - radius);
  const zone = attack <= 0 ? 'attack' : warn <= 0 ? 'warn' : 'outside';
  return { zone, clearance: Math.min(Math.abs(attack), Math.abs(warn)) };
}

/** The `zone`, which is to be trusted when the target's `clearance` from every edge exceeds rounding. */
export function referenceZone(shape, attacker, target) {
  const { x, y } = attacker.forward ?? { x: 1, y: 0 };
  const [dx, dy, length] = [target.x - attacker.x, target.y - attacker.y, Math.hypot(x, y)];
  const [ahead, side] = [(dx * x + dy * y) / length, Math.abs(dx * y - dy * x) / length];
  return zoneByDistance(shape, target.radius ?? 0, (reach) => distanceOutside(shape, reach, ahead, side));
}

/** The same for the centre of a cell. On hexes, the distances of circles and sectors count steps. */
export function referenceZoneOfCell({ topology }, shape, attacker, cell) {
  if (topology === 'square') return referenceZone(shape, attacker, centreOf(cell));
  const own = cellOf(attacker);
  const [pose, offset] = [{ ...attacker, x: 0, y: 0 }, offsetBetween(topology, own, cell)];
  if (shape.kind === 'rect') return referenceZone(shape, pose, offset);
  const steps = stepsApart(topology, own, cell);
  if (steps > shape.radius || steps < (shape.minRadius ?? 0)) return { zone: 'outside', clearance: Infinity };
  if (steps === 0) return { zone: 'attack', clearance: Infinity };
  return referenceZone({ kind: shape.kind, degrees: shape.degrees, radius: 2 * steps }, pose, offset);
}

// cos² of half the opening, in quarters, signed like the cosine.
const QUARTERS = { 0: 4n, 60: 3n, 90: 2n, 120: 1n, 180: 0n, 240: -1n, 270: -2n, 300: -3n, 360: -4n };
export const EXACT_DEGREES = Object.keys(QUARTERS).map(Number);

/** Whether a point is in the attack zone, in unbounded whole numbers. Vectors are arrays of 2 or 3. */
export function exactlyInside(shape, offset, forward, right = [-forward[1], forward[0]]) {
  const dot = (a, b) => a.reduce((sum, value, i) => sum + BigInt(value) * BigInt(b[i]), 0n);
  const squared = (value) => BigInt(value) ** 2n;
  const [ahead, distance] = [dot(offset, forward), dot(offset, offset)];
  if (shape.kind === 'rect') {
    return (
      ahead > 0n &&
      ahead ** 2n <= squared(shape.length) * dot(forward, forward) &&
      dot(offset, right) ** 2n < squared(shape.halfWidth) * dot(right, right)
    );
  }
  if (distance > squared(shape.radius) || distance < squared(shape.minRadius ?? 0)) return false;
  if (shape.kind === 'circle') return true;
  return (
    4n * ahead * (ahead < 0n ? -ahead : ahead) >= QUARTERS[shape.degrees] * distance * dot(forward, forward)
  );
}
