// Work that could take a flood of the whole map: a field after an edit, and the nearest approach to goals.
import assert from 'node:assert/strict';
import { BLOCKED } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { median, NO_SLOWER, timeOnce } from './measure.js';
import { benchmarkMaps, gridOfMap, terrain, town } from './paths/maps.js';
import { scored, targetMean } from './paths/timing.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const options = { diagonals: 'no-corners' };

/**
 * A wall goes on an open cell and comes off again. One in ten is beside the goal, which changes most of the field. The
 * rebuilt field has its own grid and was last filled for another goal, so both calls refill their arrays.
 */
function timeRepairs(map) {
  const random = seededRandom(6);
  const [kept, other] = [gridOfMap(map), gridOfMap(map)];
  const { start, goal } = map.queries.at(-1);
  const [repaired, rebuilt] = [kept, other].map((grid) => grid.flowField(goal, options));
  const pickCell = (reach) => {
    for (;;) {
      const [x, y] = [goal.x, goal.y].map((place) => place - reach + random.int(2 * reach + 1));
      const isOnGrid = x >= 0 && y >= 0 && x < map.width && y < map.height;
      if (isOnGrid && ![0, Infinity].includes(repaired.distanceAt({ x, y }))) return { x, y };
    }
  };
  const rounds = [];
  for (let round = 0; round < 30; round++) {
    const isNear = round % 10 === 9;
    const { x, y } = pickCell(isNear ? 1 : Math.max(map.width, map.height));
    // The least of three leaves out the machine's own pauses.
    const pair = [BLOCKED, kept.getCost(x, y)].map((cost) => ({ cost, repair: Infinity, rebuild: Infinity }));
    for (const edit of [...pair, ...pair, ...pair]) {
      for (const grid of [kept, other]) grid.setCost(x, y, edit.cost);
      other.flowField(start, options, rebuilt);
      const repair = timeOnce(() => kept.flowField(goal, options, repaired));
      const rebuild = timeOnce(() => other.flowField(goal, options, rebuilt));
      [edit.repair, edit.rebuild] = [Math.min(edit.repair, repair), Math.min(edit.rebuild, rebuild)];
      assert.deepEqual([repaired.distance, repaired.direction], [rebuilt.distance, rebuilt.direction]);
    }
    rounds.push(...pair);
  }
  for (const grid of [kept, other]) grid.dispose();
  const gains = rounds.map(({ repair, rebuild }) => rebuild / repair);
  return {
    map,
    repair: median(rounds.map(({ repair }) => repair)),
    rebuild: median(rounds.map(({ rebuild }) => rebuild)),
    gain: median(gains),
    least: Math.min(...gains),
  };
}

function runRepairs() {
  const maps = [true, false].flatMap((weighted) => [...benchmarkMaps({ weighted })]);
  const isChosen = ({ generated, weighted, name }) =>
    generated || weighted || /Berlin|brc202d|16room|maze512-8|random512-20/.test(name);
  const results = maps.filter(isChosen).map(timeRepairs);
  printTable(
    'A flow field after one edit',
    results.map(({ map, repair, rebuild, gain, least }) => ({
      map: map.name,
      rebuilt: formatTime(rebuild),
      repaired: formatTime(repair),
      'median gain': formatRatio(gain),
      'least gain': formatRatio(least),
    })),
  );
  targetMean('a repaired field beside a rebuilt one, median', results, ({ gain }) => gain, 15);
  const worst = 1 / Math.min(...scored(results).map(({ least }) => least));
  target('time of a repaired field beside a rebuilt one, worst edit', worst, { atMost: NO_SLOWER });
}

/** Each goal is an open cell in the middle of a block of walls. */
function timePartial(map) {
  const random = seededRandom(7);
  const grid = gridOfMap(map);
  const { start } = map.queries[0];
  const goals = [];
  while (goals.length < 1000) {
    const [x, y] = [map.width, map.height].map((side) => 2 + 5 * random.int(Math.floor(side / 5)));
    if (Math.hypot(x - start.x, y - start.y) < 10) continue;
    grid.fillRect(x - 2, y - 2, 5, 5, BLOCKED);
    grid.setCost(x, y, 1);
    goals.push({ x, y });
  }
  const field = grid.flowField(start, options);
  const [partials, floods] = [[], []];
  for (let round = 0; round < 9; round++) {
    let path;
    partials.push(timeOnce(() => (path = grid.findPath(start, goals, { ...options, partial: true }))));
    floods.push(timeOnce(() => grid.flowField(start, options)));
    const [end, goal] = [path.points.at(-1), goals[path.goalIndex]];
    assert.equal(Math.hypot(end.x - goal.x, end.y - goal.y), 3);
    assert.ok(field.distanceAt(end) < Infinity);
  }
  grid.dispose();
  return { map, partial: median(partials), flood: median(floods) };
}

function runPartial() {
  const results = [town(810), terrain(810)].map(timePartial);
  printTable(
    'partial with 1,000 walled-off goals, on 810²',
    results.map(({ map, partial, flood }) => ({
      map: map.name,
      findPath: formatTime(partial),
      flowField: formatTime(flood),
    })),
  );
  const worst = Math.max(...results.map(({ partial, flood }) => partial / flood));
  target('partial with 1,000 walled-off goals, in floods', worst, { atMost: 1.25 });
}

export default function run() {
  runRepairs();
  runPartial();
}
