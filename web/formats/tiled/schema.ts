import * as v from 'valibot';
import { isRecord } from '../input/json.js';
import {
  coordinate,
  count,
  extent,
  flag,
  label,
  numeric,
  pixelSize,
  rawList,
  rawRecord,
  whole,
} from '../input/values.js';

/** A property as the file has it. `Project` gives its value. */
export type StoredProperty = Partial<Record<'type' | 'propertytype' | 'propertyType' | 'value', unknown>>;
export type StoredProperties = Record<string, StoredProperty>;

/** Properties are a list from Tiled 1.2. Before it they are an object, as the members of a class still are. */
export function storedProperties(stored: unknown): StoredProperties {
  return Object.fromEntries(
    Array.isArray(stored)
      ? stored.filter(isRecord).map((entry) => [String(entry.name), entry])
      : Object.entries(isRecord(stored) ? stored : {}).map(([name, value]) => [name, { value }]),
  );
}

const namedProperty = v.looseObject({ name: v.union([v.string(), v.number()], 'text') });
export const properties = v.pipe(
  v.nullish(
    v.lazy((stored) => (Array.isArray(stored) ? v.array(namedProperty) : rawRecord)),
    [],
  ),
  v.transform((stored) => storedProperties(stored)),
);
const point = v.object({ x: coordinate, y: coordinate });
const keyword = <const Choices extends string[]>(choices: Choices) =>
  v.pipe(v.string('text'), v.trim(), v.toLowerCase(), v.picklist(choices));
const zero = v.nullish(coordinate, 0);
const cellIndex = v.pipe(coordinate, v.integer('a whole number'));
const cellData = v.union([v.string(), rawList], 'a list of tiles, or text');

/** No defaults: what an instance leaves out comes from its template. */
export const objectSchema = v.object({
  id: label,
  name: label,
  type: label,
  class: label,
  template: label,
  x: zero,
  y: zero,
  // A negative size reaches the other way from the position.
  width: v.optional(coordinate),
  height: v.optional(coordinate),
  rotation: v.optional(numeric),
  gid: v.optional(v.pipe(count, v.maxValue(2 ** 32 - 1, 'a tile id'))),
  ellipse: v.optional(flag),
  capsule: v.optional(flag),
  point: v.optional(flag),
  text: v.optional(v.unknown()),
  polygon: v.optional(v.array(point)),
  polyline: v.optional(v.array(point)),
  properties,
});

export const tileSchema = v.object({
  id: count,
  type: label,
  class: label,
  width: v.optional(extent),
  height: v.optional(extent),
  imagewidth: v.optional(extent),
  imageheight: v.optional(extent),
  objectgroup: v.nullish(v.object({ objects: v.nullish(v.array(objectSchema), []) })),
  properties,
});

export const tilesetLinkSchema = v.looseObject({ firstgid: v.nullish(count, 1), source: label });

export const tilesetSchema = v.object({
  name: label,
  class: label,
  tilewidth: v.optional(extent),
  tileheight: v.optional(extent),
  tileoffset: v.nullish(point, { x: 0, y: 0 }),
  objectalignment: label,
  tilerendersize: label,
  fillmode: label,
  // A list from Tiled 1.2; before it, two objects keyed by tile id.
  tiles: v.nullish(v.union([rawList, rawRecord], 'a list'), []),
  tileproperties: v.nullish(rawRecord, {}),
  properties,
});

export const templateSchema = v.object({ object: objectSchema, tileset: v.optional(tilesetLinkSchema) });

export const layerSchema = v.object({
  type: v.picklist(['tilelayer', 'objectgroup', 'group', 'imagelayer']),
  name: label,
  class: label,
  x: zero,
  y: zero,
  width: v.nullish(count),
  height: v.nullish(count),
  offsetx: zero,
  offsety: zero,
  encoding: label,
  compression: label,
  data: v.nullish(cellData),
  chunks: v.nullish(
    v.array(v.object({ x: cellIndex, y: cellIndex, width: count, height: count, data: cellData })),
  ),
  objects: v.nullish(rawList, []),
  layers: v.nullish(rawList, []),
  properties,
});

export const mapSchema = v.object({
  class: label,
  orientation: label,
  width: whole,
  height: whole,
  tilewidth: pixelSize,
  tileheight: pixelSize,
  infinite: v.nullish(flag, false),
  tilesets: v.nullish(v.array(tilesetLinkSchema), []),
  layers: rawList,
  properties,
});

/** Only maps that have these are held to them. */
export const staggerSchema = v.object({
  staggeraxis: v.nullish(keyword(['x', 'y']), 'y'),
  staggerindex: v.nullish(keyword(['odd', 'even']), 'odd'),
  hexsidelength: v.nullish(extent, 0),
});

export type TiledObject = v.InferOutput<typeof objectSchema>;
export type TiledLayer = v.InferOutput<typeof layerSchema>;
export type TiledMap = v.InferOutput<typeof mapSchema>;
export type TilesetLink = v.InferOutput<typeof tilesetLinkSchema>;
