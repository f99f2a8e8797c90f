import { BLOCKED, Grid } from 'gridstrike';
import { ReferenceMap } from '../../reference/map.js';
import { seededRandom } from '../../support/random.js';
import { generated } from '../paths/maps.js';

/** Lone walls on a share of the cells. */
export function pillars(side, share) {
  const random = seededRandom(1);
  const costs = Float32Array.from({ length: side * side }, () => (random() < share ? BLOCKED : 1));
  return generated(`${100 * share}% pillars`, side, costs);
}

/** Thin walls round a yard in every 16 × 16 cells, with a door on each side. */
export function yardsOn({ width, height }) {
  const random = seededRandom(3);
  const sides = [];
  for (let top = 1; top + 15 <= height; top += 16) {
    for (let left = 1; left + 15 <= width; left += 16) {
      const [x, y, size] = [left + random.int(4), top + random.int(4), 5 + random.int(7)];
      for (const offset of [0, size]) {
        const doors = [random.int(size), random.int(size)];
        for (let k = 0; k < size; k++) {
          if (k !== doors[0])
            sides.push([
              { x: x + k, y: y + offset - 1 },
              { x: x + k, y: y + offset },
            ]);
          if (k !== doors[1])
            sides.push([
              { x: x + offset - 1, y: y + k },
              { x: x + offset, y: y + k },
            ]);
        }
      }
    }
  }
  return sides;
}

/** A map's costs as a Grid and as its `reference`, with a blocked edge on each of `sides`. */
export function boardOf({ width, height, costs }, { topology, sides = [] } = {}) {
  const grid = Grid.fromCosts(width, height, costs, { topology });
  const reference = new ReferenceMap(width, height, costs, topology);
  for (const side of sides) for (const each of [grid, reference]) each.setEdge(...side, { blocked: true });
  return { grid, reference };
}
