import { BLOCKED } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { timeOnce } from './measure.js';
import { benchmarkMaps, gridOfMap } from './paths/maps.js';
import { targetWorstCases, timeModes } from './paths/modes.js';
import { checkAgreement, targetMean } from './paths/timing.js';
import { l1PathFinder, l1Walls, pathfindingJs } from './peers/path-libraries.js';
import { formatRatio, formatTime, printTable } from './report.js';

// The peer takes up to seconds a round, so it plays only the last ones, on the same walls and queries.
const PEER_ROUNDS = 1;

/** Each round puts a wall on the path of a query, and then asks the query again. */
function timeEdits(map) {
  const random = seededRandom(3);
  const grid = gridOfMap(map);
  const walls = l1Walls(map);
  const [own, peer] = [
    { ms: 0, costs: [] },
    { ms: 0, costs: [] },
  ];
  map.queries.forEach((query, round) => {
    const { x, y } = random.pick(grid.findPath(query.start, query.goal).points.slice(1, -1)) ?? query.goal;
    let path;
    own.ms +=
      timeOnce(() => {
        grid.setCost(x, y, BLOCKED);
        path = grid.findPath(query.start, query.goal);
      }) / map.queries.length;
    if (round >= map.queries.length - PEER_ROUNDS) {
      own.costs.push(path.cost);
      peer.ms +=
        timeOnce(() => {
          walls.set(y, x, 1);
          peer.costs.push(l1PathFinder(walls).find(query));
        }) / PEER_ROUNDS;
      walls.set(y, x, 0);
    }
    grid.setCost(x, y, 1);
  });
  grid.dispose();
  checkAgreement(map.name, { own, peer });
  return { editMs: own.ms, rebuildMs: peer.ms };
}

export default function run() {
  const results = [];
  for (const map of benchmarkMaps({ weighted: false })) {
    const walls = l1Walls(map);
    let l1;
    const preprocessMs = timeOnce(() => (l1 = l1PathFinder(walls)));
    const [jump, plain] = ['JumpPointFinder', 'AStarFinder'].map((finder) =>
      pathfindingJs(map, finder, false),
    );
    const result = timeModes(map, 'never', { l1, jump, plain });
    results.push({
      ...result,
      ...timeEdits(map),
      preprocessMs,
      fasterMs: Math.min(result.jump.ms, result.plain.ms),
    });
  }
  const pair = (peerMs, ownMs) =>
    `${formatTime(peerMs)} / ${formatTime(ownMs)} = ${formatRatio(peerMs / ownMs)}`;
  printTable(
    '4-way paths, peer / gridstrike',
    results.map((result) => ({
      map: result.map.name,
      'query, PathFinding.js': pair(result.fasterMs, result.auto.ms),
      'prepared query, l1': pair(result.l1.ms, result.prepared.ms),
      'prepare(), l1': pair(result.preprocessMs, result.prepareMs),
      'edit and query, l1': pair(result.rebuildMs, result.editMs),
    })),
  );
  targetMean(
    "4-way beside PathFinding.js's faster finder",
    results,
    ({ fasterMs, auto }) => fasterMs / auto.ms,
    100,
  );
  targetMean(
    '4-way, prepared, beside l1-path-finder',
    results,
    ({ l1, prepared }) => l1.ms / prepared.ms,
    2.5,
  );
  targetMean(
    "prepare() beside l1-path-finder's",
    results,
    ({ preprocessMs, prepareMs }) => preprocessMs / prepareMs,
    4,
  );
  targetMean(
    'an edit and a path beside l1-path-finder',
    results,
    ({ rebuildMs, editMs }) => rebuildMs / editMs,
    200,
  );
  targetWorstCases('4-way', results);
}
