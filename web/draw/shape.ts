import { checkChoice, checkObject } from '../common/check.js';
import type { Point, Shape } from '../common/types.js';
import { frameOf, isVisible, TURN, type Context, type DrawOptions } from './frame.js';

/** What an attacker is doing. `zoneOf`'s `'outside'` draws as `'idle'`. */
export type ShapeState = 'idle' | 'outside' | 'warn' | 'attack';

export interface ShapeOptions extends DrawOptions {
  state?: ShapeState;
}

const STYLES = {
  idle: { fill: 0.06, line: 1, outerFill: 0, outerLine: 1, outerOpacity: 0.5 },
  warn: { fill: 0.07, line: 1, outerFill: 0.1, outerLine: 2, outerOpacity: 1 },
  attack: { fill: 0.15, line: 2, outerFill: 0, outerLine: 1, outerOpacity: 0.6 },
};

/** Traces a shape that faces along +x, out to `reach`. */
function trace(context: Context, shape: Shape, reach: number): void {
  context.beginPath();
  if (shape.kind === 'rect') return context.rect(0, -shape.halfWidth, reach, 2 * shape.halfWidth);
  const inner = shape.minRadius ?? 0;
  const half = shape.kind === 'sector' ? (shape.degrees / 720) * TURN : TURN / 2;
  context.arc(0, 0, reach, -half, half);
  if (half >= TURN / 2) context.moveTo(-inner, 0);
  context.arc(0, 0, inner, half, -half, true);
  context.closePath();
}

/**
 * Draws an attack range and its warning zone. Idle is faint, warning lights the dashed outer zone, and attack
 * fills the inner one behind a heavy line.
 */
export function drawShape(
  context: Context,
  shape: Shape,
  attacker: Point & { forward?: Point },
  options: ShapeOptions = {},
): void {
  const frame = frameOf(context, options);
  checkChoice('shape.kind', checkObject('shape', shape).kind, ['circle', 'sector', 'rect']);
  checkChoice('state', options.state ?? 'idle', ['idle', 'outside', 'warn', 'attack']);
  const { forward } = checkObject('attacker', attacker);
  const { x, y } = frame.layout.toPlane(attacker);
  const reach = shape.kind === 'rect' ? shape.length : shape.radius;
  const warnReach = (shape.kind === 'rect' ? shape.warnLength : shape.warnRadius) ?? reach;
  if (!isVisible(frame, x, y, warnReach + (shape.kind === 'rect' ? shape.halfWidth : 0))) return;

  const state = options.state === 'warn' || options.state === 'attack' ? options.state : 'idle';
  const style = STYLES[state];
  const opacity = context.globalAlpha;
  const paint = (fill: number, line: number, lineOpacity: number) => {
    context.globalAlpha = opacity * fill;
    if (fill > 0) context.fill();
    context.globalAlpha = opacity * lineOpacity;
    context.lineWidth = line * frame.pixel;
    context.stroke();
  };
  context.save();
  context.translate(x, y);
  if (forward) context.rotate(Math.atan2(forward.y, forward.x));
  context.fillStyle = context.strokeStyle = frame.theme[state];
  context.lineJoin = 'round';
  context.setLineDash([]);
  trace(context, shape, reach);
  paint(style.fill, style.line, 0.9);
  if (warnReach > reach) {
    // Dashes are made for the whole outline, seen or not, so a vast one gets longer ones.
    const dash = Math.max(5 * frame.pixel, warnReach / 200);
    context.setLineDash([dash, dash]);
    trace(context, shape, warnReach);
    paint(style.outerFill, style.outerLine, style.outerOpacity);
  }
  context.restore();
}
