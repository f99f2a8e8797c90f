import type { Point, UnitArrays } from 'gridstrike';
import { firstWhere } from '../../common/scan.js';

const SHOT_SECONDS = 0.1;
/** More would only be a blur. */
const MAX_SHOTS = 250;

/** Where a unit is in arrays that are in order of id, or -1. */
export function indexOfUnit(units: UnitArrays, id: number): number {
  const at = firstWhere(units.count, (index) => units.id[index] >= id);
  return at < units.count && units.id[at] === id ? at : -1;
}

function positionOf(units: UnitArrays, id: number): Point | undefined {
  const at = indexOfUnit(units, id);
  return at < 0 ? undefined : { x: units.xy[2 * at], y: units.xy[2 * at + 1] };
}

/** Recent attacks, as lines to draw. */
export class Shots {
  list: { from: Point; to: Point; left: number }[] = [];

  age(seconds: number): void {
    this.list = this.list.filter((shot) => (shot.left -= seconds) > 0);
  }

  /** A unit that the attack killed is only in the frame before. */
  add(attacker: number, target: number, now: UnitArrays, before: UnitArrays): void {
    if (this.list.length >= MAX_SHOTS) return;
    const [from, to] = [attacker, target].map((id) => positionOf(now, id) ?? positionOf(before, id));
    if (from && to) this.list.push({ from, to, left: SHOT_SECONDS });
  }
}
