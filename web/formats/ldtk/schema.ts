import * as v from 'valibot';
import { coordinate, count, extent, label, numeric, pixelSize, rawList, whole } from '../input/values.js';
import type { Properties } from '../level.js';

const listOf = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item), []);
const list = v.nullish(rawList, []);
const uid = v.nullish(whole, -1);

const fields = v.pipe(
  listOf(v.object({ __identifier: label, __value: v.nullish(v.unknown(), null) })),
  v.transform(
    (all) => Object.fromEntries(all.map((field) => [field.__identifier, field.__value])) as Properties,
  ),
);

export const entitySchema = v.object({
  __identifier: label,
  __tags: listOf(label),
  iid: label,
  defUid: uid,
  px: v.tuple([coordinate, coordinate]),
  __pivot: v.nullish(v.tuple([numeric, numeric])),
  width: v.nullish(extent),
  height: v.nullish(extent),
  fieldInstances: fields,
});

export const layerSchema = v.object({
  __identifier: label,
  __type: v.picklist(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  __cWid: count,
  __cHei: count,
  __gridSize: pixelSize,
  __pxTotalOffsetX: v.nullish(coordinate),
  __pxTotalOffsetY: v.nullish(coordinate),
  pxOffsetX: v.nullish(coordinate, 0),
  pxOffsetY: v.nullish(coordinate, 0),
  __tilesetDefUid: uid,
  layerDefUid: uid,
  intGridCsv: v.nullish(rawList),
  intGrid: v.nullish(rawList),
  gridTiles: list,
  autoLayerTiles: list,
  entityInstances: list,
});

export const levelSchema = v.object({
  identifier: label,
  pxWid: pixelSize,
  pxHei: pixelSize,
  fieldInstances: fields,
  layerInstances: v.array(layerSchema),
});

/** Only what finds a level; the one that is chosen is checked in full. */
const levelEntry = v.looseObject({ identifier: label, iid: label, externalRelPath: label });

export const definitionsSchema = v.object({
  layers: listOf(
    v.object({
      uid,
      intGridValues: listOf(v.object({ value: v.nullish(whole), identifier: label, groupUid: uid })),
      intGridValuesGroups: listOf(v.object({ uid, identifier: label })),
    }),
  ),
  entities: listOf(
    v.object({
      uid,
      width: v.nullish(extent, 0),
      height: v.nullish(extent, 0),
      pivotX: v.nullish(numeric, 0),
      pivotY: v.nullish(numeric, 0),
    }),
  ),
  tilesets: listOf(
    v.object({
      uid,
      enumTags: listOf(v.object({ enumValueId: label, tileIds: listOf(whole) })),
      customData: listOf(v.object({ tileId: whole, data: label })),
    }),
  ),
});

export const projectSchema = v.object({
  defaultGridSize: v.nullish(pixelSize, 16),
  defs: v.nullish(definitionsSchema, {}),
  levels: listOf(levelEntry),
  worlds: listOf(v.object({ identifier: label, levels: listOf(levelEntry) })),
});

export type LdtkLayer = v.InferOutput<typeof layerSchema>;
export type Definitions = v.InferOutput<typeof definitionsSchema>;
export type Project = v.InferOutput<typeof projectSchema>;
