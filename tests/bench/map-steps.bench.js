// A* among thin walls and on hexes, beside A* on the same town with neither, and beside ngraph.path on the same graph.
import { boardOf, yardsOn } from './map/boards.js';
import { mean } from './measure.js';
import { gridOfMap, town } from './paths/maps.js';
import { checkAgreement, ours, timeQueries } from './paths/timing.js';
import { ngraphOnSteps } from './peers/path-libraries.js';
import { formatNumber, formatRatio, formatTime, printTable, target } from './report.js';

function cellsClosed(grid, { start, goal }, options) {
  const search = grid.startSearch(start, goal, options);
  search.step(Infinity);
  return search.steps;
}

/** `plainRules` are the rules of diagonals of the plain searches to compare with. */
function compare(whole, name, board, options, plainRules) {
  const [{ grid, reference }, plain] = [boardOf(whole, board), gridOfMap(whole)];
  const joined = (queries) => queries.filter(({ start, goal }) => grid.isConnected(start, goal));
  const map = { queries: joined(whole.queries), others: joined(whole.others) };
  const searches = [[grid, options], ...plainRules.map((diagonals) => [plain, { diagonals }])];
  const timings = timeQueries(map, {
    ...searches.map(([on, rules]) => ours(on, { ...rules, algorithm: 'astar' })),
    nba: ngraphOnSteps(reference, options),
  });
  checkAgreement(name, { astar: timings[0], nba: timings.nba });
  const closed = searches.map(([on, rules]) =>
    mean(map.queries.map((query) => cellsClosed(on, query, rules))),
  );
  const [own, ...plains] = closed.map((cells, index) => (1e6 * timings[index].ms) / cells);
  [grid, plain].forEach((each) => each.dispose());

  plainRules.forEach((rule, index) =>
    target(`A* ${name}: a closed cell over a plain grid's, ${rule}`, own / plains[index], { atMost: 1.5 }),
  );
  target(`A* ${name} beside NBA*`, timings.nba.ms / timings[0].ms, { atLeast: 20 });
  return {
    'A*': name,
    'a query': formatTime(timings[0].ms),
    'cells closed': formatNumber(closed[0]),
    'a cell': `${formatNumber(own)} ns`,
    'on a plain grid': plains.map((ns, index) => `${formatNumber(ns)} ns (${plainRules[index]})`).join(', '),
    'ngraph NBA*': `${formatTime(timings.nba.ms)}, ${formatRatio(timings.nba.ms / timings[0].ms)}`,
  };
}

export default function run() {
  const map = town(512);
  const sides = yardsOn(map);
  printTable('Edges and hexes in a town of 512 × 512', [
    compare(map, 'with edges, 4-way', { sides }, {}, ['never']),
    compare(map, 'with edges, no-corners', { sides }, { diagonals: 'no-corners' }, ['no-corners']),
    // Six neighbours lie between four and eight.
    compare(map, 'on hexes', { topology: 'hex-odd-r' }, {}, ['never', 'no-corners']),
  ]);
}
