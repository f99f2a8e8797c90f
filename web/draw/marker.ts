import { checkChoice, checkObject } from '../common/check.js';
import type { Point } from '../common/types.js';
import { addDisc, frameOf, isVisible, type Context, type DrawOptions } from './frame.js';

export type MarkerKind = 'tower' | 'lighthouse' | 'wall' | 'spawn' | 'goal' | 'hero' | 'unit' | 'other';
const KINDS: MarkerKind[] = ['tower', 'lighthouse', 'wall', 'spawn', 'goal', 'hero', 'unit', 'other'];

export interface MarkerOptions extends DrawOptions {
  /** Defaults to the theme's `ink`. */
  color?: string;
}

/** Outlines facing along +x, as x, y pairs within a unit circle. */
const GLYPHS: Partial<Record<MarkerKind, number[]>> = {
  lighthouse: [-0.45, 0, 0.5, -0.45, 0.5, 0.45],
  wall: [0.2, -0.7, -0.42, 0.12, -0.04, 0.12, -0.2, 0.7, 0.42, -0.12, 0.04, -0.12],
  spawn: [0.6, 0, -0.35, -0.52, -0.35, 0.52],
  goal: [0.6, 0, 0, 0.6, -0.6, 0, 0, -0.6],
  hero: Array.from({ length: 20 }, (_, index) => {
    const angle = ((index >> 1) * Math.PI) / 5;
    return (index & 2 ? 0.3 : 0.72) * (index & 1 ? -Math.cos(angle) : Math.sin(angle));
  }),
};

/** The radius at which markers stop shrinking, in CSS pixels. */
const MIN_RADIUS = 8;

/** Draws the badge of a thing on the map. It stays legible however far out the view is. */
export function drawMarker(
  context: Context,
  kind: MarkerKind,
  at: Point & { forward?: Point },
  options: MarkerOptions = {},
): void {
  const frame = frameOf(context, options);
  checkChoice('kind', kind, KINDS);
  const { forward } = checkObject('at', at);
  const { x, y } = frame.layout.toPlane(at);
  const radius = Math.max(0.48, MIN_RADIUS * frame.pixel) * (kind === 'unit' || kind === 'other' ? 0.7 : 1);
  if (!isVisible(frame, x, y, 2 * radius)) return;

  const color = options.color ?? frame.theme.ink;
  const hollow = kind === 'spawn' || kind === 'goal' || kind === 'other';
  context.save();
  context.translate(x, y);
  context.scale(radius, radius);
  context.beginPath();
  if (kind === 'tower' || kind === 'wall') context.roundRect(-1, -1, 2, 2, 0.45);
  else addDisc(context, 0, 0, 1);
  context.fillStyle = hollow ? frame.theme.ground : color;
  context.strokeStyle = hollow ? color : frame.theme.ground;
  context.lineWidth = (1.75 * frame.pixel) / radius;
  context.fill();
  context.stroke();

  if (forward && kind === 'lighthouse') context.rotate(Math.atan2(forward.y, forward.x));
  context.beginPath();
  const glyph = GLYPHS[kind];
  if (glyph)
    for (let index = 0; index < glyph.length; index += 2) context.lineTo(glyph[index], glyph[index + 1]);
  else addDisc(context, 0, 0, 0.38);
  context.fillStyle = hollow ? color : frame.theme.ground;
  context.fill();
  context.restore();
}
