import type { Point } from 'gridstrike';
import type { Area } from '../document/cells.js';
import type { LevelDocument } from '../document/document.js';
import type { EdgeKind } from '../document/edges.js';
import type { Selection } from '../document/selection.js';
import type { Drag, Press } from '../view/gestures.js';

export interface Brush {
  material: 'wall' | 'mud' | 'ground' | 'road' | 'terrain';
  /** The costs of those two materials. */
  mud: number;
  road: number;
  terrain: string;
  size: number;
  edge: EdgeKind;
}

/** The two ends of the search that is being watched. */
export interface SearchEnds {
  readonly settings: { start: Point; goal: Point };
  change(ends: { start?: Point; goal?: Point }): void;
}

/** All that a tool can reach. */
export interface ToolContext {
  readonly document: LevelDocument;
  readonly selection: Selection;
  readonly search: SearchEnds;
  readonly brush: Brush;
  /** CSS pixels to a cell. */
  readonly zoom: number;
  /** Shows what the drag in hand would paint. */
  showOutline(areas: Area[]): void;
  sendHero(to: Point): void;
}

export interface Tool {
  label: string;
  /** The key that chooses it. */
  key: string;
  hint: string;
  /** Tools of a kind sit together. Those that paint or place are not offered in a read-only editor. */
  kind: 'look' | 'paint' | 'place' | 'search';
  /** Whether Enter starts a drag that a second Enter ends, where otherwise it is a click. */
  holds?: boolean;
  /** Whether it places a range, which is not offered on hexes. */
  arms?: boolean;
  press?(context: ToolContext, at: Point, press: Press): Drag | undefined;
  tap?(context: ToolContext, at: Point): void;
}

/** The nearest of some points, if it is within a finger's or a pointer's reach. */
export function pick<T extends Point>(
  points: readonly T[],
  at: Point,
  zoom: number,
  touch = false,
): T | undefined {
  let reach = Math.max(0.6, (touch ? 20 : 10) / zoom);
  let nearest: T | undefined;
  for (const point of points) {
    const distance = Math.hypot(point.x - at.x, point.y - at.y);
    if (distance <= reach) [nearest, reach] = [point, distance];
  }
  return nearest;
}

/** A drag whose changes become one step of the history. */
export const editingDrag = (document: LevelDocument, label: string, move: (to: Point) => void): Drag => ({
  move,
  end: () => document.commit(label),
  cancel: () => document.rollback(),
});
