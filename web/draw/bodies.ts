import { checkInteger, checkList, checkObject, reject } from '../common/check.js';
import { checkLength } from '../common/lists.js';
import type { Bounds, DrawOptions } from './frame.js';

export interface FilterOptions extends DrawOptions {
  /** Given a place in the arrays, whether to draw what is there. It can leave out foes in the fog. */
  filter?: (index: number) => boolean;
}

export const DEFAULT_RADIUS = 0.3;

/** How many things a view holds. `columns` has the numbers for each thing in those of its arrays that it may lack. */
export function countOf<View extends { xy: ArrayLike<number>; count?: number }>(
  name: string,
  view: View,
  columns: { [Column in keyof View]?: number },
): number {
  const room = checkList(`${name}.xy`, checkObject(name, view).xy).length >> 1;
  const count = checkInteger(`${name}.count`, view.count ?? room, 0, room);
  for (const column in columns)
    if (view[column] !== undefined)
      checkLength(`${name}.${column}`, view[column], count * columns[column]!, false);
  return count;
}

export function filterOf({ filter = () => true }: FilterOptions): (index: number) => boolean {
  return typeof filter === 'function' ? filter : reject('filter', filter, 'a function');
}

/** The cells of a building, by the engine's rule. One of 1 × 1 is the cell that holds the point. */
export function footprintAt(x: number, y: number, width: number, height: number): Bounds {
  const [left, top] = [Math.floor(x - width / 2 + 0.5), Math.floor(y - height / 2 + 0.5)];
  return { left, top, right: left + width, bottom: top + height };
}
