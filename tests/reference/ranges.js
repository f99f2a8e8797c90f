// The zone of a weapon that a unit is in, whatever the two bodies are.
import { zoneOf } from 'gridstrike';
import { boxOf, cornersOf, gapTo } from './bodies.js';
import { HAIR, widened, zoneOfBox } from './boxes.js';

export const RANK = { outside: 0, warn: 1, attack: 2 };
const best = (zones) => zones.reduce((a, b) => (RANK[b] > RANK[a] ? b : a));

/** For a body that has grown by `margin` all round. Discs are left to `zoneOf`, which has its own tests. */
export function zoneOfBody(shape, attacker, target, margin = 0) {
  const box = boxOf(target);
  const ofDisc = ({ x, y }, radius) => zoneOf(shape, attacker, { x, y, radius: Math.max(radius, 0) });
  if (!box) return ofDisc(target, (target.radius ?? 0) + margin);
  if (margin <= 0) return zoneOfBox(shape, attacker, widened(box, margin));
  return best([
    zoneOfBox(shape, attacker, widened(box, margin, 0)),
    zoneOfBox(shape, attacker, widened(box, 0, margin)),
    ...cornersOf(box).map((corner) => ofDisc(corner, margin)),
  ]);
}

/** How far a building's outline is from its position, along its facing. */
function wayOut(unit) {
  const { left, top, right, bottom } = boxOf(unit);
  const { x, y } = unit.forward;
  const steps = [(x > 0 ? right - unit.x : unit.x - left) / x, (y > 0 ? bottom - unit.y : unit.y - top) / y];
  return Math.min(...steps.filter(Number.isFinite).map(Math.abs)) * Math.hypot(x, y);
}

function grown(shape, by) {
  const larger = { ...shape };
  for (const size of ['radius', 'warnRadius', 'length', 'warnLength'])
    if (shape[size] !== undefined) larger[size] += by;
  if (shape.minRadius > 0) larger.minRadius += by;
  return larger;
}

/** A building's circle, which is a band round its outline. */
function zoneAround(unit, target, margin) {
  const { radius, warnRadius = radius, minRadius = 0 } = unit.weapon.shape;
  const [own, box] = [boxOf(unit), boxOf(target)];
  const body = margin + (box ? 0 : (target.radius ?? 0));
  const gaps = (box ? cornersOf(box) : [target]).map((point) => gapTo(unit, point));
  // Two boxes are nearest at a corner of one of them, unless they cross.
  const back = box ? cornersOf(own).map((corner) => gapTo(target, corner)) : [];
  const crosses =
    box && box.left < own.right && own.left < box.right && box.top < own.bottom && own.top < box.bottom;
  const nearest = (crosses ? 0 : Math.min(...gaps, ...back)) - body;
  const farthest = Math.max(...gaps) + body;
  if (minRadius > 0 && farthest < minRadius - HAIR) return 'outside';
  return nearest <= radius + HAIR ? 'attack' : nearest <= warnRadius + HAIR ? 'warn' : 'outside';
}

export function zoneOfWeapon(unit, target, margin = 0) {
  const { shape, rangeFrom } = unit.weapon;
  if (rangeFrom !== 'body') return zoneOfBody(shape, unit, target, margin);
  if (unit.footprint && (shape.kind === 'circle' || shape.degrees === 360))
    return zoneAround(unit, target, margin);
  return zoneOfBody(grown(shape, unit.footprint ? wayOut(unit) : (unit.radius ?? 0)), unit, target, margin);
}
