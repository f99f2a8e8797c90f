import { isRoute } from '../common/route.js';
import type { Point } from '../common/types.js';
import { xyOf } from './cells.js';
import { frameOf, type Context, type DrawOptions } from './frame.js';

export interface LineOptions extends DrawOptions {
  /** Defaults to the theme's `path`. */
  color?: string;
  dashed?: boolean;
  /** In CSS pixels. Defaults to 2. */
  width?: number;
}

/** Draws a path through the centres of its cells, or a line through a route's corners or any points. */
export function drawPath(
  context: Context,
  path: { xy: ArrayLike<number> } | readonly Point[],
  options: LineOptions = {},
): void {
  const { theme, pixel, layout, left, top, right, bottom } = frameOf(context, options);
  const xy = xyOf('path', path);
  const offset = 'xy' in path && !isRoute(path) ? 0.5 : 0;
  const pointAt = (at: number) => layout.toPlane({ x: xy[at] + offset, y: xy[at + 1] + offset });
  context.save();
  context.beginPath();
  let joined = false;
  for (let at = 2; at + 1 < xy.length; at += 2) {
    const { x: fromX, y: fromY } = pointAt(at - 2);
    const { x, y } = pointAt(at);
    const visible =
      Math.max(x, fromX) >= left &&
      Math.min(x, fromX) <= right &&
      Math.max(y, fromY) >= top &&
      Math.min(y, fromY) <= bottom;
    if (visible && !joined) context.moveTo(fromX, fromY);
    if (visible) context.lineTo(x, y);
    joined = visible;
  }
  context.lineJoin = 'round';
  context.lineWidth = (options.width ?? 2) * pixel;
  context.strokeStyle = options.color ?? theme.path;
  context.setLineDash(options.dashed ? [6 * pixel, 4 * pixel] : []);
  context.stroke();
  context.restore();
}
