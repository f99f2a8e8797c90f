import { checkNumber } from '../common/check.js';
import type { Context, DrawOptions, Frame, Size } from './frame.js';
import { paintCells, rampOf } from './raster.js';

export interface ScaleOptions extends DrawOptions {
  /** The value at the top of the scale. Without it, every call reads the whole map to find the largest. */
  max?: number;
}

const OPACITY = 0.5;

/** Colours values from 0 to `max` along the theme's scale. Zero and Infinity stay clear. */
export function paintHeat(
  context: Context,
  frame: Frame,
  size: Size,
  values: ArrayLike<number>,
  max: number,
): void {
  checkNumber('max', max, 0, Infinity);
  const ramp = rampOf(frame.theme.scale, OPACITY);
  paintCells(context, frame, size, values, (value) =>
    value > 0 && value < Infinity ? ramp[Math.min(255, Math.round((255 * value) / max))] : 0,
  );
}
