import { BLOCKED, Grid } from 'gridstrike';
import { movingAiMaps, spread } from '../../support/moving-ai.js';
import { seededRandom } from '../../support/random.js';

const QUERIES = 20;

function paintBoxes(side, random, count, longestSide, pickCost) {
  const costs = new Float32Array(side * side).fill(1);
  for (let box = 0; box < count; box++) {
    const [width, height] = [4 + random.int(longestSide - 3), 4 + random.int(longestSide - 3)];
    const [x, y, cost] = [random.int(side - width), random.int(side - height), pickCost()];
    for (let row = y; row < y + height; row++) costs.fill(cost, row * side + x, row * side + x + width);
  }
  return costs;
}

/** Random pairs of cells that have a path between them. */
function connectedPairs({ width, height, costs }, count) {
  const random = seededRandom(2);
  const grid = Grid.fromCosts(width, height, costs);
  const cell = () => ({ x: random.int(width), y: random.int(height) });
  const pairs = [];
  while (pairs.length < count) {
    const [start, goal] = [cell(), cell()];
    if (grid.isConnected(start, goal)) pairs.push({ start, goal });
  }
  grid.dispose();
  return pairs;
}

/** Adds the `queries` that are timed, and the `others` that run between timings. */
function withQueries(map) {
  const scenarios = map.scenarios?.length > 0 ? map.scenarios : connectedPairs(map, 400);
  const queries = spread(scenarios, QUERIES);
  return {
    ...map,
    queries,
    others: spread(
      scenarios.filter((scenario) => !queries.includes(scenario)),
      400,
    ),
  };
}

export const generated = (name, side, costs) =>
  withQueries({ name, generated: true, width: side, height: side, costs });

/** Buildings on open ground, at the same density whatever the side. */
export const town = (side) =>
  generated(
    'generated town',
    side,
    paintBoxes(side, seededRandom(1), (side * side) / 600, 24, () => BLOCKED),
  );

/** Patches of rough ground and a few walls. */
export function terrain(side) {
  const random = seededRandom(1);
  return generated(
    'generated terrain',
    side,
    paintBoxes(side, random, (side * side) / 250, 32, () => random.pick([1.5, 2, 2, 4, BLOCKED])),
  );
}

/** One map at a time, generated and then from the corpus, so that only one peer's graph is in memory. */
export function* benchmarkMaps({ weighted }) {
  yield weighted ? terrain(512) : town(512);
  for (const map of movingAiMaps()) if (map.weighted === weighted) yield withQueries(map.read());
}

/** Lone walls on a share of the cells. */
export function scattered(side, share) {
  const random = seededRandom(1);
  const costs = Float32Array.from({ length: side * side }, () => (random() < share ? BLOCKED : 1));
  return generated(`generated, ${100 * share}% walls`, side, costs);
}

export const gridOfMap = ({ width, height, costs }, build = { Grid }) =>
  build.Grid.fromCosts(width, height, costs);
