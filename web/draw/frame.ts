import { checkNumber, reject } from '../common/check.js';
import { lightTheme, type Theme } from './theme.js';

/** Any 2D context. Its transform says where cells go: one unit is one cell. */
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface DrawOptions {
  /** Defaults to `lightTheme`. */
  theme?: Theme;
  /** Canvas pixels to a CSS pixel, which keeps lines and text their size on dense screens. Defaults to 1. */
  pixelRatio?: number;
  /** Skips what lies outside these cells, for a host that redraws only what changed. It does not clip. */
  within?: { x: number; y: number; width: number; height: number };
}

export interface Size {
  width: number;
  height: number;
}

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What a context shows, in cells. */
export interface Frame extends Bounds {
  theme: Theme;
  /** One CSS pixel, in cells. */
  pixel: number;
  /** Canvas pixels to a cell. */
  scale: number;
}

export function frameOf(context: Context, options: DrawOptions): Frame {
  if (typeof context?.getTransform !== 'function') reject('context', context, "a canvas's 2D context");
  const transform = context.getTransform();
  const scale = Math.sqrt(Math.abs(transform.a * transform.d - transform.b * transform.c));
  const { a, b, c, d, e, f } = transform.inverse();
  const { width, height } = context.canvas;
  const { within } = options;
  const frame = {
    theme: options.theme ?? lightTheme,
    pixel: checkNumber('pixelRatio', options.pixelRatio ?? 1, 0.01, 100) / scale,
    scale,
    left: e + Math.min(0, a * width) + Math.min(0, c * height),
    right: e + Math.max(0, a * width) + Math.max(0, c * height),
    top: f + Math.min(0, b * width) + Math.min(0, d * height),
    bottom: f + Math.max(0, b * width) + Math.max(0, d * height),
  };
  if (within) {
    frame.left = Math.max(frame.left, within.x);
    frame.top = Math.max(frame.top, within.y);
    frame.right = Math.min(frame.right, within.x + within.width);
    frame.bottom = Math.min(frame.bottom, within.y + within.height);
  }
  return frame;
}

/** The whole cells of a map that a frame shows. Right and bottom are exclusive. */
export const visibleCells = (frame: Bounds, { width, height }: Size): Bounds => ({
  left: Math.max(0, Math.floor(frame.left)),
  top: Math.max(0, Math.floor(frame.top)),
  right: Math.min(width, Math.ceil(frame.right)),
  bottom: Math.min(height, Math.ceil(frame.bottom)),
});

export const isVisible = (frame: Bounds, x: number, y: number, reach: number): boolean =>
  x + reach >= frame.left && x - reach <= frame.right && y + reach >= frame.top && y - reach <= frame.bottom;

export const TURN = 2 * Math.PI;

export function addDisc(context: Context, x: number, y: number, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, TURN);
}
