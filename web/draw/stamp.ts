import type { Context } from './frame.js';
import { borrowPixels, drawPixels } from './raster.js';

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

/** Draws many small discs as one image. `emit` gives each in cells, with a packed colour. */
export function stampDiscs(
  context: Context,
  scale: number,
  emit: (stamp: (x: number, y: number, radius: number, color: number) => void) => void,
): void {
  const { width, height } = context.canvas;
  const { a, b, c, d, e, f } = context.getTransform();
  const { pixels, stride } = borrowPixels(width, height);
  pixels.fill(0, 0, stride * height);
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
  context.save();
  context.resetTransform();
  drawPixels(context, width, height, [0, 0, width, height]);
  context.restore();
}
