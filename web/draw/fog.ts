import { checkObject, reject } from '../common/check.js';
import type { Topology } from '../common/types.js';
import { frameOf, type Context, type DrawOptions, type Size } from './frame.js';
import { checkCells, packColor, paintCells } from './raster.js';
import { lightTheme } from './theme.js';

/** Over ground that was seen before. */
const VEIL_OPACITY = 0.45;

/** Hides the cells that `world.visibility` marks as never seen, and veils those that are out of sight now. */
export function drawFog(
  context: Context,
  map: Size & { topology?: Topology },
  visibility: ArrayLike<number>,
  options: DrawOptions = {},
): void {
  const frame = frameOf(context, options, checkObject('map', map, 'a Grid or a level'));
  checkCells('visibility', visibility, map);
  const color = frame.theme.fog ?? lightTheme.fog!;
  const colors = [packColor(color), packColor(color, VEIL_OPACITY), 0];
  paintCells(
    context,
    frame,
    map,
    visibility,
    (seen) => colors[seen] ?? reject('A cell of visibility', seen, '0, 1 or 2'),
  );
}
