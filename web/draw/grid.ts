import { checkObject } from '../common/check.js';
import { BLOCKED } from '../common/constants.js';
import { drawEdges, type EdgeSource } from './edges.js';
import {
  addCell,
  frameOf,
  showsOutlines,
  visibleCells,
  type Context,
  type DrawOptions,
  type Frame,
  type Size,
} from './frame.js';
import { checkCells, mixColors, packColor, paintCells, traceEdges, type CellValues } from './raster.js';
import { paintTerrain, type TerrainSource } from './terrain.js';

/** A level, or any costs in row order. */
export interface CostMap extends Size {
  costs: ArrayLike<number>;
}

export interface GridViewOptions extends DrawOptions {
  /** A colour for each terrain, laid over the ground. Any other gets a tint from its name. `false` hides them all. */
  terrain?: Readonly<Record<string, string>> | false;
}

function costsOf(map: Size & Partial<CostMap> & { getCost?(x: number, y: number): number }): CellValues {
  const { costs, getCost } = checkObject('map', map, 'a Grid or a level');
  if (costs === undefined && typeof getCost === 'function') return getCost.bind(map);
  checkCells('map.costs', costs!, map);
  return costs!;
}

function drawLines(context: Context, frame: Frame, map: Size, costs: CellValues): void {
  const { left, top, right, bottom } = visibleCells(frame, map);
  const { theme, pixel } = frame;
  context.save();
  context.fillStyle = context.strokeStyle = theme.gridLine;
  context.lineWidth = pixel;
  if (frame.isHex) {
    for (let y = top; y < bottom; y++) {
      context.beginPath();
      for (let x = left; x < right; x++) addCell(context, frame, x, y);
      context.stroke();
    }
  } else {
    for (let x = left + 1; x < right; x++) context.fillRect(x - pixel / 2, top, pixel, bottom - top);
    for (let y = top + 1; y < bottom; y++) context.fillRect(left, y - pixel / 2, right - left, pixel);
  }
  context.beginPath();
  traceEdges(context, frame, map, costs, (cost) => cost === BLOCKED);
  context.strokeStyle = theme.wallEdge;
  context.stroke();
  context.restore();
}

/** Draws the walls, costs, terrain and edges of a `Grid` or a level, with grid lines once cells are large enough. */
export function drawGrid(
  context: Context,
  map: (CostMap | (Size & { getCost(x: number, y: number): number })) & TerrainSource & EdgeSource,
  options: GridViewOptions = {},
): void {
  const frame = frameOf(context, options, map);
  const costs = costsOf(map);
  const { theme } = frame;
  const { terrain = {} } = options;
  const [ground, wall, mud, road] = [theme.ground, theme.wall, theme.mud, theme.road].map((color) =>
    packColor(color),
  );
  paintCells(context, frame, map, costs, (cost) => {
    if (cost === BLOCKED) return wall;
    if (cost === 1) return ground;
    return mixColors(ground, cost > 1 ? mud : road, Math.min(1, 0.25 + Math.abs(Math.log2(cost)) / 7));
  });
  if (terrain !== false)
    paintTerrain(context, frame, map, costs, checkObject('terrain', terrain, 'colours by name, or false'));
  if (showsOutlines(frame)) drawLines(context, frame, map, costs);
  drawEdges(context, map, options);
}
