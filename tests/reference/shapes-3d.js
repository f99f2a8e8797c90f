// Slow, plain answers about spheres, cones and boxes, by corners and nearest points.
import { distanceOutside, zoneByDistance } from './shapes.js';

const partsOf = ({ x, y, z }) => [x, y, z];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = (a) => a.map((part) => part / Math.hypot(...a));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

function distanceToSegment([x, y], [fromX, fromY], [toX, toY]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const part = Math.min(Math.max(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy), 0), 1);
  return Math.hypot(x - fromX - part * dx, y - fromY - part * dy);
}

/** How far an offset lies outside a box that ends at `reach`; zero or less inside. */
function distanceOutsideBox({ halfWidth, halfHeight = Infinity }, reach, offset, attacker) {
  if (reach === 0 || halfWidth === 0 || halfHeight === 0) return Infinity;
  const [forward, right] = [attacker.forward, attacker.right].map((axis) => unit(partsOf(axis)));
  const [ahead, side] = [dot(offset, forward), dot(offset, right)];
  const normal = cross(forward, right);
  const [cos, sin] = [dot(forward, right), Math.hypot(...normal)];
  // Parallel directions leave only a slab.
  if (sin < 1e-12) return Math.max(-ahead, ahead - Math.min(reach, halfWidth));

  // The floor's plan, with forward as its first axis.
  const inPlan = (a, s) => [a, (s - a * cos) / sin];
  const corners = [
    inPlan(0, -halfWidth),
    inPlan(reach, -halfWidth),
    inPlan(reach, halfWidth),
    inPlan(0, halfWidth),
  ];
  const toOutline = Math.min(
    ...corners.map((corner, i) => distanceToSegment(inPlan(ahead, side), corner, corners.at(i - 1))),
  );
  const above = Math.abs(dot(offset, normal)) / sin - halfHeight;
  const overFloor = ahead >= 0 && ahead <= reach && Math.abs(side) <= halfWidth;
  return overFloor ? Math.max(above, -toOutline) : Math.hypot(toOutline, Math.max(above, 0));
}

/** The `zone`, which is to be trusted when the target's `clearance` from every edge exceeds rounding. */
export function referenceZone3D(shape, attacker, target) {
  const offset = ['x', 'y', 'z'].map((axis) => target[axis] - attacker[axis]);
  const forward = unit(partsOf(attacker.forward ?? { x: 1, y: 0, z: 0 }));
  return zoneByDistance(shape, target.radius ?? 0, (reach) =>
    shape.kind === 'rect'
      ? distanceOutsideBox(shape, reach, offset, attacker)
      : distanceOutside(shape, reach, dot(offset, forward), Math.hypot(...cross(offset, forward))),
  );
}
