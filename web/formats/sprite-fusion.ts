import * as v from 'valibot';
import { describe } from '../common/check.js';
import { MAX_COORDINATE } from '../common/constants.js';
import { isRecord } from './input/json.js';
import { checkMapSize } from './input/limits.js';
import { fail } from './input/problem.js';
import type { Reading } from './input/reading.js';
import { flag, label, parseWith, pixelSize, rawList, toNumber, whole } from './input/values.js';
import { compose } from './layers/compose.js';
import { contains, type Box, type CellLayer, type Chunk, type Tile } from './layers/scene.js';
import type { Level, Properties } from './level.js';

const mapSchema = v.object({
  tileSize: pixelSize,
  mapWidth: whole,
  mapHeight: whole,
  layers: v.array(v.object({ name: label, collider: v.nullish(flag, false), tiles: rawList })),
  spriteSheets: v.optional(v.unknown()),
});

type FusionMap = v.InferOutput<typeof mapSchema>;

/** A tile whose attributes give it a `type` or a `name` is also an entity. */
function tileFrom(id: number, attributes: unknown): Tile {
  const properties = isRecord(attributes) ? (attributes as Properties) : {};
  const names = [properties.type, properties.name].filter((name): name is string => typeof name === 'string');
  return { id, names, properties, isEntity: names.length > 0 };
}

/** The map's cells, and how many of the file's units make one. */
interface Frame extends Box {
  unit: number;
}

/** An export counts in cells from 0. A saved project counts in pixels, on a canvas that has no corner. */
function frameOf({ tileSize, mapWidth, mapHeight, layers, spriteSheets }: FusionMap): Frame {
  if (spriteSheets === undefined) return { x: 0, y: 0, width: mapWidth, height: mapHeight, unit: 1 };
  const allTiles = layers.flatMap(({ tiles }) => tiles).filter(isRecord);
  const span = (axis: 'x' | 'y', pixels: number): [number, number] => {
    const stated = Math.ceil(pixels / tileSize);
    let [least, most] = [Infinity, -Infinity];
    for (const tile of allTiles) {
      const cell = Math.floor(toNumber(tile[axis]) / tileSize);
      if (Math.abs(cell) <= MAX_COORDINATE) [least, most] = [Math.min(least, cell), Math.max(most, cell)];
    }
    return least >= 0 && most < stated ? [0, stated] : [least, Math.max(stated, most - least + 1)];
  };
  const [[x, width], [y, height]] = [span('x', mapWidth), span('y', mapHeight)];
  return { x, y, width, height, unit: tileSize };
}

function readTiles(place: string, entries: unknown[], frame: Frame): Pick<CellLayer, 'chunks' | 'tileOf'> {
  const { width, height, unit } = frame;
  const cells = new Uint32Array(width * height);
  const chunks: Chunk[] = [{ x: frame.x, y: frame.y, width, height, cells }];
  // Cells hold places in this list, from 1, since id 0 is a real tile.
  const tiles: Tile[] = [];
  const places = new Map<number | string, number>();
  entries.forEach((item, at) => {
    const entry = isRecord(item) ? item : {};
    const [id, x, y] = [toNumber(entry.id), toNumber(entry.x) / unit, toNumber(entry.y) / unit];
    if (!Number.isInteger(id))
      fail(`${place}, tiles[${at}]`, `its id is ${describe(entry.id)}, but must be a whole number`);
    if (!Number.isInteger(x) || !Number.isInteger(y) || !contains(frame, { x, y })) {
      fail(
        `${place}, tiles[${at}]`,
        `it is at (${describe(entry.x)}, ${describe(entry.y)}), which is not a cell of the ${width} × ${height} map`,
      );
    }
    const key = entry.attributes ? `${id} ${JSON.stringify(entry.attributes)}` : id;
    if (!places.has(key)) places.set(key, tiles.push(tileFrom(id, entry.attributes)));
    const value = places.get(key)!;
    const cell = (y - frame.y) * width + x - frame.x;
    const under = cells[cell];
    if (under === 0) cells[cell] = value;
    else if (under !== value)
      chunks.push({ x, y, width: 1, height: 1, cells: Uint32Array.of(value), stacked: true });
  });
  return { chunks, tileOf: (value) => tiles[value - 1] };
}

export function readSpriteFusion(data: unknown, reading: Reading): Level {
  const map = parseWith(mapSchema, reading.file, data);
  const { tileSize, layers } = map;
  const frame = frameOf(map);
  const { x, y, width, height } = frame;
  checkMapSize(reading.file, width, height);
  reading.reserve(reading.file, 4 * width * height * layers.length);
  const cellSize = { width: tileSize, height: tileSize };
  // Every layer is saved with `collider`, so false says something only where another layer has true.
  const usesColliders = layers.some(({ collider }) => collider);
  const cellLayers = layers.map(({ name, collider, tiles }): CellLayer => ({
    kind: 'tiles',
    path: [name],
    properties: usesColliders ? { collider } : {},
    cellSize,
    offset: { x: 0, y: 0 },
    ...readTiles(`${reading.file}, layer ${describe(name)}`, tiles, frame),
  }));
  return compose(
    {
      format: 'sprite-fusion',
      name: reading.stem,
      orientation: 'orthogonal',
      properties: {},
      bounds: { x: x * tileSize, y: y * tileSize, width: width * tileSize, height: height * tileSize },
      cellSize,
      // Sprite Fusion lists layers from the top down.
      layers: cellLayers.reverse(),
    },
    reading,
  );
}
