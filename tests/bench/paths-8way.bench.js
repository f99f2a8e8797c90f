import { benchmarkMaps } from './paths/maps.js';
import { preparedColumns, targetWorstCases, timeModes } from './paths/modes.js';
import { targetMean } from './paths/timing.js';
import { ngraphNba, pathfindingJs } from './peers/path-libraries.js';
import { formatRatio, formatTime, printTable } from './report.js';

export default function run() {
  const results = [];
  for (const map of benchmarkMaps({ weighted: false })) {
    const peers = { jump: pathfindingJs(map, 'JumpPointFinder', true), nba: ngraphNba(map) };
    results.push(timeModes(map, 'no-corners', peers));
  }
  const beside = (peer, own) => `${formatTime(own.ms)}, ${formatRatio(peer.ms / own.ms)}`;
  printTable(
    'no-corners paths, time a query',
    results.map((result) => ({
      map: result.map.name,
      'PathFinding.js JPS': formatTime(result.jump.ms),
      auto: beside(result.jump, result.auto),
      prepared: beside(result.jump, result.prepared),
      ...preparedColumns(result),
      'ngraph NBA*': formatTime(result.nba.ms),
      astar: beside(result.nba, result.astar),
    })),
  );
  targetMean('no-corners beside JumpPointFinder', results, ({ jump, auto }) => jump.ms / auto.ms, 150);
  targetMean(
    'no-corners, prepared, beside JumpPointFinder',
    results,
    ({ jump, prepared }) => jump.ms / prepared.ms,
    600,
  );
  targetMean('no-corners A* beside NBA*', results, ({ nba, astar }) => nba.ms / astar.ms, 22);
  targetWorstCases('no-corners', results);
}
