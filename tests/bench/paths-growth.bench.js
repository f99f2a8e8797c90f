import { BLOCKED } from 'gridstrike';
import { measure } from './measure.js';
import { gridOfMap, town } from './paths/maps.js';
import { timeModes } from './paths/modes.js';

import { formatNumber, formatTime, printTable } from './report.js';

const diagonals = 'no-corners';

function timeUpkeep(map) {
  const build = measure(() => gridOfMap(map).dispose());
  const grid = gridOfMap(map);
  const [{ start, goal }] = map.queries;
  // The goal changes each time, or the field would only be repaired.
  const goals = [start, goal];
  let field;
  const flood = measure(() => (field = grid.flowField(goals.reverse()[0], { diagonals }, field)));
  const edits = measure(() => {
    for (let edit = 0; edit < 1000; edit++) grid.setCost(start.x, start.y, edit % 2 === 0 ? BLOCKED : 1);
  });
  // A wall across a tile may split a region, so the next question has to repair the labels.
  let round = 0;
  const repair = measure(() => {
    grid.fillRect(0, 16, 64, 1, round++ % 2 === 0 ? BLOCKED : 1);
    grid.isConnected(start, goal);
  });
  grid.dispose();
  return {
    fromCosts: formatTime(build),
    setCost: formatTime(edits / 1000),
    'region repair': formatTime(repair),
    flowField: formatTime(flood),
  };
}

export default function run() {
  const rows = [512, 1024, 2048, 4096].map((side) => {
    const map = town(side);
    const { astar, auto, prepared, prepareMs, gridBytes, indexBytes } = timeModes(map, diagonals);
    return {
      side,
      ...Object.fromEntries(
        Object.entries({ astar, auto, prepared }).map(([mode, { ms }]) => [mode, formatTime(ms)]),
      ),
      'prepare()': formatTime(prepareMs),
      ...timeUpkeep(map),
      'grid B/cell': formatNumber(gridBytes),
      'index B/cell': formatNumber(indexBytes),
    };
  });
  printTable('Growth with the side of a generated town, no-corners', rows);
}
