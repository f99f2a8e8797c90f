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
  /** Where the warning zone ends. Defaults to `length`. */
  warnLength?: number;
}

/** An attack range, as plain JSON. */
export type Shape = CircleShape | SectorShape | RectShape;
