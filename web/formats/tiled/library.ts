import type * as v from 'valibot';
import { describe } from '../../common/check.js';
import type { Point } from '../../common/types.js';
import { isRecord, parseJson } from '../input/json.js';
import { fail, listOf } from '../input/problem.js';
import { joinPath, type Reading } from '../input/reading.js';
import { keyOf, parseWith } from '../input/values.js';
import { isSensor, marksMovement } from '../layers/conventions.js';
import type { Outline } from '../layers/scene.js';
import type { Properties, Size } from '../level.js';
import { fromXml } from './from-xml.js';
import { turnedOutlineOf } from './geometry.js';
import type { Project } from './project.js';
import {
  storedProperties,
  templateSchema,
  tileSchema,
  tilesetSchema,
  type StoredProperties,
  type TiledObject,
  type TilesetLink,
} from './schema.js';

export interface TileDefinition {
  type: string;
  /** Its own, for the objects that show it. */
  stored: StoredProperties;
  /** With the defaults of its class. */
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
  /** A picture that is drawn at another size keeps its proportions. */
  keepsAspect: boolean;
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
  readonly #project: Project;
  readonly #mapTile: Size;
  readonly #tilesets = new Map<string, Tileset>();
  readonly #templates = new Map<string, Template>();

  constructor(reading: Reading, project: Project, mapTile: Size) {
    this.#project = project;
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
    this.#reading.spend(8 * ((base.polygon ?? base.polyline)?.length ?? 0));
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

  /** Tiled gives a tileset's properties to no tile, but one that marks walls or costs can mean nothing else. */
  #sharedProperties({
    name,
    class: className,
    properties,
  }: v.InferOutput<typeof tilesetSchema>): StoredProperties {
    const chosen = this.#reading.options.walls?.property;
    const shared = Object.entries({
      ...this.#project.defaultsOf(className, 'tileset'),
      ...properties,
    }).filter(
      ([property]) => marksMovement(property) || (chosen !== undefined && keyOf(property) === keyOf(chosen)),
    );
    if (shared.length > 0) {
      this.#reading.warnings.add(
        `The tileset ${describe(name)} has ${listOf(
          shared.map(([property]) => property),
          8,
        )}, which was applied to all its tiles. Tiled does not do so. If that is wrong, remove it from the tileset.`,
        'tileset',
      );
    }
    return Object.fromEntries(shared);
  }

  async #shapesOf(objects: TiledObject[], file: string): Promise<Outline[]> {
    const shapes: Outline[] = [];
    for (const stored of objects) {
      const { object } = await this.instantiate(stored, file);
      const type = object.type || object.class;
      const properties = this.#project.resolve([this.#project.defaultsOf(type, 'object'), object.properties]);
      const outline = turnedOutlineOf(object);
      if (outline && !isSensor(type, properties)) shapes.push(outline);
    }
    return shapes;
  }

  async #define(file: string, place: string, data: unknown): Promise<Tileset> {
    const tileset = parseWith(tilesetSchema, place, data);
    const size = {
      width: tileset.tilewidth || this.#mapTile.width,
      height: tileset.tileheight || this.#mapTile.height,
    };
    const shared = this.#sharedProperties(tileset);
    const described = (
      type: string,
      own: StoredProperties,
    ): Pick<TileDefinition, 'type' | 'stored' | 'properties'> => {
      const stored = { ...shared, ...own };
      return {
        type,
        stored,
        properties: this.#project.resolve([this.#project.defaultsOf(type, 'tile'), stored]),
      };
    };
    const plainTile: TileDefinition = { ...described('', {}), size, shapes: [] };
    const entries = Array.isArray(tileset.tiles)
      ? tileset.tiles
      : Object.entries(tileset.tiles).map(([id, tile]) => ({ ...(tile as object), id }));
    const tiles = new Map<number, TileDefinition>();
    for (const [at, entry] of entries.entries()) {
      const tile = parseWith(tileSchema, `${place}, tiles[${at}]`, entry);
      tiles.set(tile.id, {
        ...described(tile.type || tile.class, tile.properties),
        size: {
          width: tile.width || tile.imagewidth || size.width,
          height: tile.height || tile.imageheight || size.height,
        },
        shapes: await this.#shapesOf(tile.objectgroup?.objects ?? [], file),
      });
    }
    for (const [id, properties] of Object.entries(tileset.tileproperties)) {
      const tile = tiles.get(Number(id)) ?? plainTile;
      tiles.set(Number(id), {
        ...tile,
        ...described(tile.type, { ...tile.stored, ...storedProperties(properties) }),
      });
    }
    return {
      offset: tileset.tileoffset,
      alignment: tileset.objectalignment,
      fitsCell: tileset.tilerendersize === 'grid',
      keepsAspect: tileset.fillmode === 'preserve-aspect-fit',
      plainTile,
      tiles,
    };
  }
}
