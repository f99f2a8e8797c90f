import { describe } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { checkMapSize } from '../input/limits.js';
import { fail } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { parseWith } from '../input/values.js';
import { compose } from '../layers/compose.js';
import { senseOfName } from '../layers/conventions.js';
import {
  boxAround,
  contains,
  rectangle,
  type Box,
  type Fence,
  type Layer,
  type SceneObject,
} from '../layers/scene.js';
import type { Level, Properties, Size } from '../level.js';
import { checkEntityCount } from '../own/schema.js';
import { decodeCells } from './data.js';
import { fencesOf, FENCES_PROPERTY, restoreExported } from './exported.js';
import { plus, type Projection } from './geometry.js';
import { Library, type NumberedTileset } from './library.js';
import { movedBox, movedChunk } from './move.js';
import { placeObject } from './objects.js';
import { orientationOf, type Orientation } from './orientation.js';
import { Project } from './project.js';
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

function chunksOf(stored: TiledLayer, map: TiledMap, place: string): FlatLayer['chunks'] {
  if (stored.type !== 'tilelayer') return [];
  if (stored.chunks) return stored.chunks;
  const { data } = stored;
  if (map.infinite && !(typeof data === 'string' ? data.trim() : data)?.length) return [];
  if (data === undefined || data === null) fail(place, 'it has no data');
  return [{ x: 0, y: 0, width: stored.width ?? map.width, height: stored.height ?? map.height, data }];
}

function checkGridOf(place: string, { width, height }: Size, { storedCell }: Orientation): void {
  checkMapSize(storedCell ? `${place}, as an isometric map` : place, width, height);
}

function flattenLayers(
  map: TiledMap,
  orientation: Orientation,
  project: Project,
  reading: Reading,
): FlatLayer[] {
  const { projection } = orientation;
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
        properties: {
          ...group.properties,
          ...project.resolve([project.defaultsOf(stored.class, 'layer'), stored.properties]),
        },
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
  for (const { place, chunks, offset } of flat) {
    for (const chunk of chunks) {
      checkMapSize(place, chunk.width, chunk.height);
      const { width, height } = movedBox(chunk, orientation.place(offset));
      checkGridOf(place, { width, height }, orientation);
      reading.reserve(place, 4 * width * height);
    }
  }
  return flat;
}

/** The cells that the chunks of an infinite map cover; its header's size means nothing. */
function chunkBounds(layers: FlatLayer[], orientation: Orientation): Box | undefined {
  const { cell } = orientation.projection;
  const boxes = layers.flatMap((layer): Box[] => {
    if (orientation.storedCell) return layer.chunks;
    const placement = orientation.place(layer.offset);
    const { offset } = placement;
    const shift = { x: Math.ceil(offset.x / cell.width - 0.5), y: Math.ceil(offset.y / cell.height - 0.5) };
    return layer.chunks
      .map((chunk) => movedBox(chunk, placement))
      .map((box) => ({ ...box, ...plus(box, shift) }));
  });
  return boxes.length > 0 ? boxAround(boxes.flatMap((box) => rectangle(box).points)) : undefined;
}

async function readObjects(
  { stored, place, offset }: FlatLayer,
  context: {
    reading: Reading;
    project: Project;
    library: Library;
    tilesets: NumberedTileset[];
    projection: Projection;
  },
): Promise<SceneObject[]> {
  const { reading, project, library, tilesets, projection } = context;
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
      project,
    );
    reading.spend(4 * (placed.outline?.points.length ?? 0));
    objects.push(placed);
  }
  return objects;
}

export async function readTiled(data: unknown, reading: Reading): Promise<Level> {
  const { file } = reading;
  const map = parseWith(mapSchema, file, data);
  const orientation = orientationOf(map, data, reading);
  const { projection, tileSize, storedCell } = orientation;
  const { cell, hexes, screenOrigin } = projection;
  if (!map.infinite) checkMapSize(file, map.width, map.height);
  const project = await Project.open(reading);
  const flat = flattenLayers(map, orientation, project, reading);
  checkEntityCount(
    file,
    flat.reduce((sum, { stored }) => sum + stored.objects.length, 0),
  );
  const chunked =
    map.infinite || flat.some(({ stored }) => stored.chunks) ? chunkBounds(flat, orientation) : undefined;
  const region = chunked ?? { x: 0, y: 0, width: map.width, height: map.height };
  checkMapSize(file, region.width, region.height);
  const cells = movedBox(region, orientation.place({ x: 0, y: 0 }));
  checkGridOf(file, cells, orientation);

  const library = new Library(reading, project, { width: map.tilewidth, height: map.tileheight });
  const tilesets: NumberedTileset[] = [];
  for (const link of map.tilesets) tilesets.push(await library.tileset(link, file));
  tilesets.sort((a, b) => a.firstgid - b.firstgid);

  const layers: Layer[] = [];
  let fences: Fence[] = [];
  for (const layer of flat) {
    const { stored, place, path, classes, properties, offset } = layer;
    if (stored.type === 'objectgroup') {
      const objects = await readObjects(layer, { reading, project, library, tilesets, projection });
      if (properties[FENCES_PROPERTY] === true) fences = fences.concat(fencesOf(objects));
      else layers.push({ kind: 'objects', path, classes, properties, objects });
      continue;
    }
    const placement = orientation.place(offset);
    const chunks = layer.chunks.map(({ data: encoded, ...box }) => {
      const at = stored.chunks ? `${place}, chunk at (${box.x}, ${box.y})` : place;
      return movedChunk({ ...box, cells: decodeCells(at, stored, encoded, box) }, placement);
    });
    layers.push({
      kind: 'tiles',
      path,
      classes,
      properties,
      offset: placement.offset,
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
  if (map.infinite && !chunked && !hexes && !storedCell) {
    const objects = layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
    bounds = boxAround([
      ...rectangle(bounds).points,
      ...objects.flatMap(({ outline, centre }) => outline?.points ?? [centre]),
    ]);
  }
  const holds = storedCell && ((at: Point) => contains(region, storedCell(at)));
  const properties = project.resolve([project.defaultsOf(map.class, 'map'), map.properties]);
  project.warnOfEnums();
  const scene = { name: reading.stem, properties, bounds, cellSize: cell, tileSize, layers };
  const level = compose(
    {
      ...scene,
      format: 'tiled',
      orientation: projection.isometric ? 'isometric' : 'orthogonal',
      hexes,
      holds,
      fences,
      lacksDefaults: !project.isSupplied,
    },
    reading,
  );
  if (screenOrigin)
    level.origin = plus(level.origin, { x: -screenOrigin.x / cell.width, y: -screenOrigin.y / cell.height });
  return restoreExported(level, file);
}
