import type { Point } from '../../common/types.js';
import type { Reading } from '../input/reading.js';
import { lastIndexWhere } from '../input/values.js';
import { mapOutline, type Tile } from '../layers/scene.js';
import type { Size } from '../level.js';
import { plus, turner, type Projection } from './geometry.js';
import type { NumberedTileset, TileDefinition, Tileset } from './library.js';

const FLIP_X = 1 << 31;
const FLIP_Y = 1 << 30;
const FLIP_DIAGONAL = 1 << 29;
/** On hexes this and the diagonal flag turn a tile clockwise, by 120° and 60°. */
const TURN_HEX = 1 << 28;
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
  reading.spend(16 * definition.shapes.reduce((sum, { points }) => sum + points.length, 0));
  return { gid, definition, tileset };
}

/** The size of a tile's picture when it is drawn in the middle of `box`, and how far its tileset moves it. */
export function pictureIn({ definition: { size }, tileset }: FoundTile, box: Size): Size & { shift: Point } {
  const scales = [box.width / size.width, box.height / size.height];
  const [x, y] = tileset.keepsAspect ? scales.fill(Math.min(...scales)) : scales;
  const shift = { x: tileset.offset.x * x, y: tileset.offset.y * y };
  return { width: size.width * x, height: size.height * y, shift };
}

/** A tile with its collision shapes, which `place` moves from a square of side 1 that stands for its image. */
export function placeTile(
  { gid, definition }: FoundTile,
  place: (point: Point) => Point,
  blocksWhole: boolean,
): Tile {
  const { type, properties, size, shapes } = definition;
  const flipped = ({ x, y }: Point): Point => {
    const [across, down] =
      gid & FLIP_DIAGONAL ? [y / size.height, x / size.width] : [x / size.width, y / size.height];
    return place({ x: gid & FLIP_X ? 1 - across : across, y: gid & FLIP_Y ? 1 - down : down });
  };
  const name = type || (typeof properties.type === 'string' ? properties.type : '');
  const tile: Tile = { id: gid & ID_BITS, names: name ? [name] : [], properties };
  if (shapes.length > 0) tile.shapes = shapes.map((shape) => mapOutline(shape, flipped));
  return { ...tile, blocksWhole, isFlipped: !!(gid & (FLIP_X | FLIP_Y | FLIP_DIAGONAL)) };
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
  const { cell, isometric, hexes, toPlane, toScreen } = projection;
  const diamond = toScreen({ x: cell.width, y: 0 });
  const box: Size = hexes?.size ?? (isometric ? { width: 2 * diamond.x, height: cell.height } : cell);
  const frame = found.tileset.fitsCell ? box : found.definition.size;
  const picture = pictureIn(found, frame);
  const flags = hexes ? gid & ~FLIP_DIAGONAL : gid;
  const turned = ({ width, height }: Size): Size =>
    flags & FLIP_DIAGONAL ? { width: height, height: width } : { width, height };
  const { width, height } = turned(picture);
  const turn = turner(hexes ? (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN_HEX ? 120 : 0) : 0);
  const middle = {
    x: picture.shift.x + (turned(frame).width - (isometric ? box.width : 0)) / 2,
    y: picture.shift.y + box.height - turned(frame).height / 2,
  };
  return placeTile(
    { ...found, gid: flags },
    ({ x, y }) => toPlane(plus(middle, turn({ x: (x - 0.5) * width, y: (y - 0.5) * height }))),
    isometric || !!hexes,
  );
}
