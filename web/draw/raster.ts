import { checkList, reject } from '../common/check.js';
import { cellIn, centreIn, sidesAround } from '../common/layout.js';
import { addCell, showsOutlines, visibleCells, type Context, type Frame, type Size } from './frame.js';

/** A value for each cell: in row order, or on request where a copy of them all could be vast. */
export type CellValues = ArrayLike<number> | ((x: number, y: number) => number);

export const readerOf = (values: CellValues, { width }: Size): ((x: number, y: number) => number) =>
  typeof values === 'function' ? values : (x, y) => values[y * width + x];

let scratch: OffscreenCanvasRenderingContext2D | undefined;
let image: ImageData | undefined;
let swatch: OffscreenCanvasRenderingContext2D | undefined;
const parsed = new Map<string, number>();
const MAX_PARSED = 256;

/** Any CSS colour as ImageData holds it: red in the low byte. */
export function packColor(color: string, opacity = 1): number {
  let packed = parsed.get(color);
  if (packed === undefined) {
    swatch ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    swatch.clearRect(0, 0, 1, 1);
    swatch.fillStyle = color;
    swatch.fillRect(0, 0, 1, 1);
    packed = new Int32Array(swatch.getImageData(0, 0, 1, 1).data.buffer)[0];
    if (parsed.size >= MAX_PARSED) parsed.clear();
    parsed.set(color, packed);
  }
  return (packed & 0xffffff) | (Math.round((packed >>> 24) * opacity) << 24);
}

export function mixColors(from: number, to: number, share: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const start = (from >>> shift) & 255;
    mixed |= Math.round(start + (((to >>> shift) & 255) - start) * share) << shift;
  }
  return mixed;
}

/** 256 packed colours along evenly spaced stops. */
export function rampOf(stops: readonly string[], opacity: number): Int32Array {
  const colors = stops.map((stop) => packColor(stop, opacity));
  return Int32Array.from({ length: 256 }, (_, index) => {
    const at = (index / 255) * (colors.length - 1);
    return mixColors(colors[Math.floor(at)], colors[Math.ceil(at)], at % 1);
  });
}

export function checkCells(name: string, values: ArrayLike<number>, { width, height }: Size): void {
  if (checkList(name, values).length !== width * height) {
    reject(name, values, `width × height (${width * height}) long`);
  }
}

/** The one scratch image, at least this large, with whatever was last in it. */
export function borrowPixels(columns: number, rows: number): { pixels: Int32Array; stride: number } {
  if (!image || image.width < columns || image.height < rows) {
    image = new ImageData(Math.max(columns, image?.width ?? 0), Math.max(rows, image?.height ?? 0));
    scratch = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  }
  return { pixels: new Int32Array(image.data.buffer), stride: image.width };
}

/** Draws the top-left corner of the scratch image. */
export function drawPixels(
  context: Context,
  columns: number,
  rows: number,
  to: [x: number, y: number, width: number, height: number],
): void {
  scratch!.putImageData(image!, 0, 0, 0, 0, columns, rows);
  context.save();
  context.imageSmoothingEnabled = false;
  context.drawImage(scratch!.canvas, 0, 0, columns, rows, ...to);
  context.restore();
}

/** Fills each run of one colour along a row as one path, since a path of very many parts is slow. */
function paintHexes(
  context: Context,
  frame: Frame,
  size: Size,
  colorAt: (x: number, y: number) => number,
): void {
  const { left, top, right, bottom } = visibleCells(frame, size);
  context.save();
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right;) {
      const color = colorAt(x, y);
      context.beginPath();
      do if (color) addCell(context, frame, x, y);
      while (++x < right && colorAt(x, y) === color);
      context.fillStyle = `rgb(${color & 255} ${(color >> 8) & 255} ${(color >> 16) & 255} / ${(color >>> 24) / 255})`;
      context.fill();
    }
  }
  context.restore();
}

/**
 * Colours the visible cells by value, as one small image scaled up. Cells smaller than a pixel are sampled,
 * so the work is bounded by the canvas and not by the map.
 */
export function paintCells(
  context: Context,
  frame: Frame,
  size: Size,
  values: CellValues,
  colorOf: (value: number) => number,
): void {
  if (frame.isHex && showsOutlines(frame)) {
    const valueAt = readerOf(values, size);
    return paintHexes(context, frame, size, (x, y) => colorOf(valueAt(x, y)));
  }
  const cells = visibleCells(frame, size);
  const step = Math.max(1, Math.floor(1 / frame.scale));
  // Samples stay on the same cells while the view pans, or the picture would shimmer.
  const left = cells.left - (cells.left % step);
  const top = cells.top - (cells.top % step);
  const columns = Math.ceil((cells.right - left) / step);
  const rows = Math.ceil((cells.bottom - top) / step);
  if (!(columns > 0 && rows > 0)) return;

  const { pixels, stride } = borrowPixels(columns, rows);
  let lastValue = NaN;
  let color = 0;
  for (let row = 0; row < rows; row++) {
    const y = top + row * step;
    const first = y * size.width;
    for (let x = left, to = row * stride, end = to + columns; to < end; to++, x += step) {
      const value = typeof values === 'function' ? values(x, y) : values[first + x];
      if (value !== lastValue) color = colorOf((lastValue = value));
      pixels[to] = color;
    }
  }
  const width = Math.min(columns * step, size.width - left);
  const height = Math.min(rows * step, size.height - top);
  const { x, y } = frame.layout.pitch;
  // Tiny hexes go midway between the lines that are shifted and those that are not.
  const shift = frame.isHex ? 0.2 : 0;
  drawPixels(context, columns, rows, [left * x + shift, top * y + shift, width * x, height * y]);
}

/** Adds to the path the visible outline of the cells that are `inside`, along the map's border too. */
export function traceOutline(
  context: Context,
  frame: Frame,
  size: Size,
  inside: (x: number, y: number) => boolean,
): void {
  const { left, top, right, bottom } = visibleCells(frame, size);
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      if (!inside(column, row)) continue;
      for (const { start, end, beyond } of sidesAround(frame.layout, centreIn(frame.layout, column, row))) {
        const { x, y } = cellIn(frame.layout, beyond);
        if (x >= 0 && y >= 0 && x < size.width && y < size.height && inside(x, y)) continue;
        context.moveTo(start.x, start.y);
        context.lineTo(end.x, end.y);
      }
    }
  }
}

/** Adds to the path every visible edge between a cell that is `inside` and one that is not. */
export function traceEdges(
  context: Context,
  frame: Frame,
  size: Size,
  values: CellValues,
  inside: (value: number) => boolean,
): void {
  const { left, top, right, bottom } = visibleCells(frame, size);
  const valueAt = readerOf(values, size);
  if (frame.isHex) return traceOutline(context, frame, size, (x, y) => inside(valueAt(x, y)));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const here = inside(valueAt(x, y));
      if (x > 0 && here !== inside(valueAt(x - 1, y))) {
        context.moveTo(x, y);
        context.lineTo(x, y + 1);
      }
      if (y > 0 && here !== inside(valueAt(x, y - 1))) {
        context.moveTo(x, y);
        context.lineTo(x + 1, y);
      }
    }
  }
}
