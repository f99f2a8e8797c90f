import type { Edge, EdgeOptions, Point, Shape, TerrainMap, Topology } from '../common/types.js';

export type PropertyValue =
  string | number | boolean | null | PropertyValue[] | { [name: string]: PropertyValue };

export type Properties = Record<string, PropertyValue>;

export interface Size {
  width: number;
  height: number;
}

/** Something placed in a level. `roleOf` says what it is to the game, and `unitOf` prepares it for a `World`. */
export interface Entity {
  /**
   * As the source spells it. The standard types are 'spawn', 'goal', 'unit', 'hero', 'tower', 'lighthouse' and
   * 'electric-wall'.
   */
  type: string;
  name: string;
  /** Its centre, in cells: the middle of cell (2, 3) is (2.5, 3.5). */
  x: number;
  y: number;
  /** Where it faces; any non-zero length. */
  forward: Point;
  /** Its attack range, in cells, if it has one. */
  shape?: Shape;
  /** How large it was drawn, in cells, unless it is a point. */
  size?: Size;
  /**
   * Everything that the designer set. These have a meaning: `team`, `health`, `speed`, `bodyRadius`, `flying`,
   * `damage`, `cooldown`, `priority`, `lineOfSight`, `maxTracked`, `turnSpeed`, `sweep`, `projectileSpeed`,
   * `splashRadius`, and for spawns `goal`, `count` and `interval`.
   */
  properties: Properties;
  /**
   * Fields of a gridstrike file that this release does not know. They are written back. Where Tiled's objects refer
   * to each other, `tiledLinks` names the properties that hold an id, and `tiledId` is the id of their target.
   */
  extra?: Properties;
}

export type LevelFormat =
  'gridstrike' | 'tiled' | 'ldtk' | 'sprite-fusion' | 'moving-ai' | 'matrix' | 'csv' | 'text';

/** A layer of the source file, which the `walls` option can name. */
export interface LayerInfo {
  name: string;
  /** The name after those of its groups, such as 'Logic/Collisions'. */
  path: string;
  kind: 'tiles' | 'values' | 'objects';
  /** How many cells or objects it holds. */
  filled: number;
}

export interface Level {
  name: string;
  width: number;
  height: number;
  /** Row-major: `BLOCKED` or a cost. */
  costs: Float32Array;
  /** Absent for squares. */
  topology?: Topology;
  /** Absent if no cell has any. */
  terrain?: TerrainMap;
  /** Thin walls, windows, curtains and ledges, in the order of `grid.getEdges()`. Absent if there are none. */
  edges?: Edge[];
  /** The source's cell that became (0, 0). */
  origin: Point;
  /** One cell in the source's pixels; 1 × 1 where the source has none. */
  tileSize: Size;
  /** On hexes, the length in those pixels of the two sides that run along a tile's box. Defaults to half the box. */
  hexSide?: number;
  orientation: 'orthogonal' | 'isometric';
  entities: Entity[];
  /** The properties of the map itself. */
  properties: Properties;
  /** Fields of a gridstrike file that this release does not know. They are written back. */
  extra?: Properties;

  /** The format that was read. This field and those below describe the reading and are not written. */
  format: LevelFormat;
  /** How walls were recognised, in words. */
  rule: string;
  /** What was not understood, or had to be assumed. */
  warnings: string[];
  layers: LayerInfo[];
  /** The names of all the levels in the file, for the `level` option. */
  levels: string[];
}

/** An entity to be written: only a type and a position are needed. */
export type EntityInput = Pick<Entity, 'type' | 'x' | 'y'> & Partial<Entity>;

/** A level to be written or created: only a size is needed, and every cell then costs 1. */
export interface LevelInput extends Partial<Omit<Level, 'costs' | 'terrain' | 'edges' | 'entities'>> {
  width: number;
  height: number;
  costs?: ArrayLike<number>;
  terrain?: { names: readonly string[]; cells: ArrayLike<number> };
  edges?: readonly (EdgeOptions & { from: Point; to: Point })[];
  entities?: readonly EntityInput[];
}

/** A file's content. */
export type FileContent = string | ArrayBuffer | ArrayBufferView | Blob;

/** Chooses the walls. Where several are given, a cell must match them all. */
export interface WallChoice {
  /** Every filled cell and object of these layers, by name or path. A group stands for its layers. */
  layers?: readonly string[];
  /** Tiles, objects and layers on which this property is true. */
  property?: string;
  /** Cells that hold one of these: numbers, characters, tile ids, or the names of IntGrid values. */
  values?: readonly (number | string)[];
}

export interface ReadOptions {
  /** The file's path: a hint for the format, the base of relative paths, and its name in messages. */
  name?: string;
  /** Supplies external tilesets, templates and levels. `path` is already joined to the folder of `name`. */
  resolve?: (path: string) => FileContent | null | undefined | Promise<FileContent | null | undefined>;
  /**
   * The project that the file belongs to: a Tiled map's `.tiled-project`, for the defaults of classes and the names
   * of enums, or the `.ldtk` of a separate LDtk level. Other formats ignore it.
   */
  project?: FileContent;
  /** Which level, by name or by place from 0, where a file holds several. Defaults to the first. */
  level?: string | number;
  /** Overrides the detection of walls. In a table, `{ values: [9] }` says that 9 is the number for a wall. */
  walls?: WallChoice;
  /** What a bare table of numbers holds: 'costs', or 'tiles', whose open cells all cost 1. */
  numbers?: 'costs' | 'tiles';
  /** Reads one-way tiles, and collision lines along the sides of cells, as `edges`. */
  edges?: boolean;
  /** Opens Tiled's hexagonal maps, which are otherwise refused. */
  hex?: boolean;
}

export interface WriteOptions {
  /** Defaults to 'gridstrike', the only one that keeps everything. */
  format?: 'gridstrike' | 'tiled' | 'csv';
}
