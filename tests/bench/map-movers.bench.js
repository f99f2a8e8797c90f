// What a mover costs: its searches beside a plain grid's, and a world of eight kinds beside a world of one.
import { BLOCKED, Grid } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { pillars } from './map/boards.js';
import { timeMarches } from './map/ticks.js';
import { NO_SLOWER } from './measure.js';
import { gridOfMap, town } from './paths/maps.js';
import { checkAgreement, ours, timeQueries } from './paths/timing.js';
import { formatRatio, formatTime, printTable, target } from './report.js';
import { march } from './world/march.js';

/** The map's walls are forest, which stops a tank, on a grid that has none. */
function asForest({ width, height, costs }) {
  const terrain = { names: ['forest'], cells: Uint8Array.from(costs, (cost) => +(cost === BLOCKED)) };
  const grid = Grid.fromLevel({ width, height, costs: new Float32Array(costs.length).fill(1), terrain });
  grid.defineMover('tank', { terrain: { forest: BLOCKED } });
  return grid;
}

function comparePaths(map, diagonals) {
  const [plain, wooded] = [gridOfMap(map), asForest(map)];
  const timings = timeQueries(map, {
    plain: ours(plain, { diagonals }),
    mover: ours(wooded, { diagonals, mover: 'tank' }),
  });
  checkAgreement(map.name, timings);
  [plain, wooded].forEach((grid) => grid.dispose());
  return { name: `${map.name}, ${diagonals}`, times: [timings.plain.ms, timings.mover.ms] };
}

const KINDS = 8;

/** Each kind is slowed by a terrain of its own, of which there is as much as of any other, and none can swim. */
function dress(grid) {
  const random = seededRandom(4);
  for (let patch = 0; patch < 8 * KINDS; patch++)
    grid.fillTerrain(34 + random.int(76), random.int(122), 6, 6, `terrain ${patch % KINDS}`);
  for (let y = 13; y < 120; y += 32) grid.fillTerrain(64, y, 3, 3, 'water');
  for (let kind = 0; kind < KINDS; kind++)
    grid.defineMover(`kind ${kind}`, { terrain: { [`terrain ${kind}`]: 1.5, water: BLOCKED } });
}

/** The goals, and the kind of each unit. Kinds that share a goal cannot share its field. */
const ARMIES = {
  'four shared goals, two squads of a kind each to a goal': ['four shared goals', (i) => i >> 7],
  'four shared goals, all kinds mingled': ['four shared goals', (i) => i % KINDS],
  'a goal each, all kinds mingled': ['a goal each', (i) => i % KINDS],
};

function compareTicks([name, [goals, kindOf]]) {
  const moversOf = [() => 'kind 0', (i) => `kind ${kindOf(i)}`];
  return { name, times: timeMarches(moversOf.map((moverOf) => () => march(goals, { dress, moverOf }))) };
}

function report(title, columns, results, atMost) {
  printTable(
    title,
    results.map(({ name, times }) => ({
      work: name,
      ...Object.fromEntries(columns.map((column, side) => [column, formatTime(times[side])])),
      ratio: formatRatio(times[1] / times[0]),
    })),
  );
  const worst = Math.max(...results.map(({ times }) => times[1] / times[0]));
  target(`${columns[1]} over ${columns[0]}, worst`, worst, { atMost });
}

export default function run() {
  const paths = [town(512), pillars(512, 0.1)].flatMap((map) =>
    ['never', 'no-corners'].map((diagonals) => comparePaths(map, diagonals)),
  );
  report('A mover whose ground has one cost', ['a plain path', "a mover's path"], paths, 1.2);
  report(
    '1,000 walkers',
    ['a tick of one mover', 'a tick of eight movers'],
    Object.entries(ARMIES).map(compareTicks),
    NO_SLOWER,
  );
}
