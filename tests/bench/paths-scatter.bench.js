// Lone walls on open ground are what jump search likes least: each adds corners that start long sweeps.
import { BLOCKED } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { benchmarkMaps, gridOfMap, scattered as scatteredMap } from './paths/maps.js';
import { baseline, preparedColumns, timeModes } from './paths/modes.js';
import { checkAgreement, ours, scored, targetMean, timeQueries } from './paths/timing.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

/** Turns 0.1% of all cells into walls, choosing among the open ones at which no query ends. */
function scatterWalls(grid, { queries, others }) {
  const random = seededRandom(4);
  const ends = new Set(
    [...queries, ...others].flatMap(({ start, goal }) => [`${start.x} ${start.y}`, `${goal.x} ${goal.y}`]),
  );
  for (let left = Math.round((grid.width * grid.height) / 1000); left > 0;) {
    const [x, y] = [random.int(grid.width), random.int(grid.height)];
    if (grid.getCost(x, y) === BLOCKED || ends.has(`${x} ${y}`)) continue;
    grid.setCost(x, y, BLOCKED);
    left--;
  }
}

function runSparse() {
  const results = [];
  for (const map of benchmarkMaps({ weighted: false })) {
    if (!/town|Berlin|London/.test(map.name)) continue;
    for (const diagonals of ['no-corners', 'never']) {
      const [before, after] = [gridOfMap(map), gridOfMap(map)];
      scatterWalls(after, map);
      const { clean, scattered, astar } = timeQueries(map, {
        clean: ours(before, { diagonals }),
        scattered: ours(after, { diagonals }),
        astar: ours(after, { diagonals, algorithm: 'astar' }),
      });
      checkAgreement(map.name, { scattered, astar });
      before.dispose();
      after.dispose();
      results.push({ map, diagonals, clean, scattered, slowdown: scattered.ms / clean.ms });
    }
  }
  printTable(
    'Scattered walls on 0.1% of a city, not prepared',
    results.map(({ map, diagonals, clean, scattered, slowdown }) => ({
      map: map.name,
      diagonals,
      before: formatTime(clean.ms),
      after: formatTime(scattered.ms),
      slowdown: formatRatio(slowdown),
    })),
  );
  target(
    'slowdown from scattered walls, worst city',
    Math.max(...scored(results).map(({ slowdown }) => slowdown)),
    { atMost: 2.5 },
  );
}

function runDense() {
  const corpus = [...benchmarkMaps({ weighted: false })].filter(({ name }) => /random512-[23]0/.test(name));
  const results = [...corpus, ...[0.2, 0.25, 0.3].map((share) => scatteredMap(512, share))].map((map) =>
    timeModes(map, 'no-corners'),
  );
  printTable(
    'Scattered walls on 20% to 30% of the cells, no-corners',
    results.map((result) => ({
      map: result.map.name,
      auto: formatTime(result.auto.ms),
      prepared: formatTime(result.prepared.ms),
      ...preparedColumns(result),
    })),
  );
  if (baseline) {
    const gain = ({ baselinePrepared, prepared }) => baselinePrepared.ms / prepared.ms;
    targetMean('beside the baseline, prepared, among scattered walls', results, gain, 2);
  }
}

export default function run() {
  runSparse();
  runDense();
}
