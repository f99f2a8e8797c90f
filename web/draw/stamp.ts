import type { Context } from './frame.js';
import { borrowPixels, drawPixels, packColor } from './raster.js';
import { teamColor, type Theme } from './theme.js';

/** With this many small things in view, writing their pixels is quicker than asking the canvas for each. */
export const CROWD = 2000;
/** In canvas pixels. */
export const MAX_STAMPED_RADIUS = 8;

/** Radii are rounded to this many steps a pixel. */
const STEPS = 4;
/** By radius in steps: how much of each pixel of a square the disc covers, from 0 to 255. */
const masks: Uint8Array[] = [];

function maskOf(radius: number, reach: number): Uint8Array {
  const side = 2 * reach + 1;
  return Uint8Array.from({ length: side * side }, (_, pixel) => {
    const distance = Math.hypot((pixel % side) - reach, Math.floor(pixel / side) - reach);
    return 255 * Math.max(0, Math.min(1, radius + 0.5 - distance));
  });
}

/** Gives each team's packed colour. */
export function teamPacker(theme: Theme): (team: number) => number {
  const colors: number[] = [];
  return (team) => (colors[team + 1] ??= packColor(teamColor(theme, team)));
}

function clearedPixels({ canvas: { width, height } }: Context): ReturnType<typeof borrowPixels> {
  const image = borrowPixels(width, height);
  image.pixels.fill(0, 0, image.stride * height);
  return image;
}

function coverCanvas(context: Context): void {
  const { width, height } = context.canvas;
  context.save();
  context.resetTransform();
  drawPixels(context, width, height, [0, 0, width, height]);
  context.restore();
}

/** Draws many small discs as one image. `emit` gives each in cells, with a packed colour. */
export function stampDiscs(
  context: Context,
  scale: number,
  emit: (stamp: (x: number, y: number, radius: number, color: number) => void) => void,
): void {
  const { width, height } = context.canvas;
  const { a, b, c, d, e, f } = context.getTransform();
  const { pixels, stride } = clearedPixels(context);
  emit((x, y, radius, color) => {
    const steps = Math.round(radius * scale * STEPS);
    const reach = Math.ceil(steps / STEPS - 0.5);
    const mask = (masks[steps] ??= maskOf(steps / STEPS, reach));
    const side = 2 * reach + 1;
    const left = Math.floor(a * x + c * y + e) - reach;
    const top = Math.floor(b * x + d * y + f) - reach;
    for (let row = Math.max(0, -top), rows = Math.min(side, height - top); row < rows; row++) {
      for (
        let column = Math.max(0, -left), columns = Math.min(side, width - left);
        column < columns;
        column++
      ) {
        const opacity = (mask[row * side + column] * ((color >>> 24) + 1)) >> 8;
        const pixel = (top + row) * stride + left + column;
        if (opacity >= pixels[pixel] >>> 24) pixels[pixel] = (color & 0xffffff) | (opacity << 24);
      }
    }
  });
  coverCanvas(context);
}

/** The same for boxes, on whole pixels. The context must not be turned or skewed. */
export function stampBoxes(
  context: Context,
  emit: (stamp: (x: number, y: number, width: number, height: number, color: number) => void) => void,
): void {
  const { width, height } = context.canvas;
  const { a, d, e, f } = context.getTransform();
  const { pixels, stride } = clearedPixels(context);
  emit((x, y, across, down, color) => {
    const left = Math.round(a * x + e + Math.min(0, a * across));
    const top = Math.round(d * y + f + Math.min(0, d * down));
    const right = Math.min(width, left + (Math.round(Math.abs(a * across)) || 1));
    const bottom = Math.min(height, top + (Math.round(Math.abs(d * down)) || 1));
    for (let row = Math.max(0, top); row < bottom; row++)
      for (let column = Math.max(0, left); column < right; column++) pixels[row * stride + column] = color;
  });
  coverCanvas(context);
}
