// What an editor recomputes after an edit, and blocking cells beside the usual way of trying a wall in each cell.
import {
  BLOCKED,
  blockingCells,
  circle,
  coverage,
  exposure,
  fittingCells,
  Grid,
  safestPaths,
  unreachableCells,
} from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { measure, timeOnce } from './measure.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const options = { diagonals: 'no-corners' };

function sceneOf(side) {
  const random = seededRandom(side);
  const grid = Grid.fromCosts(
    side,
    side,
    Float32Array.from({ length: side * side }, () => (random() < 0.3 ? BLOCKED : 1)),
  );
  const goal = { x: side >> 1, y: side >> 1 };
  grid.fillRect(goal.x - 2, goal.y - 2, 5, 5, 1);
  const starts = Array.from({ length: 400 }, () => ({ x: random.int(side), y: random.int(side) }))
    .filter((start) => grid.isConnected(start, goal))
    .slice(0, 8);
  const towers = Array.from({ length: (side * side) >> 10 }, () => ({
    x: random.int(side) + 0.5,
    y: random.int(side) + 0.5,
    weapon: { shape: circle({ radius: 8 }), damage: 5, cooldown: 1, lineOfSight: true },
  }));
  return { grid, starts, towers, routes: starts.map((start) => ({ start, goal })) };
}

/** A wall can only cut a route that it lies on, so this tries no other cell. */
function blockingByTrial(grid, routes) {
  const cells = new Uint8Array(grid.width * grid.height);
  for (const { start, goal } of routes) {
    for (const { x, y } of grid.findPath(start, goal).points) {
      grid.setCost(x, y, BLOCKED);
      if (!grid.isConnected(start, goal, options)) cells[y * grid.width + x] = 1;
      grid.setCost(x, y, 1);
    }
  }
  return cells;
}

export default function benchAnalysis() {
  const rows = [];
  const perCell = [];
  for (const side of [256, 1024]) {
    const { grid, starts, towers, routes } = sceneOf(side);
    const threat = coverage(grid, towers);
    const [path] = grid.findPaths(routes, options);
    const mask = blockingCells(grid, routes, options);
    let byTrial;
    const trial = timeOnce(() => (byTrial = blockingByTrial(grid, routes)));
    if (!byTrial.includes(1) || Buffer.compare(byTrial, mask.cells) !== 0)
      throw new Error('The blocking cells differ.');
    const blocking = measure(() => blockingCells(grid, routes, options, mask));
    perCell.push(blocking / side ** 2);
    rows.push({
      map: `${side}², ${towers.length} towers`,
      coverage: formatTime(measure(() => coverage(grid, towers, {}, threat))),
      exposure: formatTime(measure(() => exposure(grid, path, threat))),
      'safest, 8 routes': formatTime(measure(() => safestPaths(grid, routes, threat, options))),
      blocking: formatTime(blocking),
      'against trial walls': formatRatio(trial / blocking),
      unreachable: formatTime(measure(() => unreachableCells(grid, starts, options, mask))),
      fit: formatTime(measure(() => fittingCells(grid, 2, mask))),
    });
    grid.dispose();
  }
  printTable('Analysis of a map with 30% walls', rows);
  target('Blocking cells: time for a cell at 1024² against 256²', perCell[1] / perCell[0], { atMost: 2 });
}
