// What lockstep and rollback pay in each tick, with 1,000 units and four goals on 1024 × 1024.
import { median, timeOnce } from './measure.js';
import { formatNumber, formatTime, printTable, target } from './report.js';
import { BUILDS, timeColumns } from './builds.js';
import { town } from './world/town.js';

const CORNERS = [
  [100, 100],
  [924, 100],
  [924, 924],
  [100, 924],
].map(([x, y]) => ({ x, y }));
const STARTS = {
  'four groups': ({ near }, group) => near(CORNERS[group], 16),
  'scattered over the map': ({ anywhere }) => anywhere(),
};

/** A world in which every unit is under way. */
function underWay(library, startOf) {
  const map = town(library, 1024);
  const { world } = map;
  for (let group = 0; group < 4; group++) {
    const ids = Array.from({ length: 250 }, () =>
      world.add({ ...startOf(map, group), radius: 0.4, speed: 4 }),
    );
    world.moveTo(ids, map.near(CORNERS[(group + 2) % 4], 16));
  }
  for (let tick = 0; tick < 200; tick++) world.stepBulk();
  const walking = world.units().activity.filter((place) => library.ACTIVITIES[place] === 'moving').length;
  if (walking < 950) throw new Error(`Only ${walking} units are under way.`);
  return { ...map, hash: [], snapshot: [], bytes: undefined };
}

function compare(name, startOf) {
  const sides = BUILDS.map((library) => underWay(library, startOf));
  // A tick comes before each call, as in a game, so that neither answer can be one kept from the call before.
  for (let round = 0; round < 30; round++) {
    for (const side of sides) {
      side.world.stepBulk();
      side.hash.push(timeOnce(() => side.world.hash()));
      side.world.stepBulk();
      side.snapshot.push(timeOnce(() => (side.bytes = side.world.snapshot(side.bytes))));
    }
  }
  const [{ world, bytes }] = sides;
  const saved = world.hash();
  const loads = Array.from({ length: 15 }, () => (world.stepBulk(), timeOnce(() => world.load(bytes))));
  if (world.hash() !== saved) throw new Error('A loaded world has another hash.');

  const row = { '1,000 units': name };
  for (const call of ['hash', 'snapshot']) {
    const times = sides.map((side) => median(side[call]));
    Object.assign(row, timeColumns(call, times));
    if (times.length > 1)
      target(`${call}, ${name}, beside the baseline`, times[1] / times[0], { atLeast: 10 });
  }
  for (const side of sides) [side.world, side.grid].forEach((object) => object.dispose());
  const size = sides.map((side) => `${formatNumber(side.bytes.length / 1024)} KB`).join(', baseline ');
  return { ...row, load: formatTime(median(loads)), size };
}

export default function worldSnapshot() {
  printTable(
    'Hash, snapshot and load on 1024 × 1024',
    Object.entries(STARTS).map(([name, startOf]) => compare(name, startOf)),
  );
}
