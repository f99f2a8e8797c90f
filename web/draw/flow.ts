import { checkObject } from '../common/check.js';
import { largestOf } from '../common/scan.js';
import { frameOf, visibleCells, type Context, type Size } from './frame.js';
import { paintHeat, type ScaleOptions } from './heat.js';
import { checkCells } from './raster.js';

/** What `grid.flowField` gives. */
export interface FlowView extends Size {
  distance: ArrayLike<number>;
  direction: ArrayLike<number>;
}

/** CSS pixels between arrows, at least. Further out, only some cells get one. */
const ARROW_SPACING = 14;

/** Draws a flow field: its distances as colour, and its directions as arrows. */
export function drawFlowField(context: Context, field: FlowView, options: ScaleOptions = {}): void {
  const frame = frameOf(context, options);
  checkCells('field.distance', checkObject('field', field).distance, field);
  checkCells('field.direction', field.direction, field);
  paintHeat(context, frame, field, field.distance, options.max ?? largestOf(field.distance));

  const { left, top, right, bottom } = visibleCells(frame, field);
  const step = Math.ceil(ARROW_SPACING * frame.pixel);
  const first = (from: number) => Math.max(0, from - (from % step) - step);
  context.save();
  context.beginPath();
  for (let y = first(top); y < Math.min(field.height, bottom + step); y += step) {
    for (let x = first(left); x < Math.min(field.width, right + step); x += step) {
      const code = field.direction[y * field.width + x];
      if (code === 4 || code > 8) continue;
      const length = (code % 2 === 0 ? Math.SQRT1_2 : 1) * 0.26 * step;
      const [dx, dy] = [((code % 3) - 1) * length, (Math.floor(code / 3) - 1) * length];
      const [tipX, tipY] = [x + 0.5 + dx, y + 0.5 + dy];
      context.moveTo(tipX - 2 * dx, tipY - 2 * dy);
      context.lineTo(tipX, tipY);
      context.moveTo(tipX - 0.8 * dx - 0.6 * dy, tipY - 0.8 * dy + 0.6 * dx);
      context.lineTo(tipX, tipY);
      context.lineTo(tipX - 0.8 * dx + 0.6 * dy, tipY - 0.8 * dy - 0.6 * dx);
    }
  }
  context.globalAlpha *= 0.55;
  context.strokeStyle = frame.theme.ink;
  context.lineWidth = frame.pixel;
  context.stroke();
  context.restore();
}
