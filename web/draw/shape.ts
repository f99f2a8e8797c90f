import { checkChoice, checkCoordinate, checkInteger, checkObject } from '../common/check.js';
import type { Point, Shape } from '../common/types.js';
import { footprintAt } from './bodies.js';
import { frameOf, isVisible, TURN, type Bounds, type Context, type DrawOptions, type Size } from './frame.js';
import { checkSight, clipToSight, type SightSource } from './sight.js';

/** What an attacker is doing. `zoneOf`'s `'outside'` draws as `'idle'`. */
export type ShapeState = 'idle' | 'outside' | 'warn' | 'attack';

export interface ShapeOptions extends DrawOptions {
  state?: ShapeState;
  /** A `Grid` or a level. The shape is then drawn only where the attacker sees, as for a weapon with `lineOfSight`. */
  sight?: SightSource;
  /** As in a weapon: with `'body'`, sizes count from the attacker's `radius` or `footprint`. */
  rangeFrom?: 'centre' | 'body' | null;
}

const STYLES = {
  idle: { fill: 0.06, line: 1, outerFill: 0, outerLine: 1, outerOpacity: 0.5 },
  warn: { fill: 0.07, line: 1, outerFill: 0.1, outerLine: 2, outerOpacity: 1 },
  attack: { fill: 0.15, line: 2, outerFill: 0, outerLine: 1, outerOpacity: 0.6 },
};

/** Traces a shape that faces along +x, out to `reach` beyond a body that is `depth` deep. */
function trace(context: Context, shape: Shape, reach: number, depth: number): void {
  context.beginPath();
  if (shape.kind === 'rect') return context.rect(0, -shape.halfWidth, reach + depth, 2 * shape.halfWidth);
  const inner = shape.minRadius ? shape.minRadius + depth : 0;
  const half = shape.kind === 'sector' ? (shape.degrees / 720) * TURN : TURN / 2;
  context.arc(0, 0, reach + depth, -half, half);
  if (half >= TURN / 2) context.moveTo(-inner, 0);
  context.arc(0, 0, inner, half, -half, true);
  context.closePath();
}

/** Traces a circle that is measured from the nearest point of a building. */
function traceAround(context: Context, { left, top, right, bottom }: Bounds, reach: number, inner = 0): void {
  context.beginPath();
  const [width, height] = [right - left, bottom - top];
  context.roundRect(left - reach, top - reach, width + 2 * reach, height + 2 * reach, reach);
  // A negative width winds the other way, which makes a hole.
  if (inner > 0) context.roundRect(right + inner, top - inner, -width - 2 * inner, height + 2 * inner, inner);
}

/** How far a building's outline is from its position, along a heading. */
function depthOf({ left, top, right, bottom }: Bounds, { x, y }: Point, heading: number): number {
  const along = (step: number, back: number, ahead: number) =>
    Math.abs(step) < 1e-9 ? Infinity : (step > 0 ? ahead : back) / step;
  return Math.min(
    along(Math.cos(heading), left - x, right - x),
    along(Math.sin(heading), top - y, bottom - y),
  );
}

/**
 * Draws an attack range and its warning zone. Idle is faint, warning lights the dashed outer zone, and attack
 * fills the inner one behind a heavy line.
 */
export function drawShape(
  context: Context,
  shape: Shape,
  attacker: Point & { forward?: Point; radius?: number; footprint?: Size | null },
  options: ShapeOptions = {},
): void {
  const frame = frameOf(context, options);
  checkChoice('shape.kind', checkObject('shape', shape).kind, ['circle', 'sector', 'rect']);
  checkChoice('state', options.state ?? 'idle', ['idle', 'outside', 'warn', 'attack']);
  const { sight, rangeFrom } = options;
  const fromBody = checkChoice('rangeFrom', rangeFrom ?? 'centre', ['centre', 'body']) === 1;
  const { forward, radius = 0, footprint } = checkObject('attacker', attacker);
  if (sight !== undefined) checkSight(sight, attacker, options.topology);
  const { x, y } = frame.layout.toPlane(attacker);
  const heading = forward ? Math.atan2(forward.y, forward.x) : 0;
  const [width, height] = (['width', 'height'] as const).map((side) =>
    footprint && (sight || fromBody)
      ? checkInteger(`attacker.footprint.${side}`, footprint[side], 1, Infinity)
      : 1,
  );
  const own = footprintAt(x, y, width, height);
  let depth = 0;
  if (fromBody)
    depth = footprint ? depthOf(own, attacker, heading) : checkCoordinate('attacker.radius', radius, 0);
  const isAround = fromBody && footprint && shape.kind === 'circle';
  const reach = shape.kind === 'rect' ? shape.length : shape.radius;
  const warnReach = (shape.kind === 'rect' ? shape.warnLength : shape.warnRadius) ?? reach;
  const extent =
    warnReach + (isAround ? Math.max(width, height) : depth) + (shape.kind === 'rect' ? shape.halfWidth : 0);
  if (!isVisible(frame, x, y, extent)) return;

  const state = options.state === 'warn' || options.state === 'attack' ? options.state : 'idle';
  const style = STYLES[state];
  const opacity = context.globalAlpha;
  const paint = (size: number, fill: number, line: number, lineOpacity: number) => {
    if (isAround) traceAround(context, own, size, shape.minRadius);
    else trace(context, shape, size, depth);
    context.globalAlpha = opacity * fill;
    if (fill > 0) context.fill();
    context.globalAlpha = opacity * lineOpacity;
    context.lineWidth = line * frame.pixel;
    context.stroke();
  };
  context.save();
  if (sight) {
    const farthestShown = Math.max(x - frame.left, frame.right - x, y - frame.top, frame.bottom - y);
    clipToSight(context, sight, { x, y }, Math.min(extent + frame.pixel, farthestShown), own);
  }
  if (!isAround) {
    context.translate(x, y);
    context.rotate(heading);
  }
  context.fillStyle = context.strokeStyle = frame.theme[state];
  context.lineJoin = 'round';
  context.setLineDash([]);
  paint(reach, style.fill, style.line, 0.9);
  if (warnReach > reach) {
    // Dashes are made for the whole outline, seen or not, so a vast one gets longer ones.
    const dash = Math.max(5 * frame.pixel, warnReach / 200);
    context.setLineDash([dash, dash]);
    paint(warnReach, style.outerFill, style.outerLine, style.outerOpacity);
  }
  context.restore();
}
