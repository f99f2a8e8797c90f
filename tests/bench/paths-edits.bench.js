// A grid that was prepared once, beside one that never was, while both are edited. Edits are timed too.
import { BLOCKED } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { geometricMean, NO_SLOWER, timeOnce } from './measure.js';
import { benchmarkMaps, gridOfMap } from './paths/maps.js';
import { baseline } from './paths/modes.js';
import { checkAgreement, scored, targetMean } from './paths/timing.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const options = { diagonals: 'no-corners' };
const TURN = 20;

/** Two edits in three give an open cell a wall or another of the map's costs. The third undoes one of those. */
function* editsOf({ width, costs }) {
  const random = seededRandom(5);
  const palette = [...new Set(costs).add(BLOCKED)];
  const changed = [];
  const edit = (cell, cost) => [cell % width, Math.floor(cell / width), cost];
  for (;;) {
    while (changed.length === 0 || random() < 2 / 3) {
      let cell;
      do cell = random.int(costs.length);
      while (costs[cell] === BLOCKED);
      changed.push(cell);
      yield edit(cell, random.pick(palette.filter((cost) => cost !== costs[cell])));
    }
    const [cell] = changed.splice(random.int(changed.length), 1);
    yield edit(cell, costs[cell]);
  }
}

/** The mean time of a path and its share of the edits, for each kind of grid. */
function timeEditing(map, pathsPerEdit, pathCount, withBaseline) {
  const grids = { plain: gridOfMap(map), prepared: gridOfMap(map) };
  if (withBaseline) grids.baseline = gridOfMap(map, baseline);
  grids.prepared.prepare(options);
  const timings = Object.fromEntries(Object.keys(grids).map((name) => [name, { ms: 0, costs: [] }]));
  for (const grid of Object.values(grids))
    for (const { start, goal } of map.queries) grid.findPath(start, goal, options);
  const edits = editsOf(map);
  for (let first = 0; first < pathCount; first += TURN) {
    const turn = Array.from({ length: TURN }, (_, at) => ({
      ...map.others[((first + at) * 157) % map.others.length],
      edit: (first + at) % pathsPerEdit === 0 && edits.next().value,
    }));
    // Whichever goes second finds that the processor has learnt the branches.
    const order = Object.entries(grids);
    for (const [name, grid] of first % (2 * TURN) === 0 ? order : order.reverse()) {
      const timing = timings[name];
      const ms = timeOnce(() => {
        for (const { start, goal, edit } of turn) {
          if (edit) grid.setCost(...edit);
          timing.costs.push(grid.findPath(start, goal, options).cost);
        }
      });
      timing.ms += ms / pathCount;
    }
  }
  checkAgreement(map.name, timings);
  for (const grid of Object.values(grids)) grid.dispose();
  return timings;
}

const gain = ({ plain, prepared }) => plain.ms / prepared.ms;
const describeGain = (timings) =>
  `${formatTime(timings.plain.ms)} / ${formatTime(timings.prepared.ms)} = ${formatRatio(gain(timings))}`;

function runWeighted() {
  const results = Array.from(benchmarkMaps({ weighted: true }), (map) => ({
    map,
    always: timeEditing(map, 1, 1000, baseline),
    seldom: timeEditing(map, 100, 1000),
  }));
  const beside = ({ always }) => always.baseline.ms / always.prepared.ms;
  printTable(
    'Edited weighted maps, not prepared / prepared',
    results.map((result) => ({
      map: result.map.name,
      'an edit before every path': describeGain(result.always),
      'before every 100th': describeGain(result.seldom),
      ...(baseline && { 'every path, beside baseline': formatRatio(beside(result)) }),
    })),
  );
  if (baseline) targetMean('beside the baseline, weighted: an edit before every path', results, beside, 3);
}

function runUniform() {
  const results = Array.from(benchmarkMaps({ weighted: false }), (map) => {
    // Where nearly every cell is a corner, paths are slow enough for fewer to give a steady figure.
    const pathCount = /random|maze512-1/.test(map.name) ? 2000 : 12_000;
    return { map, rates: [1, 100, 1000].map((rate) => timeEditing(map, rate, pathCount)) };
  });
  printTable(
    'Edited maps of one cost, not prepared / prepared',
    results.map(({ map, rates }) => ({
      map: map.name,
      'an edit before every path': describeGain(rates[0]),
      'before every 100th': describeGain(rates[1]),
      'before every 1,000th': describeGain(rates[2]),
    })),
  );
  const gains = (rate) => scored(results).map(({ rates }) => gain(rates[rate]));
  const name = 'one cost, prepared beside not';
  target(`${name}: time with an edit before every path, worst map`, 1 / Math.min(...gains(0)), {
    atMost: NO_SLOWER,
  });
  target(`${name}: speed with an edit before every 1,000th`, geometricMean(gains(2)), { atLeast: NO_SLOWER });
}

export default function run() {
  runWeighted();
  runUniform();
}
