import { memoryUsage } from 'gridstrike';
import { timeOnce } from './measure.js';
import { gridOfMap, scattered, terrain, town } from './paths/maps.js';
import { checkAgreement, ours, timeQueries } from './paths/timing.js';
import { formatNumber, formatRatio, formatTime, printTable, target } from './report.js';

const options = { diagonals: 'no-corners' };
const KINDS = [town, terrain, (side) => scattered(side, 0.001), (side) => scattered(side, 0.2)];

function timePreparing(map) {
  const [plain, indexed] = [gridOfMap(map), gridOfMap(map)];
  const before = memoryUsage().used;
  const ms = timeOnce(() => indexed.prepare(options));
  const megabytes = (memoryUsage().used - before) / 1e6;
  const timings = timeQueries(map, { plain: ours(plain, options), indexed: ours(indexed, options) });
  checkAgreement(map.name, timings);
  for (const grid of [plain, indexed]) grid.dispose();
  return { name: map.name, side: map.width, ms, megabytes, gain: timings.plain.ms / timings.indexed.ms };
}

export default function run() {
  const results = KINDS.map((kind) => [1024, 2048, 4096].map((side) => timePreparing(kind(side))));
  printTable(
    'prepare() on large maps, no-corners',
    results.flat().map(({ name, side, ms, megabytes, gain }) => ({
      map: name,
      side,
      'prepare()': formatTime(ms),
      MB: formatNumber(megabytes),
      'paths faster by': formatRatio(gain),
    })),
  );
  const growth = Math.max(...results.map(([small, , large]) => large.ms / small.ms / 16));
  target('prepare(): time for a cell at 4096² beside 1024², worst map', growth, { atMost: 2 });
  const most = Math.max(...results.flat().map(({ megabytes }) => megabytes));
  target('prepare(): memory that it keeps, worst map', most, { atMost: 400, unit: ' MB' });
}
