import { describe } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { checkMapSize } from '../input/limits.js';
import { fail } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { coordinate, parseWith } from '../input/values.js';
import { compose } from '../layers/compose.js';
import { senseOfName } from '../layers/conventions.js';
import { boxAround, rectangle, type Box, type Layer, type SceneObject } from '../layers/scene.js';
import type { Level, Properties, Size } from '../level.js';
import { checkEntityCount } from '../own/schema.js';
import { decodeCells } from './data.js';
import { plus, projectionOf, type Projection } from './geometry.js';
import { Library, type NumberedTileset } from './library.js';
import { placeObject } from './objects.js';
import { layerSchema, mapSchema, objectSchema, type TiledLayer, type TiledMap } from './schema.js';
import { findTile, tileInCell } from './tiles.js';

/** A layer taken out of its groups, with what it inherits from them. */
interface FlatLayer {
  stored: TiledLayer;
  place: string;
  path: string[];
  classes: string[];
  properties: Properties;
  offset: Point;
  /** Still encoded, so that every size is checked before anything is unpacked. */
  chunks: (Box & { data: string | unknown[] })[];
}

function checkOrientation({ orientation }: TiledMap, { file, warnings }: Reading): boolean {
  const kind = orientation.trim().toLowerCase();
  if (kind === 'oblique')
    warnings.add('The map is oblique. Its cells were read, but its pixels are given without the skew.');
  else if (kind !== '' && kind !== 'orthogonal' && kind !== 'isometric') {
    const cause = `it is a ${describe(kind)} map, whose cells have other neighbours than a square grid's`;
    fail(file, `${cause}. Only orthogonal and isometric maps can be read`, 'unsupported');
  }
  return kind === 'isometric';
}

function chunksOf(stored: TiledLayer, map: TiledMap, place: string): FlatLayer['chunks'] {
  if (stored.type !== 'tilelayer') return [];
  if (stored.chunks) return stored.chunks;
  const { data } = stored;
  if (map.infinite && !(typeof data === 'string' ? data.trim() : data)?.length) return [];
  if (data === undefined || data === null) fail(place, 'it has no data');
  return [{ x: 0, y: 0, width: stored.width ?? map.width, height: stored.height ?? map.height, data }];
}

function flattenLayers(map: TiledMap, projection: Projection, reading: Reading): FlatLayer[] {
  const flat: FlatLayer[] = [];
  const visit = (
    items: unknown[],
    group: Pick<FlatLayer, 'place' | 'path' | 'classes' | 'properties' | 'offset'>,
  ): void => {
    for (const [at, item] of items.entries()) {
      const stored = parseWith(layerSchema, `${group.place}, layers[${at}]`, item);
      const path = [...group.path, stored.name];
      const place = `${reading.file}, layer ${describe(path.join('/'))}`;
      const classes = [...group.classes, stored.class];
      reading.spendOnText(group.properties, [...path, ...classes]);
      // Early versions of Tiled also moved a layer by whole tiles.
      const inTiles = { x: stored.x * projection.cell.width, y: stored.y * projection.cell.height };
      const offset = plus(
        plus(group.offset, inTiles),
        projection.toPlane({ x: stored.offsetx, y: stored.offsety }),
      );
      const layer = {
        place,
        path,
        classes,
        offset,
        properties: { ...group.properties, ...stored.properties },
      };
      if (stored.type === 'group') visit(stored.layers, layer);
      else if (stored.type !== 'imagelayer')
        flat.push({ ...layer, stored, chunks: chunksOf(stored, map, place) });
      else if (senseOfName(stored.class) ?? senseOfName(stored.name))
        reading.warnings.add(
          `Layer ${describe(path.join('/'))} is an image, and walls cannot be read from one.`,
          'image',
        );
    }
  };
  visit(map.layers, { place: reading.file, path: [], classes: [], properties: {}, offset: { x: 0, y: 0 } });
  for (const { place, chunks } of flat) {
    for (const { width, height } of chunks) {
      checkMapSize(place, width, height);
      reading.reserve(place, 4 * width * height);
    }
  }
  return flat;
}

/** The cells that the chunks of an infinite map cover; its header's size means nothing. */
function chunkBounds(layers: FlatLayer[], cell: Size): Box | undefined {
  const corners = layers.flatMap(({ chunks, offset }) => {
    const shift = { x: Math.ceil(offset.x / cell.width - 0.5), y: Math.ceil(offset.y / cell.height - 0.5) };
    return chunks.flatMap((chunk) => rectangle({ ...chunk, ...plus(chunk, shift) }).points);
  });
  return corners.length > 0 ? boxAround(corners) : undefined;
}

async function readObjects(
  { stored, place, offset }: FlatLayer,
  context: { reading: Reading; library: Library; tilesets: NumberedTileset[]; projection: Projection },
): Promise<SceneObject[]> {
  const { reading, library, tilesets, projection } = context;
  const objects: SceneObject[] = [];
  for (const [at, item] of stored.objects.entries()) {
    const { object, template } = await library.instantiate(
      parseWith(objectSchema, `${place}, objects[${at}]`, item),
      reading.file,
    );
    const numbering = template?.tileset ? [await library.tileset(template.tileset, template.path)] : tilesets;
    const placed = placeObject(
      object,
      object.gid ? findTile(object.gid, numbering, reading) : undefined,
      offset,
      projection,
    );
    reading.spend(4 * (placed.outline?.points.length ?? 0));
    objects.push(placed);
  }
  return objects;
}

/** The map properties in which an export keeps what Tiled has no place for. */
export const EXPORT_PROPERTIES = {
  name: 'gridstrikeName',
  x: 'gridstrikeOriginX',
  y: 'gridstrikeOriginY',
} as const;

function restoreExported(level: Level, file: string): Level {
  const {
    [EXPORT_PROPERTIES.name]: name,
    [EXPORT_PROPERTIES.x]: x = 0,
    [EXPORT_PROPERTIES.y]: y = 0,
    ...properties
  } = level.properties;
  const place = `${file}, its gridstrikeOrigin`;
  const origin = plus(level.origin, {
    x: parseWith(coordinate, place, x),
    y: parseWith(coordinate, place, y),
  });
  parseWith(coordinate, `${file}, its origin`, Math.max(Math.abs(origin.x), Math.abs(origin.y)));
  return { ...level, origin, properties, ...(typeof name === 'string' && { name, levels: [name] }) };
}

export async function readTiled(data: unknown, reading: Reading): Promise<Level> {
  const { file } = reading;
  const map = parseWith(mapSchema, file, data);
  const tileSize = { width: map.tilewidth, height: map.tileheight };
  const projection = projectionOf(checkOrientation(map, reading), tileSize);
  const { cell } = projection;
  if (!map.infinite) checkMapSize(file, map.width, map.height);
  const flat = flattenLayers(map, projection, reading);
  checkEntityCount(
    file,
    flat.reduce((sum, { stored }) => sum + stored.objects.length, 0),
  );
  const chunked =
    map.infinite || flat.some(({ stored }) => stored.chunks) ? chunkBounds(flat, cell) : undefined;
  const cells = chunked ?? { x: 0, y: 0, width: map.width, height: map.height };
  checkMapSize(file, cells.width, cells.height);

  const library = new Library(reading, tileSize);
  const tilesets: NumberedTileset[] = [];
  for (const link of map.tilesets) tilesets.push(await library.tileset(link, file));
  tilesets.sort((a, b) => a.firstgid - b.firstgid);

  const layers: Layer[] = [];
  for (const layer of flat) {
    const { stored, place, path, classes, properties, offset } = layer;
    if (stored.type === 'objectgroup') {
      layers.push({
        kind: 'objects',
        path,
        classes,
        properties,
        objects: await readObjects(layer, { reading, library, tilesets, projection }),
      });
      continue;
    }
    const chunks = layer.chunks.map(({ data: encoded, ...box }) => {
      const at = stored.chunks ? `${place}, chunk at (${box.x}, ${box.y})` : place;
      return { ...box, cells: decodeCells(at, stored, encoded, box) };
    });
    layers.push({
      kind: 'tiles',
      path,
      classes,
      properties,
      offset,
      cellSize: cell,
      chunks,
      tileOf: (gid) => tileInCell(gid, tilesets, projection, reading),
    });
  }

  let bounds = {
    x: cells.x * cell.width,
    y: cells.y * cell.height,
    width: cells.width * cell.width,
    height: cells.height * cell.height,
  };
  if (map.infinite && !chunked) {
    const objects = layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
    bounds = boxAround([
      ...rectangle(bounds).points,
      ...objects.flatMap(({ outline, centre }) => outline?.points ?? [centre]),
    ]);
  }
  const orientation = projection.isometric ? 'isometric' : 'orthogonal';
  const scene = { name: reading.stem, properties: map.properties, bounds, cellSize: cell, tileSize, layers };
  return restoreExported(compose({ ...scene, format: 'tiled', orientation }, reading), file);
}
