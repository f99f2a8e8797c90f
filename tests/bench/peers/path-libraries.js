// Other pathfinders as contenders for timeQueries, each set up as its own README says.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import PF from 'pathfinding';
import { hexesApart } from '../../reference/board.js';
import { LegalSteps } from '../../reference/steps.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** PathFinding.js needs a fresh clone of its grid for every search, which is not timed. */
export function pathfindingJs({ width, height, costs }, finderName, diagonals) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(costs.subarray(y * width, (y + 1) * width), (cost) => +(cost < 0)),
  );
  const grid = new PF.Grid(rows);
  const finder = new PF[finderName]({
    diagonalMovement: diagonals ? PF.DiagonalMovement.OnlyWhenNoObstacles : PF.DiagonalMovement.Never,
    heuristic: diagonals ? PF.Heuristic.octile : PF.Heuristic.manhattan,
  });
  return {
    before() {
      const clone = grid.clone();
      // Two rounds move the clone out of the young heap, which would otherwise happen during the timed search.
      for (let round = 0; round < 2; round++) collectGarbage({ type: 'minor' });
      return clone;
    },
    find: ({ start, goal }, clone) => finder.findPath(start.x, start.y, goal.x, goal.y, clone),
    cost: (path) => (path.length > 0 ? PF.Util.pathLength(path) : Infinity),
  };
}

function octile({ data: a }, { data: b }) {
  const dx = Math.abs(a.x - b.x);
  const dy = Math.abs(a.y - b.y);
  return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
}

const manhattan = ({ data: a }, { data: b }) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

function hexSteps({ data: a }, { data: b }) {
  const lines = Math.abs(a.lines - b.lines);
  return Math.max(lines, (lines + Math.abs(a.halves - b.halves)) / 2);
}

/** NBA* under no-corners, with the octile heuristic. Links have a direction only where costs differ. */
export function ngraphNba({ width, height, costs }) {
  const isOpen = (x, y) => x >= 0 && y >= 0 && x < width && y < height && costs[y * width + x] > 0;
  const oriented = costs.some((cost) => cost > 1);
  const graph = createGraph();
  costs.forEach((cost, id) => cost > 0 && graph.addNode(id, { x: id % width, y: Math.floor(id / width) }));
  graph.forEachNode(({ id, data: { x, y } }) => {
    for (const [dx, dy] of [
      [1, 0],
      [-1, 1],
      [0, 1],
      [1, 1],
    ]) {
      if (!isOpen(x + dx, y + dy) || !isOpen(x + dx, y) || !isOpen(x, y + dy)) continue;
      const [other, length] = [id + dy * width + dx, Math.hypot(dx, dy)];
      graph.addLink(id, other, costs[other] * length);
      if (oriented) graph.addLink(other, id, costs[id] * length);
    }
  });
  const finder = ngraphPath.nba(graph, {
    oriented,
    distance: (from, to, link) => link.data,
    heuristic: octile,
  });
  // Its paths run from the goal back to the start.
  const stepCost = (to, from) => costs[to.id] * Math.hypot(to.data.x - from.data.x, to.data.y - from.data.y);
  return {
    find: ({ start, goal }) => finder.find(start.y * width + start.x, goal.y * width + goal.x),
    cost: (nodes) => nodes.slice(1).reduce((sum, from, index) => sum + stepCost(nodes[index], from), 0),
  };
}

/** NBA* on the legal steps of a ReferenceMap of one cost, which must all go both ways, with the best heuristic. */
export function ngraphOnSteps(map, { diagonals }) {
  const [steps, graph, onHexes] = [
    new LegalSteps(map, { diagonals }),
    createGraph(),
    map.topology !== 'square',
  ];
  const open = map.cells().filter((cell) => steps.canStand(cell));
  for (const cell of open)
    graph.addNode(map.indexOf(cell), onHexes ? hexesApart(map.topology, open[0], cell) : cell);
  for (const cell of open) {
    for (const { to, cost } of steps.movesFrom(cell))
      if (map.indexOf(to) > map.indexOf(cell)) graph.addLink(map.indexOf(cell), map.indexOf(to), cost);
  }
  const heuristic = onHexes ? hexSteps : diagonals ? octile : manhattan;
  const finder = ngraphPath.nba(graph, { distance: (from, to, link) => link.data, heuristic });
  return {
    find: ({ start, goal }) => finder.find(map.indexOf(start), map.indexOf(goal)),
    cost: (nodes) => nodes.slice(1).reduce((sum, node, index) => sum + heuristic(nodes[index], node), 0),
  };
}

/** The walls as l1-path-finder takes them, indexed by y and then x. */
export const l1Walls = ({ width, height, costs }) =>
  ndarray(
    Uint8Array.from(costs, (cost) => +(cost < 0)),
    [height, width],
  );

/** Preprocesses the walls. Its paths list only their corners. */
export function l1PathFinder(walls) {
  const planner = createPlanner(walls);
  return {
    find: ({ start, goal }) => planner.search(start.y, start.x, goal.y, goal.x, []),
    cost: (length) => length,
  };
}
