import { checkObject } from '../common/check.js';
import { BLOCKED } from '../common/constants.js';
import { frameOf, visibleCells, type Context, type DrawOptions, type Size } from './frame.js';
import { checkCells, mixColors, packColor, paintCells, traceEdges, type CellValues } from './raster.js';

/** A level, or any costs in row order. */
export interface CostMap extends Size {
  costs: ArrayLike<number>;
}

/** Below this many CSS pixels a cell, lines would hide what they outline. */
const MIN_OUTLINED_CELL = 7;

function costsOf(map: Size & Partial<CostMap> & { getCost?(x: number, y: number): number }): CellValues {
  const { costs, getCost } = checkObject('map', map, 'a Grid or a level');
  if (costs === undefined && typeof getCost === 'function') return getCost.bind(map);
  checkCells('map.costs', costs!, map);
  return costs!;
}

/** Draws the ground, walls and costs of a `Grid` or a level, with grid lines once cells are large enough. */
export function drawGrid(
  context: Context,
  map: CostMap | (Size & { getCost(x: number, y: number): number }),
  options: DrawOptions = {},
): void {
  const frame = frameOf(context, options);
  const costs = costsOf(map);
  const { theme, pixel } = frame;
  const [ground, wall, mud, road] = [theme.ground, theme.wall, theme.mud, theme.road].map((color) =>
    packColor(color),
  );
  paintCells(context, frame, map, costs, (cost) => {
    if (cost === BLOCKED) return wall;
    if (cost === 1) return ground;
    return mixColors(ground, cost > 1 ? mud : road, Math.min(1, 0.25 + Math.abs(Math.log2(cost)) / 7));
  });
  if (1 / pixel < MIN_OUTLINED_CELL) return;

  const { left, top, right, bottom } = visibleCells(frame, map);
  context.save();
  context.fillStyle = theme.gridLine;
  for (let x = left + 1; x < right; x++) context.fillRect(x - pixel / 2, top, pixel, bottom - top);
  for (let y = top + 1; y < bottom; y++) context.fillRect(left, y - pixel / 2, right - left, pixel);
  context.beginPath();
  traceEdges(context, frame, map, costs, (cost) => cost === BLOCKED);
  context.strokeStyle = theme.wallEdge;
  context.lineWidth = pixel;
  context.stroke();
  context.restore();
}
