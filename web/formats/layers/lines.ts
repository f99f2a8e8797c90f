// Finds the parts of an outline that run along the sides of cells.
import { cellIn, centreIn, sidesAround, type Layout } from '../../common/layout.js';
import type { Point } from '../../common/types.js';
import { centreOf, boxAround, mapOutline, segmentsOf, thicknessOf, type Outline } from './scene.js';

/** How far from a side, in cells, a line may stray: two pixels of a small tile. */
const SLACK = 1 / 8 + 1e-6;

/** Sides in a row. `left` and `right` are the centres beside the first, and `step` leads to the next. */
export interface Run {
  left: Point;
  right: Point;
  step: Point;
  count: number;
}

/** The sides that a segment covers, or undefined if it leaves them. A short one may cover none. */
function runAlong(layout: Layout, a: Point, b: Point): Run | undefined {
  const { unit, corners } = layout;
  const cell = cellIn(layout, centreOf(boxAround([a, b])));
  const centre = centreIn(layout, cell.x, cell.y);
  let found: Run | undefined;
  for (const { start, end, beyond } of sidesAround(layout, centre)) {
    const step = { x: end.x - start.x, y: end.y - start.y };
    const [dx, dy] = [step.x / unit.width, step.y / unit.height];
    const length = Math.sqrt(dx * dx + dy * dy);
    const [p, q] = [a, b].map((point) => {
      const [x, y] = [(point.x - start.x) / unit.width, (point.y - start.y) / unit.height];
      return { along: (x * dx + y * dy) / length / length, off: Math.abs(x * dy - y * dx) / length };
    });
    const [from, to, slack] = [Math.min(p.along, q.along), Math.max(p.along, q.along), SLACK / length];
    // Only a square's side goes straight on into another.
    const overshoots = corners.length > 4 && (from < -slack || to > 1 + slack);
    if (!(p.off <= SLACK && q.off <= SLACK) || overshoots) continue;
    const least = Math.min(slack, 0.5);
    const first = Math.floor(from + least);
    // A line that is drawn in very short pieces must still cover each side once.
    const isShort = to - from <= 2 * least && Math.floor(from - 0.5) === Math.floor(to - 0.5);
    const count = isShort ? 0 : Math.ceil(to - least) - first;
    const [left, right] = (p.along < q.along ? [centre, beyond] : [beyond, centre]).map(({ x, y }) => ({
      x: x + first * step.x,
      y: y + first * step.y,
    }));
    if (!found || count > found.count) found = { left, right, step, count };
  }
  return found;
}

/**
 * Parts an outline into the sides that it runs along, and what is left of it. A polygon counts only if it is thin
 * and keeps to sides all the way round.
 */
export function partOutline(layout: Layout, outline: Outline): { runs: Run[]; rest: Outline[] } {
  const whole = { runs: [], rest: [outline] };
  const inCells = ({ x, y }: Point): Point => ({ x: x / layout.unit.width, y: y / layout.unit.height });
  if (outline.closed && thicknessOf(segmentsOf(mapOutline(outline, inCells))) > 2 * SLACK) return whole;
  const runs: Run[] = [];
  const rest: Outline[] = [];
  for (const points of segmentsOf(outline)) {
    const run = runAlong(layout, ...points);
    if (!run && outline.closed) return whole;
    if (!run) rest.push({ points, closed: false });
    else if (run.count > 0) runs.push(run);
  }
  return runs.length > 0 ? { runs, rest } : whole;
}
