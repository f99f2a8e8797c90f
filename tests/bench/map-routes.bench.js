// findRoute beside the true shortest line, from a visibility graph, and its time beside that of a grid path.
import { barriersOf, lengthOf, shortestLines } from '../reference/routes.js';
import { centreOf } from '../reference/sight.js';
import { LegalSteps } from '../reference/steps.js';
import { assertRightRoute } from '../support/route-checks.js';
import { boardOf, pillars, yardsOn } from './map/boards.js';
import { mean } from './measure.js';
import { gridOfMap, terrain, town } from './paths/maps.js';
import { ours, timeQueries } from './paths/timing.js';
import { formatNumber, formatTime, printTable, target } from './report.js';

const RADII = [0, 0.25, 0.4];
const ROUTES = 60;
const diagonals = 'no-corners';

/** How much longer than the shortest line each route is, in percent, and each any-angle path. */
function excesses(map, sides, radius) {
  const { grid, reference } = boardOf(map, { sides });
  const shortest = shortestLines(barriersOf(reference, new LegalSteps(reference)), radius);
  const queries = map.others.filter(
    ({ start, goal }) => lengthOf(start, goal) > 0 && grid.isConnected(start, goal),
  );
  const results = queries.slice(0, ROUTES).map(({ start, goal }, index) => {
    const [from, to] = [centreOf(start), centreOf(goal)];
    const [route, least] = [grid.findRoute(from, to, { radius }), shortest(from, to)];
    if (index % 10 === 0) assertRightRoute(reference, route, from, to, { radius });
    if (!(route.cost > 0.998 * least))
      throw new Error(`A route of ${route.cost} is under the shortest, ${least}.`);
    return [route, grid.findPath(start, goal, { diagonals, anyAngle: true })].map(
      ({ cost }) => 100 * (cost / least - 1),
    );
  });
  grid.dispose();
  return { routes: results.map(([route]) => route), paths: results.map(([, path]) => path) };
}

function compareLengths() {
  const open = { ...pillars(64, 0), name: 'thin walls' };
  const boards = [[town(128)], [pillars(48, 0.1)], [open, yardsOn(open)]];
  const percent = (value) => `${value.toFixed(2)}%`;
  const rows = RADII.flatMap((radius) => {
    const results = boards.map(([map, sides]) => ({ name: map.name, ...excesses(map, sides, radius) }));
    const all = results.flatMap(({ routes }) => routes);
    target(`findRoute above the shortest line, mean, radius ${radius}`, mean(all), { atMost: 1, unit: '%' });
    return results.map(({ name, routes, paths }) => ({
      map: name,
      radius,
      mean: percent(mean(routes)),
      worst: percent(Math.max(...routes)),
      'anyAngle, mean': radius === 0 ? percent(mean(paths)) : '',
    }));
  });
  printTable(`findRoute above the shortest line, over ${ROUTES} routes`, rows);
}

function timeRoutes(map) {
  const grid = gridOfMap(map);
  const timings = timeQueries(map, {
    findRoute: {
      find: ({ start, goal }) => grid.findRoute(centreOf(start), centreOf(goal), { radius: 0.25 }),
    },
    findPath: ours(grid, { diagonals }),
    anyAngle: ours(grid, { diagonals, anyAngle: true }),
  });
  grid.dispose();
  const cells = Object.entries(timings).map(([name, { ms, costs }]) => [
    name,
    `${formatTime(ms)}, cost ${formatNumber(mean(costs))}`,
  ]);
  return { map: map.name, ...Object.fromEntries(cells) };
}

export default function run() {
  compareLengths();
  printTable(
    'findRoute on 512 × 512, time a query',
    [town(512), pillars(512, 0.1), terrain(512)].map(timeRoutes),
  );
}
