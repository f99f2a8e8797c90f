import type { Reading } from '../input/reading.js';
import { segmentsOf, thicknessOf, type Box, type Outline } from './scene.js';

/** Cells `from` up to, but not including, `to` in row `y`. */
export type SpanHandler = (y: number, from: number, to: number) => void;

/** How far a shape may stray into a cell and leave it open: drawing by hand overshoots by a pixel or two. */
const SLACK = 0.1;
/** Rounding must not put a line that runs along a cell's edge on both sides of it. */
const NUDGE = 1e-7;

/** Reports the cells within `clip` that an outline, given in cells, reaches into. Spans may overlap. */
export function rasterize(reading: Reading, outline: Outline, clip: Box, onSpan: SpanHandler): void {
  const edges = segmentsOf(outline);
  // A thin shape gets less slack, so that it cannot vanish between two rows of cells.
  const slack = outline.closed ? Math.min(SLACK, thicknessOf(edges) / 4) : 0;
  const [near, far] = [slack - NUDGE, 1 - slack - 2 * NUDGE];
  const span = (y: number, left: number, right: number): void => {
    const from = Math.max(clip.x, left);
    const to = Math.min(clip.x + clip.width, right + 1);
    reading.spend(4 + Math.max(0, to - from) / 32);
    if (from < to) onSpan(y, from, to);
  };
  const crossings = new Map<number, number[]>();
  reading.spend(edges.length);
  for (const edge of edges) {
    const [top, bottom] = edge[0].y <= edge[1].y ? edge : [edge[1], edge[0]];
    const xAt = (y: number): number => top.x + ((y - top.y) / (bottom.y - top.y)) * (bottom.x - top.x);
    const lastRow = Math.min(clip.y + clip.height - 1, Math.floor(bottom.y - near));
    for (let y = Math.max(clip.y, Math.ceil(top.y - far)); y <= lastRow; y++) {
      const enters = top.y >= y + near ? top.x : xAt(y + near);
      const leaves = bottom.y <= y + far ? bottom.x : xAt(y + far);
      span(y, Math.ceil(Math.min(enters, leaves) - far), Math.floor(Math.max(enters, leaves) - near));
      if (!outline.closed || top.y > y + 0.5 || bottom.y <= y + 0.5) continue;
      reading.spend(8);
      if (!crossings.has(y)) crossings.set(y, []);
      crossings.get(y)!.push(xAt(y + 0.5));
    }
  }
  for (const [y, xs] of crossings) {
    xs.sort((a, b) => a - b);
    for (let at = 1; at < xs.length; at += 2) span(y, Math.ceil(xs[at - 1] - 0.5), Math.floor(xs[at] - 0.5));
  }
}
