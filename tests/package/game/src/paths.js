import { MAZE } from './play.js';

/** Reaches every part of the smaller engine. It is handed gridstrike/paths, however that was loaded. */
export async function playPaths({ init, Grid, circle, space }) {
  await init();
  const grid = Grid.fromRows(MAZE, { blocked: [1] });
  const [start, goal] = [0, 2].map((x) => ({ x, y: 0 }));
  grid.prepare();
  return {
    path: grid.findPath(start, goal).cost,
    search: grid.startSearch(start, goal).step(Infinity).cost,
    field: grid.flowField(goal).distanceAt(start),
    range: [...grid.movementRange(start, 2).costs],
    route: grid.findRoute({ x: 0.5, y: 0.5 }, { x: 0.5, y: 2.5 }).cost,
    sees: grid.hasLineOfSight(start, goal),
    cells: grid.cellsIn(circle({ radius: 1 }), { x: 1.5, y: 1.5 }).points.length,
    pixel: space({ cellSize: 32 }).cellCenter(goal).x,
  };
}
