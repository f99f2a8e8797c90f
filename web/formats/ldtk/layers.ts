import { describe } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { standardTypeOf } from '../entities/build.js';
import { cellsFromList } from '../input/cells.js';
import { isRecord } from '../input/json.js';
import { checkMapSize } from '../input/limits.js';
import { fail, listOf, Warnings } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { keyOf, parseWith, toNumber } from '../input/values.js';
import { marksOf, senseOfName } from '../layers/conventions.js';
import {
  centreOf,
  rectangle,
  type Box,
  type Chunk,
  type Layer,
  type SceneObject,
  type Tile,
} from '../layers/scene.js';
import type { Properties } from '../level.js';
import { entitySchema, type Definitions, type LdtkLayer } from './schema.js';

/** LDtk's definitions by their uid. */
export interface Lookup {
  valueNames: Map<number, Map<number, string[]>>;
  entities: Map<number, Definitions['entities'][number]>;
  tiles: Map<number, Map<number, Tile>>;
}

/** A tile's free text, as people fill it in: JSON, or lines such as "cost: 3" and "solid". */
function customProperties(text: string): Properties {
  const pairs = text.split(/[\n,;{}]/).map((part) =>
    part
      .replaceAll('"', '')
      .split(/[:=]/)
      .map((side) => side.trim()),
  );
  return Object.fromEntries(pairs.filter(([name]) => name).map(([name, value]) => [name, value ?? true]));
}

function tilesOf({ enumTags, customData }: Definitions['tilesets'][number]): Map<number, Tile> {
  const tiles = new Map<number, Tile>();
  const tile = (id: number): Tile =>
    tiles.get(id) ?? tiles.set(id, { id, names: [], properties: {} }).get(id)!;
  for (const { enumValueId, tileIds } of enumTags) for (const id of tileIds) tile(id).names.push(enumValueId);
  for (const { tileId, data } of customData) tile(tileId).properties = customProperties(data);
  return tiles;
}

/** Each value's own name, and then its group's. */
function valueNamesOf({
  intGridValues,
  intGridValuesGroups,
}: Definitions['layers'][number]): Map<number, string[]> {
  const groups = new Map(intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier]));
  return new Map(
    // Before LDtk 0.8 a value was its place in the list.
    intGridValues.map(({ value, identifier, groupUid }, at) => [
      value ?? at + 1,
      [identifier, groups.get(groupUid) ?? ''].filter(Boolean),
    ]),
  );
}

export function lookupOf({ layers, entities, tilesets }: Definitions): Lookup {
  return {
    valueNames: new Map(layers.map((layer) => [layer.uid, valueNamesOf(layer)])),
    entities: new Map(entities.map((entity) => [entity.uid, entity])),
    tiles: new Map(tilesets.map((tileset) => [tileset.uid, tilesOf(tileset)])),
  };
}

/** An entity that fills `box`. LDtk gives entities no name, so a field called "name" serves. */
export function entityObject(type: string, properties: Properties, box: Box): SceneObject {
  const name = Object.entries(properties).find(([field]) => keyOf(field) === 'name')?.[1];
  return {
    type,
    name: typeof name === 'string' ? name : '',
    properties,
    centre: centreOf(box),
    size: box,
    forward: { x: 1, y: 0 },
    outline: rectangle(box),
  };
}

function readEntity(place: string, item: unknown, offset: Point, lookup: Lookup): SceneObject {
  const entity = parseWith(entitySchema, place, item);
  const definition = lookup.entities.get(entity.defUid);
  const width = entity.width ?? definition?.width ?? 0;
  const height = entity.height ?? definition?.height ?? 0;
  const [pivotX, pivotY] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  const box = {
    x: offset.x + entity.px[0] - pivotX * width,
    y: offset.y + entity.px[1] - pivotY * height,
    width,
    height,
  };
  return {
    ...entityObject(entity.__identifier, entity.fieldInstances, box),
    id: entity.iid,
    tags: entity.__tags,
  };
}

const isIndex = (value: number, count: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < count;

function readValues(
  place: string,
  { intGridCsv, intGrid, __cWid: width, __cHei: height }: LdtkLayer,
): Uint32Array {
  if (intGridCsv?.length || !intGrid) return cellsFromList(place, intGridCsv ?? [], width, height);
  const cells = new Uint32Array(width * height);
  intGrid.forEach((entry, at) => {
    const { coordId, v } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
    // The old sparse list counts values from 0, and marks an empty cell with -1.
    const [cell, value] = [toNumber(coordId), toNumber(v) + 1];
    if (!isIndex(cell, cells.length) || !isIndex(value, 2 ** 31))
      fail(`${place}, intGrid[${at}]`, 'it must have a coordId within the layer and a whole number v');
    cells[cell] = value;
  });
  return cells;
}

/** Each cell holds its tile's id plus one. A tile stacked on another matters only if it has tags or data. */
function readTiles(place: string, layer: LdtkLayer, known: Map<number, Tile> | undefined): Chunk[] {
  const { __cWid: width, __cHei: height, __gridSize: size } = layer;
  const cells = new Uint32Array(width * height);
  const chunks: Chunk[] = [{ x: 0, y: 0, width, height, cells }];
  [...layer.gridTiles, ...layer.autoLayerTiles].forEach((entry, at) => {
    const { px, t = 0 } = isRecord(entry) ? entry : ({} as Record<string, unknown>);
    const [x, y] = [0, 1].map((axis) => Math.floor(toNumber(Array.isArray(px) && px[axis]) / size));
    const id = toNumber(t);
    if (Number.isNaN(x + y) || !isIndex(id, 2 ** 31))
      fail(`${place}, tile ${at}`, 'it must have a position px and a tile id t');
    // Rules may stamp tiles past the level's edge.
    if (!isIndex(x, width) || !isIndex(y, height)) return;
    if (cells[y * width + x] === 0) cells[y * width + x] = id + 1;
    else if (known?.has(id))
      chunks.push({ x, y, width: 1, height: 1, cells: Uint32Array.of(id + 1), stacked: true });
  });
  return chunks;
}

/** An IntGrid layer is read by its values alone, though its rules may paint tiles that would count elsewhere. */
function warnOfAutoTiles(layer: LdtkLayer, known: Map<number, Tile> | undefined, reading: Reading): void {
  if (!known?.size) return;
  const chosen = reading.options.walls?.property;
  const sides = reading.options.edges ? 'read' : 'unasked';
  const wouldCount = (id: number): boolean => {
    const tile = known.get(id);
    if (!tile) return false;
    reading.spendOnText(tile.properties, tile.names);
    const { wall, cost, terrain, closedSides } = marksOf(tile.properties, '', new Warnings(), sides);
    return (
      !!(wall ?? cost ?? terrain ?? closedSides) ||
      tile.names.some((name) => senseOfName(name) ?? standardTypeOf(name)) ||
      (chosen !== undefined && Object.keys(tile.properties).some((name) => keyOf(name) === keyOf(chosen)))
    );
  };
  const painted = new Set(layer.autoLayerTiles.filter(isRecord).map(({ t = 0 }) => toNumber(t)));
  const unread = [...painted].filter(wouldCount);
  if (unread.length === 0) return;
  reading.warnings.add(
    `The IntGrid layer ${describe(layer.__identifier)} was read by its values, without the tags and data of the tiles that its rules paint: ${listOf(unread, 8)}. To use those, move the rules to an auto-layer.`,
    'auto-tiles',
  );
}

export function readLayer(file: string, layer: LdtkLayer, lookup: Lookup, reading: Reading): Layer {
  const { __cWid: width, __cHei: height, __gridSize: size } = layer;
  const place = `${file}, layer ${describe(layer.__identifier)}`;
  const offset = {
    x: layer.__pxTotalOffsetX ?? layer.pxOffsetX,
    y: layer.__pxTotalOffsetY ?? layer.pxOffsetY,
  };
  const common = { path: [layer.__identifier], properties: {} };
  if (layer.__type === 'Entities') {
    const objects = layer.entityInstances.map((item, at) =>
      readEntity(`${place}, entityInstances[${at}]`, item, offset, lookup),
    );
    return { ...common, kind: 'objects', objects };
  }
  checkMapSize(place, width, height);
  reading.reserve(place, 4 * width * height);
  const grid = { ...common, offset, cellSize: { width: size, height: size } };
  if (layer.__type !== 'IntGrid') {
    const known = lookup.tiles.get(layer.__tilesetDefUid);
    const tileOf = (value: number): Tile =>
      known?.get(value - 1) ?? { id: value - 1, names: [], properties: {} };
    return { ...grid, kind: 'tiles', chunks: readTiles(place, layer, known), tileOf };
  }
  warnOfAutoTiles(layer, lookup.tiles.get(layer.__tilesetDefUid), reading);
  const names = lookup.valueNames.get(layer.layerDefUid) ?? new Map<number, string[]>();
  reading.spend(16 * names.size);
  return {
    ...grid,
    kind: 'values',
    chunks: [{ x: 0, y: 0, width, height, cells: readValues(place, layer) }],
    valueNames: [...names.values()].flat(),
    tileOf: (id) => ({ id, names: names.get(id) ?? [], properties: {} }),
  };
}
