// Paths that may cut corners, which is the only kind that fast-astar's WebAssembly search finds.
import assert from 'node:assert/strict';
import { geometricMean, median, timeOnce } from './measure.js';
import { benchmarkMaps, gridOfMap } from './paths/maps.js';
import { scored } from './paths/timing.js';
import { fastAstar, quietly } from './peers/fast-astar.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const options = { diagonals: 'always' };

function lengthOf(path, { width, costs }, { start, goal }) {
  assert.deepEqual(
    [path[0], path.at(-1)],
    [start, goal].map(({ x, y }) => [x, y]),
  );
  return path.slice(1).reduce((sum, [x, y], at) => {
    const step = Math.hypot(x - path[at][0], y - path[at][1]);
    assert.ok(step < 1.5 && costs[y * width + x] > 0);
    return sum + step;
  }, 0);
}

/** The peer at times finds no path where there is one. Those turns are counted, and timed for neither side. */
async function compare(map) {
  const search = await fastAstar(map);
  const [plain, indexed] = [gridOfMap(map), gridOfMap(map)];
  indexed.prepare(options);
  const passes = [];
  let [asked, missed, dearer] = [0, 0, 0];
  for (let pass = 0; pass < 5; pass++) {
    const sums = { peer: 0, auto: 0, prepared: 0, count: 0 };
    for (const query of map.queries) {
      asked++;
      const began = performance.now();
      const path = await search(query);
      const ms = performance.now() - began;
      if (!path) {
        missed++;
        continue;
      }
      let first, second;
      sums.count++;
      sums.peer += ms;
      sums.auto += timeOnce(() => (first = plain.findPath(query.start, query.goal, options)));
      sums.prepared += timeOnce(() => (second = indexed.findPath(query.start, query.goal, options)));
      const length = lengthOf(path, map, query);
      assert.ok(Math.abs(first.cost - second.cost) <= 1e-4 * first.cost && length >= first.cost * (1 - 1e-4));
      dearer += +(length > first.cost * (1 + 1e-4));
    }
    if (sums.count > 0) passes.push(sums);
  }
  for (const grid of [plain, indexed]) grid.dispose();
  const [peer, auto, prepared] = ['peer', 'auto', 'prepared'].map((name) =>
    median(passes.map((sums) => sums[name] / sums.count)),
  );
  return { map, peer, auto, prepared, asked, missed, dearer };
}

export default async function run() {
  const results = [];
  for (const map of benchmarkMaps({ weighted: false })) results.push(await quietly(() => compare(map)));
  printTable(
    'Paths that cut corners',
    results.map(({ map, peer, auto, prepared, asked, missed, dearer }) => ({
      map: map.name,
      'fast-astar': formatTime(peer),
      'found none': `${missed} of ${asked}`,
      'not cheapest': dearer,
      auto: `${formatTime(auto)}, ${formatRatio(peer / auto)}`,
      prepared: `${formatTime(prepared)}, ${formatRatio(peer / prepared)}`,
    })),
  );
  for (const mode of ['auto', 'prepared']) {
    const gain = geometricMean(scored(results).map((result) => result.peer / result[mode]));
    target(`cutting corners, ${mode}, beside fast-astar`, gain, { atLeast: 1 });
  }
}
