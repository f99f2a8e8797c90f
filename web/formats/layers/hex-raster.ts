// A shape covers the hexes whose centres it holds. Where it cuts the step between two other centres, it covers the
// nearer, so no walk crosses it, however thin it is. Steps lie on three families of parallel lines, which are scanned.
import { cellIn, centreIn, type Layout } from '../../common/layout.js';
import { shiftsColumns } from '../../common/topology.js';
import type { Point, Topology } from '../../common/types.js';
import type { Reading } from '../input/reading.js';
import type { SpanHandler } from './raster.js';
import { boxAround, contains, mapOutline, rectangle, segmentsOf, type Box, type Outline } from './scene.js';

/** Breaks ties the same way whatever the rounding. */
const NUDGE = 1e-7;

/** Each is its own inverse, and turns one family into the lines of whole y, with centres at whole x. */
const FAMILIES: ((point: Point) => Point)[] = [
  (point) => point,
  ({ x, y }) => ({ x: y, y: x }),
  ({ x, y }) => ({ x, y: -x - y }),
];

/** The stretches of each line of whole y that an outline holds. A line holds only the points where it crosses. */
function scan(
  reading: Reading,
  outline: Outline,
  clip: Box,
  visit: (y: number, from: number, to: number) => void,
): void {
  const crossings = new Map<number, number[]>();
  for (const segment of segmentsOf(outline)) {
    const [top, bottom] = segment[0].y <= segment[1].y ? segment : [segment[1], segment[0]];
    const first = Math.max(clip.y, Math.ceil(top.y - NUDGE));
    const last = Math.min(clip.y + clip.height, Math.ceil(bottom.y + (outline.closed ? -NUDGE : NUDGE)) - 1);
    reading.spend(4 + 8 * Math.max(0, last - first));
    for (let y = first; y <= last; y++) {
      const share = Math.min(1, Math.max(0, (y - top.y) / (bottom.y - top.y) || 0));
      if (!crossings.has(y)) crossings.set(y, []);
      crossings.get(y)!.push(top.x + share * (bottom.x - top.x));
    }
  }
  const stride = outline.closed ? 2 : 1;
  for (const [y, xs] of crossings) {
    xs.sort((a, b) => a - b);
    for (let at = stride - 1; at < xs.length; at += stride) visit(y, xs[at - stride + 1], xs[at]);
  }
}

/** Reports the hexes of `clip` that an outline, given in the layout's plane, covers. */
export function rasterizeHexes(
  reading: Reading,
  outline: Outline,
  { topology, layout }: { topology: Topology; layout: Layout },
  clip: Box,
  onSpan: SpanHandler,
): void {
  const [along, across] = shiftsColumns(topology) ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const { pitch } = layout;
  const zero = centreIn(layout, 0, 0);
  const toAxial = (point: Point): Point => {
    const y = (point[across] - zero[across]) / pitch[across];
    return { x: (point[along] - zero[along]) / pitch[along] - y / 2, y };
  };
  const cover = (point: Point): void => {
    const cell = cellIn(layout, point);
    if (contains(clip, cell)) onSpan(cell.y, cell.x, cell.x + 1);
  };
  const margin = { x: clip.x - 1, y: clip.y - 1, width: clip.width + 2, height: clip.height + 2 };
  const corners = rectangle(margin).points.map(({ x, y }) => toAxial(centreIn(layout, x, y)));
  const centre = { x: 0, y: 0 };
  let isMet = false;
  for (const [family, turn] of FAMILIES.entries()) {
    const reach = boxAround(corners.map(turn).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })));
    const turned = mapOutline(outline, (point) => turn(toAxial(point)));
    scan(reading, turned, reach, (y, from, to) => {
      isMet = true;
      let [first, last] = [Math.ceil(from - NUDGE), Math.floor(to + NUDGE)];
      if (first > last) first = last = Math.round((from + to) / 2 + NUDGE);
      else if (family > 0 && outline.closed) return;
      [first, last] = [Math.max(first, reach.x), Math.min(last, reach.x + reach.width)];
      reading.spend(2 * Math.max(0, last - first));
      for (let x = first; x <= last; x++) {
        const axial = turn({ x, y });
        centre[along] = zero[along] + (axial.x + axial.y / 2) * pitch[along];
        centre[across] = zero[across] + axial.y * pitch[across];
        cover(centre);
      }
    });
  }
  // A speck between three centres cuts no step.
  if (!isMet) cover(outline.points[0]);
}
