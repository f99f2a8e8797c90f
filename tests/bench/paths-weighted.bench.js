import { median, timeOnce } from './measure.js';
import { benchmarkMaps, gridOfMap } from './paths/maps.js';
import { baseline, preparedColumns, targetWorstCases, timeModes } from './paths/modes.js';
import { checkAgreement, targetMean } from './paths/timing.js';
import { heapDijkstra } from './peers/heap-dijkstra.js';
import { ngraphNba } from './peers/path-libraries.js';
import { formatRatio, formatTime, printTable } from './report.js';

const diagonals = 'no-corners';

function timeFields(map) {
  const grid = gridOfMap(map);
  const dijkstra = heapDijkstra(map);
  const [fieldTimes, heapTimes] = [[], []];
  let field, distanceAt;
  for (const { goal } of [...map.others.slice(0, 5), ...map.queries]) {
    heapTimes.push(timeOnce(() => (distanceAt = dijkstra(goal))));
    fieldTimes.push(timeOnce(() => (field = grid.flowField(goal, { diagonals }, field))));
  }
  const [fieldMs, heapMs] = [fieldTimes, heapTimes].map((times) => median(times.slice(-map.queries.length)));
  const heap = Array.from(map.costs, (_, cell) => distanceAt(cell % map.width, Math.floor(cell / map.width)));
  checkAgreement(map.name, { heap: { costs: heap }, field: { costs: field.distance } });
  grid.dispose();
  return { fieldMs, heapMs };
}

export default function run() {
  const results = [];
  for (const map of benchmarkMaps({ weighted: true })) {
    results.push({ ...timeFields(map), ...timeModes(map, diagonals, { nba: ngraphNba(map) }) });
  }
  const beside = (peerMs, ownMs) => `${formatTime(ownMs)}, ${formatRatio(peerMs / ownMs)}`;
  printTable(
    'Weighted maps, no-corners',
    results.map((result) => ({
      map: result.map.name,
      'ngraph NBA*': formatTime(result.nba.ms),
      auto: beside(result.nba.ms, result.auto.ms),
      prepared: beside(result.nba.ms, result.prepared.ms),
      ...preparedColumns(result),
      'heap Dijkstra': formatTime(result.heapMs),
      flowField: beside(result.heapMs, result.fieldMs),
    })),
  );
  targetMean('weighted, prepared, beside NBA*', results, ({ nba, prepared }) => nba.ms / prepared.ms, 80);
  targetMean(
    'a weighted flow field beside a binary heap',
    results,
    ({ heapMs, fieldMs }) => heapMs / fieldMs,
    5,
  );
  if (baseline) {
    const name = 'beside the baseline, weighted';
    targetMean(`${name}: prepared`, results, (one) => one.baselinePrepared.ms / one.prepared.ms, 1.5);
    targetMean(`${name}: prepare()`, results, (one) => one.baselinePrepareMs / one.prepareMs, 3);
  }
  targetWorstCases('weighted', results);
}
