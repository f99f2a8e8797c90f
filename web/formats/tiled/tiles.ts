import type { Point } from '../../common/types.js';
import type { Reading } from '../input/reading.js';
import { lastIndexWhere } from '../input/values.js';
import { mapOutline, rectangle, type Outline, type Tile } from '../layers/scene.js';
import type { Size } from '../level.js';
import type { Projection } from './geometry.js';
import type { NumberedTileset, TileDefinition, Tileset } from './library.js';

const FLIP_X = 1 << 31;
const FLIP_Y = 1 << 30;
const FLIP_DIAGONAL = 1 << 29;
const ID_BITS = 0x0fffffff;

export interface FoundTile {
  /** As stored, with its flips. */
  gid: number;
  definition: TileDefinition;
  tileset: Tileset;
}

/** `tilesets` are in ascending order. */
export function findTile(
  gid: number,
  tilesets: readonly NumberedTileset[],
  reading: Reading,
): FoundTile | undefined {
  const id = gid & ID_BITS;
  reading.spend(tilesets.length / 4);
  const owner = tilesets[lastIndexWhere(tilesets, ({ firstgid }) => firstgid <= id)];
  if (!owner) {
    if (tilesets.length > 0)
      reading.warnings.add(`Tile ${id} is in none of the tilesets, so it has no properties.`, 'no tileset');
    return undefined;
  }
  const { firstgid, tileset } = owner;
  const definition = tileset.tiles.get(id - firstgid) ?? tileset.plainTile;
  reading.spend(
    16 *
      definition.shapes.reduce(
        (sum, { points }) => sum + points.length,
        Object.keys(definition.properties).length,
      ),
  );
  return { gid, definition, tileset };
}

/** A tile with its collision shapes, which `place` moves from a square of side 1 that stands for its image. */
export function placeTile(
  { gid, definition }: FoundTile,
  place: (point: Point) => Point,
  instead?: Outline,
): Tile {
  const { type, properties, size, shapes } = definition;
  const flipped = ({ x, y }: Point): Point => {
    const [across, down] =
      gid & FLIP_DIAGONAL ? [y / size.height, x / size.width] : [x / size.width, y / size.height];
    return place({ x: gid & FLIP_X ? 1 - across : across, y: gid & FLIP_Y ? 1 - down : down });
  };
  const name = type || (typeof properties.type === 'string' ? properties.type : '');
  const tile: Tile = { id: gid & ID_BITS, names: name ? [name] : [], properties };
  if (shapes.length > 0)
    tile.shapes = instead ? [instead] : shapes.map((shape) => mapOutline(shape, flipped));
  return tile;
}

/** A tile as it lies in a tile layer: its image rises from the bottom left of its cell. */
export function tileInCell(
  gid: number,
  tilesets: readonly NumberedTileset[],
  projection: Projection,
  reading: Reading,
): Tile {
  const found = findTile(gid, tilesets, reading);
  if (!found) return { id: gid & ID_BITS, names: [], properties: {} };
  const { cell, isometric } = projection;
  const { offset, fitsCell } = found.tileset;
  const image: Size = fitsCell ? cell : found.definition.size;
  const [width, height] = gid & FLIP_DIAGONAL ? [image.height, image.width] : [image.width, image.height];
  // Isometric shapes are drawn over an upright picture, which says little about the ground behind it.
  const wholeCell = isometric ? rectangle({ x: 0, y: 0, ...cell }) : undefined;
  return placeTile(
    found,
    ({ x, y }) => ({ x: offset.x + x * width, y: offset.y + cell.height + (y - 1) * height }),
    wholeCell,
  );
}
