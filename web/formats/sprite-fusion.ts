import * as v from 'valibot';
import { describe } from '../common/check.js';
import { isRecord } from './input/json.js';
import { checkMapSize } from './input/limits.js';
import { fail } from './input/problem.js';
import type { Reading } from './input/reading.js';
import { flag, label, parseWith, pixelSize, rawList, toNumber, whole } from './input/values.js';
import { compose } from './layers/compose.js';
import type { CellLayer, Chunk, Tile } from './layers/scene.js';
import type { Level, Properties, Size } from './level.js';

const mapSchema = v.object({
  tileSize: pixelSize,
  mapWidth: whole,
  mapHeight: whole,
  layers: v.array(v.object({ name: label, collider: v.nullish(flag, false), tiles: rawList })),
});

/** A tile whose attributes give it a `type` or a `name` is also an entity. */
function tileFrom(id: number, attributes: unknown): Tile {
  const properties = isRecord(attributes) ? (attributes as Properties) : {};
  const names = [properties.type, properties.name].filter((name): name is string => typeof name === 'string');
  return { id, names, properties, isEntity: names.length > 0 };
}

function readTiles(
  place: string,
  entries: unknown[],
  { width, height }: Size,
): Pick<CellLayer, 'chunks' | 'tileOf'> {
  const cells = new Uint32Array(width * height);
  const chunks: Chunk[] = [{ x: 0, y: 0, width, height, cells }];
  // Cells hold places in this list, from 1, since id 0 is a real tile.
  const tiles: Tile[] = [];
  const places = new Map<number | string, number>();
  entries.forEach((item, at) => {
    const entry = isRecord(item) ? item : {};
    const [id, x, y] = [toNumber(entry.id), toNumber(entry.x), toNumber(entry.y)];
    if (!Number.isInteger(id))
      fail(`${place}, tiles[${at}]`, `its id is ${describe(entry.id)}, but must be a whole number`);
    if (!Number.isInteger(x) || !Number.isInteger(y) || x < 0 || y < 0 || x >= width || y >= height) {
      fail(
        `${place}, tiles[${at}]`,
        `it is at (${describe(entry.x)}, ${describe(entry.y)}), which is not a cell of the ${width} × ${height} map`,
      );
    }
    const key = entry.attributes ? `${id} ${JSON.stringify(entry.attributes)}` : id;
    if (!places.has(key)) places.set(key, tiles.push(tileFrom(id, entry.attributes)));
    const value = places.get(key)!;
    const under = cells[y * width + x];
    if (under === 0) cells[y * width + x] = value;
    else if (under !== value)
      chunks.push({ x, y, width: 1, height: 1, cells: Uint32Array.of(value), stacked: true });
  });
  return { chunks, tileOf: (value) => tiles[value - 1] };
}

export function readSpriteFusion(data: unknown, reading: Reading): Level {
  const { tileSize, mapWidth: width, mapHeight: height, layers } = parseWith(mapSchema, reading.file, data);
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
    ...readTiles(`${reading.file}, layer ${describe(name)}`, tiles, { width, height }),
  }));
  return compose(
    {
      format: 'sprite-fusion',
      name: reading.stem,
      orientation: 'orthogonal',
      properties: {},
      bounds: { x: 0, y: 0, width: width * tileSize, height: height * tileSize },
      cellSize,
      // Sprite Fusion lists layers from the top down.
      layers: cellLayers.reverse(),
    },
    reading,
  );
}
