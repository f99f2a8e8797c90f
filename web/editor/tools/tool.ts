import type { Point } from 'gridstrike';
import type { Drag, Press } from '../view/gestures.js';
import type { Workbench } from '../workbench.js';

export interface Tool {
  label: string;
  /** The key that chooses it. */
  key: string;
  hint: string;
  /** Tools of a kind sit together. Those that paint or place are not offered in a read-only editor. */
  kind: 'look' | 'paint' | 'place' | 'search';
  /** Whether Enter starts a drag that a second Enter ends, where otherwise it is a click. */
  holds?: boolean;
  press?(bench: Workbench, at: Point, press: Press): Drag | undefined;
  tap?(bench: Workbench, at: Point): void;
}

/** The nearest of some points, if it is within a finger's or a pointer's reach. */
export function pick<T extends Point>(
  bench: Workbench,
  points: readonly T[],
  at: Point,
  touch = false,
): T | undefined {
  let reach = Math.max(0.6, (touch ? 20 : 10) / bench.viewport.zoom);
  let nearest: T | undefined;
  for (const point of points) {
    const distance = Math.hypot(point.x - at.x, point.y - at.y);
    if (distance <= reach) [nearest, reach] = [point, distance];
  }
  return nearest;
}

/** A drag whose changes become one step of the history. */
export const editingDrag = (bench: Workbench, label: string, move: (to: Point) => void): Drag => ({
  move,
  end: () => bench.document.commit(label),
  cancel: () => bench.document.rollback(),
});
