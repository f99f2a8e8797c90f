// Reading time for each format as the map grows. Time for a cell should stay level.
import { deflateSync } from 'node:zlib';
import { BLOCKED, readLevel, writeLevel } from 'gridstrike/formats';
import { seededRandom } from '../support/random.js';
import { median } from './measure.js';
import { formatRatio, formatTime, printTable, target } from './report.js';

const SIDES = [512, 1024, 2048];
const CHUNK = 16;

const rowsOf = (walls, side) =>
  Array.from({ length: side }, (_, y) => Array.from(walls.subarray(y * side, (y + 1) * side)));
const joinRows = (walls, side, symbols, separator = '') =>
  rowsOf(walls, side)
    .map((row) => row.map((wall) => symbols[wall]).join(separator))
    .join('\n');
const packed = (cells) => deflateSync(Uint32Array.from(cells), { level: 1 }).toString('base64');
const tmx = (side, data) =>
  `<map width="${side}" height="${side}" tilewidth="16" tileheight="16"><layer name="Walls">${data}</layer></map>`;
const tmj = (side, layer, rest) =>
  JSON.stringify({
    type: 'map',
    width: side,
    height: side,
    tilewidth: 16,
    tileheight: 16,
    layers: [{ type: 'tilelayer', name: 'Walls', ...layer }],
    ...rest,
  });

function chunksOf(walls, side) {
  const across = side / CHUNK;
  return Array.from({ length: across * across }, (_, at) => {
    const [x, y] = [CHUNK * (at % across), CHUNK * Math.floor(at / across)];
    const cells = Array.from(
      { length: CHUNK * CHUNK },
      (_, cell) => walls[(y + Math.floor(cell / CHUNK)) * side + x + (cell % CHUNK)],
    );
    return { x, y, width: CHUNK, height: CHUNK, data: packed(cells) };
  });
}

const FORMATS = {
  'Tiled XML, CSV': (walls, side) => tmx(side, `<data encoding="csv">${walls.join()}</data>`),
  'Tiled XML, zlib': (walls, side) =>
    tmx(side, `<data encoding="base64" compression="zlib">${packed(walls)}</data>`),
  'Tiled XML, a tag a cell': (walls, side) =>
    tmx(side, `<data>${joinRows(walls, side, ['<tile/>', '<tile gid="1"/>'])}</data>`),
  'Tiled JSON': (walls, side) => tmj(side, { data: Array.from(walls) }),
  'Tiled JSON, infinite, zlib': (walls, side) =>
    tmj(side, { encoding: 'base64', compression: 'zlib', chunks: chunksOf(walls, side) }, { infinite: true }),
  LDtk: (walls, side) => {
    const layer = {
      __identifier: 'Collisions',
      __type: 'IntGrid',
      __cWid: side,
      __cHei: side,
      __gridSize: 8,
      intGridCsv: Array.from(walls),
    };
    return JSON.stringify({
      jsonVersion: '1.5.3',
      levels: [{ pxWid: 8 * side, pxHei: 8 * side, layerInstances: [layer] }],
    });
  },
  'Sprite Fusion': (walls, side) => {
    const tiles = [];
    walls.forEach(
      (wall, cell) => wall && tiles.push({ id: '0', x: cell % side, y: Math.floor(cell / side) }),
    );
    return JSON.stringify({
      tileSize: 8,
      mapWidth: side,
      mapHeight: side,
      layers: [{ name: 'Rocks', collider: true, tiles }],
    });
  },
  'Moving AI': (walls, side) =>
    `type octile\nheight ${side}\nwidth ${side}\nmap\n${joinRows(walls, side, '.@')}`,
  'JSON matrix': (walls, side) => JSON.stringify(rowsOf(walls, side)),
  CSV: (walls, side) => joinRows(walls, side, '01', ','),
  'text picture': (walls, side) => joinRows(walls, side, '.#'),
  gridstrike: (walls, side) =>
    writeLevel({
      width: side,
      height: side,
      costs: Float32Array.from(walls, (wall) => (wall ? BLOCKED : 1)),
    }),
};

async function timeReading(bytes, walls) {
  const times = [];
  let level;
  while (times.length < 3) {
    const start = performance.now();
    level = await readLevel(bytes);
    times.push(performance.now() - start);
  }
  if (!walls.every((wall, cell) => level.costs[cell] === (wall ? BLOCKED : 1)))
    throw new Error('The walls were misread.');
  return median(times);
}

export default async function benchLevels() {
  const random = seededRandom(1);
  const maps = SIDES.map((side) => Uint8Array.from({ length: side * side }, () => random() < 0.2));
  const rows = [];
  let worst = 0;
  for (const [format, write] of Object.entries(FORMATS)) {
    const files = SIDES.map((side, at) => Buffer.from(write(maps[at], side)));
    await timeReading(files[0], maps[0]);
    const times = [];
    for (const [at, file] of files.entries()) times.push(await timeReading(file, maps[at]));
    const growth = times.at(-1) / times[0] / (SIDES.at(-1) / SIDES[0]) ** 2;
    worst = Math.max(worst, growth);
    const columns = SIDES.map((side, at) => [`${side}²`, formatTime(times[at])]);
    rows.push({
      format,
      ...Object.fromEntries(columns),
      'growth of the time for a cell': formatRatio(growth),
    });
  }
  printTable('Reading a level with 20% walls', rows);
  target('Reading: time for a cell at 2048² against 512², worst format', worst, { atMost: 2 });
}
