import { checkChoice, checkNumber, reject } from '../common/check.js';
import { centreIn, layoutOf, type Layout } from '../common/layout.js';
import { TOPOLOGIES } from '../common/topology.js';
import type { Topology } from '../common/types.js';
import { lightTheme, type Theme } from './theme.js';

/** Any 2D context. Its transform says where cells go: one unit leads from a cell's centre to its neighbour's. */
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface DrawOptions {
  /** Defaults to `lightTheme`. */
  theme?: Theme;
  /** Canvas pixels to a CSS pixel, which keeps lines and text their size on dense screens. Defaults to 1. */
  pixelRatio?: number;
  /** Skips what lies outside these cells, for a host that redraws only what changed. It does not clip. */
  within?: { x: number; y: number; width: number; height: number };
  /** For what does not state its own, as a `Grid`, a level and a flow field do. Defaults to `'square'`. */
  topology?: Topology;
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

/** What a context shows, in its own units. */
export interface Frame extends Bounds {
  theme: Theme;
  /** One CSS pixel, in cells. */
  pixel: number;
  /** Canvas pixels to a cell. */
  scale: number;
  layout: Layout;
  isHex: boolean;
}

const LAYOUTS = TOPOLOGIES.map((topology) => layoutOf(topology));

/** Below this many CSS pixels a cell, lines would hide what they outline, and a hex looks like any other dot. */
const MIN_OUTLINED_CELL = 7;

export const showsOutlines = (frame: Frame): boolean => 1 / frame.pixel >= MIN_OUTLINED_CELL;

export function frameOf(context: Context, options: DrawOptions, subject?: { topology?: Topology }): Frame {
  if (typeof context?.getTransform !== 'function') reject('context', context, "a canvas's 2D context");
  const transform = context.getTransform();
  const scale = Math.sqrt(Math.abs(transform.a * transform.d - transform.b * transform.c));
  const { a, b, c, d, e, f } = transform.inverse();
  const { width, height } = context.canvas;
  const { within } = options;
  const topology = subject?.topology ?? options.topology ?? 'square';
  const layout = LAYOUTS[checkChoice('topology', topology, TOPOLOGIES)];
  const frame = {
    layout,
    isHex: topology !== 'square',
    theme: options.theme ?? lightTheme,
    pixel: checkNumber('pixelRatio', options.pixelRatio ?? 1, 0.01, 100) / scale,
    scale,
    left: e + Math.min(0, a * width) + Math.min(0, c * height),
    right: e + Math.max(0, a * width) + Math.max(0, c * height),
    top: f + Math.min(0, b * width) + Math.min(0, d * height),
    bottom: f + Math.max(0, b * width) + Math.max(0, d * height),
  };
  if (within) {
    const { x, y } = layout.pitch;
    frame.left = Math.max(frame.left, within.x * x);
    frame.top = Math.max(frame.top, within.y * y);
    frame.right = Math.min(frame.right, (within.x + within.width + +frame.isHex) * x);
    frame.bottom = Math.min(frame.bottom, (within.y + within.height + +frame.isHex) * y);
  }
  return frame;
}

/** The whole cells of a map that a frame shows. Right and bottom are exclusive. */
export function visibleCells(frame: Frame, { width, height }: Size): Bounds {
  const { x, y } = frame.layout.pitch;
  // A hex reaches into the next column and row.
  return {
    left: Math.max(0, Math.floor(frame.left / x) - +frame.isHex),
    top: Math.max(0, Math.floor(frame.top / y) - +frame.isHex),
    right: Math.min(width, Math.ceil(frame.right / x)),
    bottom: Math.min(height, Math.ceil(frame.bottom / y)),
  };
}

export const isVisible = (frame: Bounds, x: number, y: number, reach: number): boolean =>
  x + reach >= frame.left && x - reach <= frame.right && y + reach >= frame.top && y - reach <= frame.bottom;

export const TURN = 2 * Math.PI;

export function addDisc(context: Context, x: number, y: number, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, TURN);
}

/** Adds a cell's outline to the path, at a share of its size. */
export function addCell(context: Context, { layout }: Frame, x: number, y: number, share = 1): void {
  const centre = centreIn(layout, x, y);
  const last = layout.corners.at(-1)!;
  context.moveTo(centre.x + share * last.x, centre.y + share * last.y);
  for (const corner of layout.corners)
    context.lineTo(centre.x + share * corner.x, centre.y + share * corner.y);
  context.closePath();
}
