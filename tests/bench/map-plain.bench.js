// A grid with no terrain, edges, heights or hexes, beside the build that GRIDSTRIKE_BASELINE names.
import { timeMarches } from './map/ticks.js';
import { geometricMean, NO_SLOWER } from './measure.js';
import { terrain, town } from './paths/maps.js';
import { checkAgreement, ours, timeQueries } from './paths/timing.js';
import { printTable, target } from './report.js';
import { BUILDS, timeColumns } from './builds.js';
import { GOALS, march } from './world/march.js';

const diagonals = 'no-corners';
const count = (answer) => Number(answer);

function prepared(grid) {
  grid.prepare({ diagonals });
  return ours(grid, { diagonals });
}

function editAndAsk(grid, { BLOCKED }) {
  function find({ start, goal }) {
    const cost = grid.getCost(start.x, goal.y);
    grid.setCost(start.x, goal.y, BLOCKED);
    const joined = grid.isConnected(start, goal);
    grid.setCost(start.x, goal.y, cost);
    return joined;
  }
  return { find, cost: count };
}

/** Each makes a contender for timeQueries of a grid. */
const WORK = {
  '4-way path': (grid) => ours(grid, {}),
  'no-corners path': (grid) => ours(grid, { diagonals }),
  'A*': (grid) => ours(grid, { diagonals, algorithm: 'astar' }),
  'prepared path': prepared,
  'path of size 2': (grid) => ours(grid, { diagonals, size: 2 }),
  'flow field': (grid) => ({
    find: ({ start, goal }) => grid.flowField(goal, { diagonals }).distanceAt(start),
    cost: count,
  }),
  'range of 12': (grid) => ({ find: ({ start }) => grid.movementRange(start, 12).costs.length, cost: count }),
  'line of sight': (grid) => ({ find: ({ start, goal }) => grid.hasLineOfSight(start, goal), cost: count }),
  'edit and isConnected': editAndAsk,
};

const gridOf = ({ Grid }, { width, height, costs }) => Grid.fromCosts(width, height, costs);

function timeWork(map, name, contenderOf) {
  const grids = BUILDS.map((library) => gridOf(library, map));
  const timings = timeQueries(map, { ...grids.map((grid, build) => contenderOf(grid, BUILDS[build])) });
  checkAgreement(`${map.name}, ${name}`, timings);
  for (const grid of grids) grid.dispose();
  return { name: `${name}, ${map.name}`, times: Object.values(timings).map(({ ms }) => ms) };
}

/** What disposal gives back, which leaves out the room that the engine keeps for all. */
function bytesOf(library, map, use) {
  const grid = gridOf(library, map);
  const world = use(grid, library);
  const { used } = library.memoryUsage();
  world?.dispose();
  grid.dispose();
  return used - library.memoryUsage().used;
}

function compareBytes(map) {
  const [query] = map.queries;
  const uses = {
    new: () => {},
    'after every question': (grid, library) =>
      Object.values(WORK).forEach((contenderOf) => contenderOf(grid, library).find(query)),
    'with a world and a walker': (grid, { World }) => {
      const world = new World(grid);
      world.moveTo(world.add({ ...query.start, radius: 0.4, speed: 4 }), query.goal);
      world.step();
      return world;
    },
  };
  return Object.entries(uses).map(([name, use]) => ({
    name: `${map.name}, ${name}`,
    bytes: BUILDS.map((library) => bytesOf(library, map, use)),
  }));
}

export default function run() {
  if (BUILDS.length === 1)
    return console.log('\nSet GRIDSTRIKE_BASELINE to compare a plain grid with another build.');
  const maps = [town(512), terrain(512)];
  const onTerrain = ['A*', 'prepared path', 'flow field'];
  const timings = [
    ...Object.entries(WORK).map((work) => timeWork(maps[0], ...work)),
    ...onTerrain.map((name) => timeWork(maps[1], name, WORK[name])),
    ...Object.keys(GOALS).map((goals) => ({
      name: `a tick of 1,000 walkers, ${goals}`,
      times: timeMarches(BUILDS.map((library) => () => march(goals, { library }))),
    })),
  ];
  const sizes = maps.flatMap(compareBytes);
  printTable(
    'A plain grid',
    timings.map(({ name, times }) => ({ work: name, ...timeColumns('time', times) })),
  );
  printTable(
    'A plain grid of 512 × 512, in bytes',
    sizes.map(({ name, bytes: [now, before] }) => ({
      grid: name,
      bytes: now,
      baseline: before,
      more: now - before,
    })),
  );
  const ratios = timings.map(({ times: [now, before] }) => now / before);
  target('a plain grid: time over the baseline, mean', geometricMean(ratios), { atMost: NO_SLOWER });
  target('a plain grid: time over the baseline, worst', Math.max(...ratios), { atMost: NO_SLOWER });
  const growth = sizes.map(({ bytes: [now, before] }) => (now - before) / maps[0].costs.length);
  // A few more members in the grid's own record are not worth a hundredth of a byte a cell.
  target('a plain grid: memory above the baseline, worst', Math.max(...growth), {
    atMost: 0.01,
    unit: ' B/cell',
  });
}
