import { checkList, checkObject } from '../common/check.js';
import { sideBetween } from '../common/layout.js';
import type { EdgeOptions, Point, Topology } from '../common/types.js';
import { frameOf, visibleCells, type Context, type DrawOptions, type Size } from './frame.js';

/** A level, or a `Grid`. */
export interface EdgeSource extends Size {
  topology?: Topology;
  edges?: readonly (EdgeOptions & { from: Point; to: Point })[];
  getEdges?(area: Point & Size): readonly (EdgeOptions & { from: Point; to: Point })[];
}

/** Below this many CSS pixels a cell, edges would hide the ground. */
const MIN_CELL = 3;

/** Draws thin walls solid, windows hollow and curtains dotted. A one-way edge has an arrowhead, and is thin if clear. */
export function drawEdges(context: Context, map: EdgeSource, options: DrawOptions = {}): void {
  const frame = frameOf(context, options, checkObject('map', map, 'a Grid or a level'));
  const { left, top, right, bottom } = visibleCells(frame, map);
  const { theme, pixel, layout } = frame;
  if (left >= right || top >= bottom || 1 / pixel < MIN_CELL) return;
  const edges =
    map.edges ?? map.getEdges?.({ x: left, y: top, width: right - left, height: bottom - top }) ?? [];
  if (checkList('map.edges', edges).length === 0) return;

  const shows = ({ x, y }: Point) => x >= left && x < right && y >= top && y < bottom;
  const thick = Math.max(1.5 * pixel, Math.min(0.14, 6 * pixel));
  const stroke = (width: number, color = theme.ink) => {
    context.lineWidth = width;
    context.strokeStyle = color;
    context.stroke();
  };
  context.save();
  context.lineCap = context.lineJoin = 'round';
  for (const { from, to, blocked = false, opaque = blocked, oneWay } of edges) {
    const side = (shows(from) || shows(to)) && sideBetween(layout, from, to);
    if (!side || !(blocked || opaque || oneWay)) continue;
    const { start, end } = side;
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.lineTo(end.x, end.y);
    context.setLineDash(blocked || oneWay ? [] : [0, 1.6 * thick]);
    stroke(oneWay && !opaque ? thick / 2 : thick);
    if (oneWay) {
      const share = 0.2 / Math.hypot(end.x - start.x, end.y - start.y);
      const [dx, dy] = [(end.x - start.x) * share, (end.y - start.y) * share];
      const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2];
      context.beginPath();
      context.moveTo(x - dx, y - dy);
      context.lineTo(x - 1.3 * dy, y + 1.3 * dx);
      context.lineTo(x + dx, y + dy);
      context.fillStyle = theme.ink;
      context.fill();
    } else if (!opaque) stroke(thick / 2, theme.ground);
  }
  context.restore();
}
