import { checkList, checkObject } from '../common/check.js';
import { firstWhere } from '../common/scan.js';
import type { Point } from '../common/types.js';
import { frameOf, isVisible, type Context, type DrawOptions, type Frame } from './frame.js';

/** What `search.open()` and `search.closed()` give: cells in row order. */
export interface SearchCells {
  xy: ArrayLike<number>;
  g: ArrayLike<number>;
  h: ArrayLike<number>;
  f: ArrayLike<number>;
}

export interface SearchView {
  open: SearchCells;
  closed: SearchCells;
  /** The cell that was closed last. */
  current?: Point;
}

/** CSS pixels to a cell from which f fits in it, and g and h too. */
const ROOM_FOR_F = 28;
const ROOM_FOR_ALL = 52;

const short = (value: number) => value.toFixed(value >= 100 ? 0 : 1).replace(/\.0$/, '');

/** The first cell in or below a row. */
function firstFrom(xy: ArrayLike<number>, row: number): number {
  return firstWhere(xy.length >> 1, (node) => xy[2 * node + 1] >= row);
}

function writeScores(context: Context, frame: Frame, { xy, g, h, f }: SearchCells): void {
  const side = 1 / frame.pixel;
  const write = (scores: ArrayLike<number>, font: string, across: number, down: number) => {
    context.font = `${font} system-ui, sans-serif`;
    for (let node = firstFrom(xy, frame.top - 1); xy[2 * node + 1] < frame.bottom; node++) {
      const [x, y] = [xy[2 * node] + across, xy[2 * node + 1] + down];
      if (isVisible(frame, x, y, 1)) context.fillText(short(scores[node]), x * side, y * side);
    }
  };
  write(f, `600 ${side >= ROOM_FOR_ALL ? 14 : 11}px`, 0.5, side >= ROOM_FOR_ALL ? 0.62 : 0.52);
  if (side < ROOM_FOR_ALL) return;
  write(g, '10px', 0.27, 0.22);
  write(h, '10px', 0.73, 0.22);
}

/** Draws a search under way: closed cells filled, open cells outlined, and their scores where there is room. */
export function drawSearch(context: Context, search: SearchView, options: DrawOptions = {}): void {
  const frame = frameOf(context, options);
  const { open, closed, current } = checkObject('search', search);
  checkList('search.open.xy', open?.xy);
  checkList('search.closed.xy', closed?.xy);
  const { theme, pixel } = frame;
  const inset = pixel < 0.12 ? 1.5 * pixel : 0;
  const opacity = context.globalAlpha;
  context.save();
  for (const [{ xy }, color, fill] of [
    [closed, theme.path, 0.22],
    [open, theme.safe, inset > 0 ? 0.12 : 0.9],
  ] as const) {
    context.fillStyle = context.strokeStyle = color;
    context.globalAlpha = opacity * fill;
    context.beginPath();
    for (let at = 2 * firstFrom(xy, frame.top - 1); xy[at + 1] < frame.bottom; at += 2) {
      const [x, y] = [xy[at], xy[at + 1]];
      if (!isVisible(frame, x, y, 1)) continue;
      // With no gaps between cells, a run along a row is one rectangle.
      let run = 1;
      while (inset === 0 && xy[at + 2] === x + run && xy[at + 3] === y) [run, at] = [run + 1, at + 2];
      context.fillRect(x + inset, y + inset, run - 2 * inset, 1 - 2 * inset);
      if (xy === open.xy && inset > 0) context.rect(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset);
    }
    context.globalAlpha = opacity;
    context.lineWidth = 1.5 * pixel;
    context.stroke();
  }
  context.fillStyle = context.strokeStyle = theme.ink;
  context.lineWidth = 2.5 * pixel;
  if (current) context.strokeRect(current.x, current.y, 1, 1);
  if (1 / pixel >= ROOM_FOR_F) {
    // Browsers round tiny font sizes, so text is set in pixels.
    context.scale(pixel, pixel);
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    writeScores(context, frame, closed);
    writeScores(context, frame, open);
  }
  context.restore();
}
