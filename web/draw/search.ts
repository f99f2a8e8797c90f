import { checkList, checkObject } from '../common/check.js';
import { MAX_SIDE } from '../common/constants.js';
import { centreIn } from '../common/layout.js';
import { firstWhere } from '../common/scan.js';
import type { Point } from '../common/types.js';
import { addCell, frameOf, visibleCells, type Context, type DrawOptions, type Frame } from './frame.js';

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

const EVERY_CELL = { width: MAX_SIDE, height: MAX_SIDE };

function writeScores(context: Context, frame: Frame, { xy, g, h, f }: SearchCells): void {
  const { left, top, right, bottom } = visibleCells(frame, EVERY_CELL);
  const side = 1 / frame.pixel;
  const write = (scores: ArrayLike<number>, font: string, across: number, down: number) => {
    context.font = `${font} system-ui, sans-serif`;
    for (let node = firstFrom(xy, top); xy[2 * node + 1] < bottom; node++) {
      if (xy[2 * node] < left || xy[2 * node] >= right) continue;
      const { x, y } = centreIn(frame.layout, xy[2 * node], xy[2 * node + 1]);
      context.fillText(short(scores[node]), (x + across) * side, (y + down) * side);
    }
  };
  write(f, `600 ${side >= ROOM_FOR_ALL ? 14 : 11}px`, 0, side >= ROOM_FOR_ALL ? 0.12 : 0.02);
  if (side < ROOM_FOR_ALL) return;
  write(g, '10px', -0.23, -0.28);
  write(h, '10px', 0.23, -0.28);
}

/** Draws a search under way: closed cells filled, open cells outlined, and their scores where there is room. */
export function drawSearch(context: Context, search: SearchView, options: DrawOptions = {}): void {
  const frame = frameOf(context, options);
  const { open, closed, current } = checkObject('search', search);
  checkList('search.open.xy', open?.xy);
  checkList('search.closed.xy', closed?.xy);
  const { theme, pixel } = frame;
  const { left, top, right, bottom } = visibleCells(frame, EVERY_CELL);
  const inset = pixel < 0.12 ? 1.5 * pixel : 0;
  const opacity = context.globalAlpha;
  const trace = (cells: Point[], gap: number) => {
    context.beginPath();
    for (const { x, y } of cells) addCell(context, frame, x, y, 1 - 2 * gap);
  };
  context.save();
  context.lineWidth = 1.5 * pixel;
  for (const [{ xy }, color, fill] of [
    [closed, theme.path, 0.22],
    [open, theme.safe, inset > 0 ? 0.12 : 0.9],
  ] as const) {
    context.fillStyle = context.strokeStyle = color;
    context.globalAlpha = opacity * fill;
    const outlined: Point[] = [];
    for (let at = 2 * firstFrom(xy, top); xy[at + 1] < bottom; at += 2) {
      const [x, y] = [xy[at], xy[at + 1]];
      if (x < left || x >= right) continue;
      if (xy === open.xy && inset > 0) outlined.push({ x, y });
      if (frame.isHex) {
        trace([{ x, y }], inset);
        context.fill();
        continue;
      }
      // With no gaps between cells, a run along a row is one rectangle.
      let run = 1;
      while (inset === 0 && xy[at + 2] === x + run && xy[at + 3] === y) [run, at] = [run + 1, at + 2];
      context.fillRect(x + inset, y + inset, run - 2 * inset, 1 - 2 * inset);
    }
    context.globalAlpha = opacity;
    trace(outlined, inset);
    context.stroke();
  }
  context.fillStyle = context.strokeStyle = theme.ink;
  context.lineWidth = 2.5 * pixel;
  trace(current ? [current] : [], 0);
  context.stroke();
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
