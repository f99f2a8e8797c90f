/** A position. Where a cell is meant, it names the cell that contains it. */
export interface Point {
  x: number;
  y: number;
}

/** A tower's range. */
export interface CircleShape {
  kind: 'circle';
  radius: number;
  /** Where the warning zone ends. Defaults to `radius`. */
  warnRadius?: number;
  /** Nearer than this is outside. */
  minRadius?: number;
}

/** A lighthouse's range: a slice of a circle around the attacker's forward direction. */
export interface SectorShape {
  kind: 'sector';
  radius: number;
  /** The whole opening, from 0 to 360. */
  degrees: number;
  /** Where the warning zone ends. Defaults to `radius`. */
  warnRadius?: number;
  /** Nearer than this is outside. */
  minRadius?: number;
}

/** A wall's range: the ground in front of it. */
export interface RectShape {
  kind: 'rect';
  length: number;
  halfWidth: number;
  /** In three dimensions, how far it reaches up and down. Defaults to no end. Two dimensions ignore it. */
  halfHeight?: number;
  /** Where the warning zone ends. Defaults to `length`. */
  warnLength?: number;
}

/** An attack range, as plain JSON. */
export type Shape = CircleShape | SectorShape | RectShape;

/** Square cells, or hexes whose odd or even rows (r) or columns (q) are shifted right or down by half a cell. */
export type Topology = 'square' | 'hex-odd-r' | 'hex-even-r' | 'hex-odd-q' | 'hex-even-q';

/** What stands on the side that two cells share. */
export interface EdgeOptions {
  /** Nothing walks across. Defaults to false. */
  blocked?: boolean;
  /** It stops sight, both ways. Defaults to `blocked`. */
  opaque?: boolean;
  /** It can be crossed from `from` to `to` and not back, whatever `blocked` says. */
  oneWay?: boolean;
}

/** A thin wall, a window, a curtain or a ledge. `blocked` and `oneWay` are never both true. */
export interface Edge extends Required<EdgeOptions> {
  from: Point;
  to: Point;
}

/** The terrain of every cell, in row order: 0 for none, or 1 + its place in `names`. */
export interface TerrainMap {
  names: string[];
  cells: Uint8Array;
}
