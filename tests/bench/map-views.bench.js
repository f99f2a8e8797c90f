// fieldOfView beside rot.js, whose radius makes a square and which sees any cell of which a part is lit. So it lists
// more cells, and the ratio for each listed cell stands beside that for a call.
import { pillars } from './map/boards.js';
import { mean } from './measure.js';
import { generated, gridOfMap, town } from './paths/maps.js';
import { timeQueries } from './paths/timing.js';
import { rotDungeon, rotFieldOfView } from './peers/rot.js';
import { formatNumber, formatRatio, formatTime, printTable, target } from './report.js';

/** rot.js measures angles along its rings, so it misses a few cells whose centres are in plain sight. */
const LEAST_SHARED = 0.9;

/** The share of our clear cells that rot.js sees too. Throws unless they are just those that hasLineOfSight gives. */
function shareInCommon(grid, eyes, radius, peer) {
  let [ours, shared] = [0, 0];
  for (const eye of eyes) {
    const clear = grid.fieldOfView(eye, { radius }).points.filter(({ x, y }) => !grid.isOpaque(x, y));
    const inSight = grid
      .cellsIn({ kind: 'circle', radius }, { x: eye.x + 0.5, y: eye.y + 0.5 })
      .points.filter((cell) => !grid.isOpaque(cell.x, cell.y) && grid.hasLineOfSight(eye, cell));
    if (JSON.stringify(clear) !== JSON.stringify(inSight))
      throw new Error(`The view from ${eye.x}, ${eye.y} is wrong.`);
    const [xy, theirs] = [peer(eye), new Set()];
    for (let at = 0; at < xy.length; at += 2) theirs.add(`${xy[at]} ${xy[at + 1]}`);
    ours += clear.length;
    shared += clear.filter(({ x, y }) => theirs.has(`${x} ${y}`)).length;
  }
  if (shared < LEAST_SHARED * ours) throw new Error(`rot.js sees only ${shared} of ${ours} cells.`);
  return shared / ours;
}

function compare(map, radius) {
  const [grid, peer, options] = [gridOfMap(map), rotFieldOfView(map, radius), { radius }];
  let view;
  const cost = (length) => length / 2;
  const { own, rot } = timeQueries(map, {
    own: { find: ({ start }) => (view = grid.fieldOfView(start, options, view)).xy.length, cost },
    rot: { find: ({ start }) => peer(start).length, cost },
  });
  const shared = shareInCommon(
    grid,
    map.queries.map(({ start }) => start),
    radius,
    peer,
  );
  grid.dispose();
  const [ratio, cells, rotCells] = [rot.ms / own.ms, mean(own.costs), mean(rot.costs)];
  const row = {
    map: map.name,
    radius,
    fieldOfView: formatTime(own.ms),
    'rot.js': formatTime(rot.ms),
    ratio: formatRatio(ratio),
    'cells, and rot.js’s': `${formatNumber(cells)}, ${formatNumber(rotCells)}`,
    'ratio for a cell': formatRatio((ratio * cells) / rotCells),
    'our clear cells that it sees': `${formatNumber(100 * shared)}%`,
  };
  return { ratio, row };
}

export default function run() {
  const maps = [town(256), pillars(256, 0.05), generated('rot.js dungeon', 96, rotDungeon(96))];
  const rows = [8, 30].flatMap((radius) => {
    const results = maps.map((map) => compare(map, radius));
    const worst = Math.min(...results.map(({ ratio }) => ratio));
    target(`fieldOfView at radius ${radius} beside rot.js, worst map`, worst, { atLeast: 5 });
    return results.map(({ row }) => row);
  });
  printTable('Fields of view', rows);
}
