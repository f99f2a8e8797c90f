import { Grid, init, World } from 'gridstrike';
import * as draw from 'gridstrike/draw';
import * as editor from 'gridstrike/editor';
import { readLevel } from 'gridstrike/formats';
import * as paths from 'gridstrike/paths';
import * as slim from 'gridstrike/slim';
import { createPool } from 'gridstrike/worker';

export async function cost(file: string): Promise<number> {
  await init();
  const level = await readLevel(file);
  const grid: slim.Grid = Grid.fromCosts(level.width, level.height, level.costs);
  // @ts-expect-error The options are typed.
  grid.findPath({ x: 0, y: 0 }, { x: 1, y: 0 }, { diagonals: 'sometimes' });
  const pool = await createPool(grid);
  return (await pool.findPath({ x: 0, y: 0 }, { x: 1, y: 0 })).cost;
}

export function drawPaths(context: CanvasRenderingContext2D, grid: paths.Grid): void {
  const goal = { x: 1, y: 0 };
  draw.drawGrid(context, grid);
  draw.drawPath(context, grid.findPath({ x: 0, y: 0 }, goal));
  draw.drawFlowField(context, grid.flowField(goal));
  // @ts-expect-error It is a grid of another engine.
  new World(grid);
}

export const element: editor.GridstrikeEditor = document.createElement('gridstrike-editor');
