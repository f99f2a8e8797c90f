import { checkChoice, checkObject } from '../common/check.js';
import { largestOf } from '../common/scan.js';
import { frameOf, showsOutlines, type Context, type DrawOptions, type Size } from './frame.js';
import { paintHeat, type ScaleOptions } from './heat.js';
import { checkCells, packColor, paintCells, traceEdges } from './raster.js';

/** What `coverage` gives. */
export interface CoverageView extends Size {
  attackers: ArrayLike<number>;
  damage: ArrayLike<number>;
}

export interface CoverageViewOptions extends ScaleOptions {
  /** Defaults to `'damage'`. */
  show?: 'attackers' | 'damage';
}

/** What `blockingCells`, `unreachableCells` and `fittingCells` give. */
export interface MaskView extends Size {
  cells: ArrayLike<number>;
}

/** Draws how many attackers, or how much damage a second, reach each cell. */
export function drawCoverage(
  context: Context,
  coverage: CoverageView,
  options: CoverageViewOptions = {},
): void {
  const frame = frameOf(context, options);
  const { show = 'damage', max } = options;
  checkChoice('show', show, ['attackers', 'damage']);
  const values = checkObject('coverage', coverage)[show];
  checkCells(`coverage.${show}`, values, coverage);
  paintHeat(context, frame, coverage, values, max ?? largestOf(values));
}

function drawMask(
  context: Context,
  mask: MaskView,
  options: DrawOptions,
  role: 'blocking' | 'warn' | 'safe',
  opacity: number,
) {
  const frame = frameOf(context, options);
  checkCells('mask.cells', checkObject('mask', mask).cells, mask);
  const color = packColor(frame.theme[role], opacity);
  paintCells(context, frame, mask, mask.cells, (marked) => (marked ? color : 0));
  if (!showsOutlines(frame)) return;
  context.save();
  context.beginPath();
  traceEdges(context, frame, mask, mask.cells, Boolean);
  context.strokeStyle = frame.theme[role];
  context.lineWidth = 1.5 * frame.pixel;
  context.stroke();
  context.restore();
}

/** Draws the cells where a new tower would cut a route. */
export function drawBlocking(context: Context, mask: MaskView, options: DrawOptions = {}): void {
  drawMask(context, mask, options, 'blocking', 0.5);
}

/** Draws the ground that cannot be reached. */
export function drawUnreachable(context: Context, mask: MaskView, options: DrawOptions = {}): void {
  drawMask(context, mask, options, 'warn', 0.4);
}

/** Draws the cells where a body fits. */
export function drawFitting(context: Context, mask: MaskView, options: DrawOptions = {}): void {
  drawMask(context, mask, options, 'safe', 0.22);
}
