import type * as v from 'valibot';
import type { Point } from '../../common/types.js';
import { isRecord, parseJson } from '../input/json.js';
import { fail } from '../input/problem.js';
import { joinPath, type Reading } from '../input/reading.js';
import { parseWith } from '../input/values.js';
import { isSensor } from '../layers/conventions.js';
import type { Outline } from '../layers/scene.js';
import type { Properties, Size } from '../level.js';
import { fromXml } from './from-xml.js';
import { turnedOutlineOf } from './geometry.js';
import {
  propertiesOf,
  templateSchema,
  tileSchema,
  tilesetSchema,
  type TiledObject,
  type TilesetLink,
} from './schema.js';

export interface TileDefinition {
  type: string;
  properties: Properties;
  /** The size of its image. */
  size: Size;
  /** From the top left of its image. */
  shapes: Outline[];
}

export interface Tileset {
  offset: Point;
  alignment: string;
  /** Tiles are drawn at the size of a cell, not of their image. */
  fitsCell: boolean;
  plainTile: TileDefinition;
  tiles: Map<number, TileDefinition>;
}

export interface NumberedTileset {
  firstgid: number;
  tileset: Tileset;
}

type Template = v.InferOutput<typeof templateSchema> & { path: string };

/** Opens the tilesets and templates of one map, each once. */
export class Library {
  readonly #reading: Reading;
  readonly #mapTile: Size;
  readonly #tilesets = new Map<string, Tileset>();
  readonly #templates = new Map<string, Template>();

  constructor(reading: Reading, mapTile: Size) {
    this.#reading = reading;
    this.#mapTile = mapTile;
  }

  /** The tileset that `link` holds, or names from the file `user`. */
  async tileset(link: TilesetLink, user: string): Promise<NumberedTileset> {
    const { firstgid, source } = link;
    if (!source)
      return {
        firstgid,
        tileset: await this.#define(user, `${user}, the tileset from tile ${firstgid}`, link),
      };
    const path = joinPath(user, source);
    if (!this.#tilesets.has(path))
      this.#tilesets.set(path, await this.#define(path, path, await this.#open(path, user, 'tileset')));
    return { firstgid, tileset: this.#tilesets.get(path)! };
  }

  /** An object with what its template adds. `template` is returned when the object's tile is numbered by it. */
  async instantiate(
    object: TiledObject,
    user: string,
  ): Promise<{ object: TiledObject; template?: Template }> {
    if (!object.template) return { object };
    const path = joinPath(user, object.template);
    if (!this.#templates.has(path)) {
      this.#templates.set(path, {
        ...parseWith(templateSchema, path, await this.#open(path, user, 'template')),
        path,
      });
    }
    const template = this.#templates.get(path)!;
    const base = template.object;
    this.#reading.spend(
      8 * (Object.keys(base.properties).length + ((base.polygon ?? base.polyline)?.length ?? 0)),
    );
    const given = Object.entries(object).filter(([, value]) => value !== undefined && value !== '');
    const merged = {
      ...base,
      ...Object.fromEntries(given),
      properties: { ...base.properties, ...object.properties },
    };
    if (object.class) merged.type = object.class;
    return { object: merged, template: object.gid === undefined ? template : undefined };
  }

  async #open(path: string, user: string, kind: 'tileset' | 'template'): Promise<unknown> {
    const text = await this.#reading.load(path, user, kind);
    const data = /^\s*</.test(text) ? fromXml(path, text) : parseJson(path, text);
    // A server that answers every path with its home page must not pass for an empty tileset.
    const fits =
      isRecord(data) &&
      (data.type === undefined ? 'tilewidth' in data || 'object' in data : data.type === kind);
    return fits ? data : fail(path, `it is not the Tiled ${kind} that ${user} needs`);
  }

  async #define(file: string, place: string, data: unknown): Promise<Tileset> {
    const stored = parseWith(tilesetSchema, place, data);
    const size = {
      width: stored.tilewidth || this.#mapTile.width,
      height: stored.tileheight || this.#mapTile.height,
    };
    const plainTile: TileDefinition = { type: '', properties: stored.properties, size, shapes: [] };
    const entries = Array.isArray(stored.tiles)
      ? stored.tiles
      : Object.entries(stored.tiles).map(([id, tile]) => ({ ...(tile as object), id }));
    const inherited = Object.keys(stored.properties).length;
    const tiles = new Map<number, TileDefinition>();
    for (const [at, entry] of entries.entries()) {
      const tile = parseWith(tileSchema, `${place}, tiles[${at}]`, entry);
      const shapes: Outline[] = [];
      for (const object of tile.objectgroup?.objects ?? []) {
        const { object: shape } = await this.instantiate(object, file);
        const outline = turnedOutlineOf(shape);
        if (outline && !isSensor(shape.type || shape.class, shape.properties)) shapes.push(outline);
      }
      this.#reading.spend(16 * inherited);
      tiles.set(tile.id, {
        type: tile.type || tile.class,
        properties: { ...stored.properties, ...tile.properties },
        size: {
          width: tile.width || tile.imagewidth || size.width,
          height: tile.height || tile.imageheight || size.height,
        },
        shapes,
      });
    }
    for (const [id, properties] of Object.entries(stored.tileproperties)) {
      const tile = tiles.get(Number(id)) ?? plainTile;
      this.#reading.spend(16 * inherited);
      tiles.set(Number(id), { ...tile, properties: { ...tile.properties, ...propertiesOf(properties) } });
    }
    return {
      offset: stored.tileoffset,
      alignment: stored.objectalignment,
      fitsCell: stored.tilerendersize === 'grid',
      plainTile,
      tiles,
    };
  }
}
