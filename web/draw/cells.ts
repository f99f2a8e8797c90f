import { checkList, checkObject } from '../common/check.js';
import { MAX_SIDE } from '../common/constants.js';
import type { Point, Topology } from '../common/types.js';
import {
  frameOf,
  showsOutlines,
  visibleCells,
  type Context,
  type DrawOptions,
  type Frame,
  type Size,
} from './frame.js';
import { packColor, paintCells, traceOutline } from './raster.js';

/** What `movementRange`, `fieldOfView` and `cellsIn` give, or any cells. */
export type CellsView = { xy: ArrayLike<number> } | readonly Point[];

export interface CellsOptions extends DrawOptions {
  /** Defaults to the theme's `path`, and for what a field of view leaves out to a dark veil. */
  color?: string;
}

/** x0, y0, x1, y1, …. */
export function xyOf(name: string, view: CellsView): ArrayLike<number> {
  if ('xy' in checkObject(name, view))
    return checkList(`${name}.xy`, (view as { xy: unknown }).xy) as number[];
  return (checkList(name, view) as Point[]).flatMap(({ x, y }) => [x, y]);
}

/** Tells which of the cells in sight, or next to those, are listed. Its `size` holds them all. */
function maskOf(frame: Frame, xy: ArrayLike<number>): { has: (x: number, y: number) => boolean; size: Size } {
  const shown = visibleCells(frame, { width: MAX_SIDE, height: MAX_SIDE });
  let [left, top, right, bottom] = [MAX_SIDE, MAX_SIDE, 0, 0];
  const each = (visit: (x: number, y: number) => void) => {
    for (let at = 0; at + 1 < xy.length; at += 2) {
      const [x, y] = [Math.floor(xy[at]), Math.floor(xy[at + 1])];
      if (x >= shown.left - 1 && x <= shown.right && y >= shown.top - 1 && y <= shown.bottom) visit(x, y);
    }
  };
  each((x, y) => {
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
  });
  const width = Math.max(0, right - left);
  const mask = new Uint8Array(width * Math.max(0, bottom - top));
  each((x, y) => (mask[(y - top) * width + x - left] = 1));
  return {
    has: (x, y) =>
      x >= left && x < right && y >= top && y < bottom && mask[(y - top) * width + x - left] === 1,
    size: { width: right, height: bottom },
  };
}

/** Tints some cells, and outlines them as a whole. */
export function drawCells(context: Context, cells: CellsView, options: CellsOptions = {}): void {
  const frame = frameOf(context, options);
  const { has, size } = maskOf(frame, xyOf('cells', cells));
  const { color = frame.theme.path } = options;
  const tint = packColor(color, 0.25);
  paintCells(
    context,
    frame,
    size,
    (x, y) => +has(x, y),
    (listed) => listed && tint,
  );
  if (!showsOutlines(frame)) return;
  context.save();
  context.beginPath();
  traceOutline(context, frame, size, has);
  context.strokeStyle = color;
  context.lineWidth = 2 * frame.pixel;
  context.lineCap = 'round';
  context.stroke();
  context.restore();
}

/** Veils the cells of a map that a field of view leaves out. */
export function drawFieldOfView(
  context: Context,
  map: Size & { topology?: Topology },
  view: CellsView,
  options: CellsOptions = {},
): void {
  const frame = frameOf(context, options, checkObject('map', map, 'a Grid or a level'));
  const { has } = maskOf(frame, xyOf('view', view));
  const veil = packColor(options.color ?? '#00000099');
  paintCells(
    context,
    frame,
    map,
    (x, y) => +has(x, y),
    (seen) => (seen ? 0 : veil),
  );
}
