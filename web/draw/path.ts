import { checkList, checkObject } from '../common/check.js';
import type { Point } from '../common/types.js';
import { frameOf, type Context, type DrawOptions } from './frame.js';

export interface LineOptions extends DrawOptions {
  /** Defaults to the theme's `path`. */
  color?: string;
  dashed?: boolean;
  /** In CSS pixels. Defaults to 2. */
  width?: number;
}

function flat(points: readonly Point[]): number[] {
  checkList('path', points);
  return points.flatMap(({ x, y }) => [x, y]);
}

/** Draws a path through the centres of its cells, or a line through points such as `world.route` gives. */
export function drawPath(
  context: Context,
  path: { xy: ArrayLike<number> } | readonly Point[],
  options: LineOptions = {},
): void {
  const { theme, pixel, left, top, right, bottom } = frameOf(context, options);
  const xy =
    'xy' in checkObject('path', path) ? (path as { xy: ArrayLike<number> }).xy : flat(path as Point[]);
  checkList('path.xy', xy);
  const offset = 'xy' in path ? 0.5 : 0;
  context.save();
  context.beginPath();
  let joined = false;
  for (let at = 2; at + 1 < xy.length; at += 2) {
    const fromX = xy[at - 2] + offset;
    const fromY = xy[at - 1] + offset;
    const x = xy[at] + offset;
    const y = xy[at + 1] + offset;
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
