import { checkObject } from '../common/check.js';
import { centreIn } from '../common/layout.js';
import { largestOf } from '../common/scan.js';
import type { Topology } from '../common/types.js';
import { frameOf, visibleCells, type Context, type Size } from './frame.js';
import { paintHeat, type ScaleOptions } from './heat.js';
import { checkCells } from './raster.js';

/** What `grid.flowField` gives. */
export interface FlowView extends Size {
  distance: ArrayLike<number>;
  direction: ArrayLike<number>;
  topology?: Topology;
}

/** CSS pixels between arrows, at least. Further out, only some cells get one. */
const ARROW_SPACING = 14;

/** Draws a flow field: its distances as colour, and its directions as arrows. */
export function drawFlowField(context: Context, field: FlowView, options: ScaleOptions = {}): void {
  const frame = frameOf(context, options, field);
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
      const from = centreIn(frame.layout, x, y);
      const to = centreIn(frame.layout, x + (code % 3) - 1, y + Math.floor(code / 3) - 1);
      const length = (0.26 * step) / Math.hypot(to.x - from.x, to.y - from.y);
      const [dx, dy] = [(to.x - from.x) * length, (to.y - from.y) * length];
      const [tipX, tipY] = [from.x + dx, from.y + dy];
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
