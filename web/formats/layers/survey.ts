import { describe } from '../../common/check.js';
import { fail } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import type { LayerInfo } from '../level.js';
import { marksOf, type Marks } from './conventions.js';
import { pathOf, type CellLayer, type Layer, type Scene, type SceneObject, type Tile } from './scene.js';

/** Far more than any set of tilesets has; noise in place of data would otherwise fill the heap. */
const MAX_DIFFERENT_TILES = 2 ** 19;

/** A kind of tile in one layer, or one object, and what the rules make of it. */
export interface Item {
  tile?: Tile;
  object?: SceneObject;
  marks: Marks;
  /** The whole cell or outline is a wall. */
  blocks?: boolean;
  /** The tile's collision shapes are walls. */
  shapesBlock?: boolean;
  cost?: Marks['cost'];
  /** 1 + its place among the level's names. */
  terrain?: number;
}

export interface SurveyedLayer {
  layer: Layer;
  info: LayerInfo;
  marks: Marks;
  /** By the value in the cells, or by the object's place. */
  items: Map<number, Item>;
}

function valuesIn(
  layer: CellLayer,
  reading: Reading,
  allowed: number,
): { values: Set<number>; filled: number } {
  const values = new Set<number>();
  let filled = 0;
  for (const { cells, stacked } of layer.chunks) {
    let previous = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      const value = cells[cell];
      if (value === 0) continue;
      if (!stacked) filled++;
      if (value !== previous && values.add(value).size > allowed) {
        fail(
          reading.file,
          `its layers use more than ${MAX_DIFFERENT_TILES} different tiles, which is the limit`,
          'limit',
        );
      }
      previous = value;
    }
  }
  return { values, filled };
}

/** Finds what each layer holds, so that rules run once for a kind of tile and not once for a cell. */
export function survey({ layers, hexes, holds }: Scene, reading: Reading): SurveyedLayer[] {
  // Up and left name no side of a hex, nor of a staggered diamond.
  const sides = (hexes ?? holds) ? 'unsupported' : reading.options.edges ? 'read' : 'unasked';
  let allowed = MAX_DIFFERENT_TILES;
  return layers.map((layer) => {
    const path = pathOf(layer);
    const where = `layer ${describe(path)}`;
    const items = new Map<number, Item>();
    let filled: number;
    if (layer.kind === 'objects') {
      filled = layer.objects.length;
      layer.objects.forEach((object, at) => {
        reading.spendOnText(object.properties, [object.type, object.name, ...(object.tags ?? [])]);
        const marks = marksOf(
          object.isBaked ? {} : object.properties,
          `an object in ${where}`,
          reading.warnings,
        );
        items.set(at, { object, tile: object.tile, marks });
      });
    } else {
      const found = valuesIn(layer, reading, allowed);
      filled = found.filled;
      allowed -= found.values.size;
      for (const value of found.values) {
        const tile = layer.tileOf(value);
        reading.spendOnText(tile.properties, tile.names);
        const marks = marksOf(tile.properties, `tile ${tile.id} in ${where}`, reading.warnings, sides);
        items.set(value, { tile, marks });
        if (!marks.closedSides || !tile.isFlipped) continue;
        reading.warnings.add(
          `The one-way tile ${tile.id} in ${where} is flipped or turned. As in grid-engine, its closed sides do not turn with it.`,
          'flipped',
        );
      }
    }
    const info = { name: layer.path.at(-1)!, path, kind: layer.kind, filled };
    return { layer, info, items, marks: marksOf(layer.properties, where, reading.warnings) };
  });
}
