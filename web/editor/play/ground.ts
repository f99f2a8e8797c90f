import { BLOCKED, type Grid } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import type { Area } from '../document/cells.js';
import { solidsOf } from '../document/rules.js';

const solidCells = (level: Level) =>
  new Set(solidsOf(level).map(({ x, y }) => Math.floor(y) * level.width + Math.floor(x)));

/** Brings a grid that was made from `before` up to `level`, whose cells differ only within `area`. */
export function updateGrid(grid: Grid, before: Level, level: Level, area: Area | undefined): void {
  const { width, costs } = level;
  if (area) {
    const patch = new Float32Array(area.width * area.height);
    for (let row = 0; row < area.height; row++) {
      const first = (area.y + row) * width + area.x;
      patch.set(costs.subarray(first, first + area.width), row * area.width);
    }
    grid.setCosts(area.x, area.y, area.width, area.height, patch);
  }
  const solid = solidCells(level);
  for (const cell of new Set([...solidCells(before), ...solid])) {
    const [x, y, cost] = [cell % width, Math.floor(cell / width), solid.has(cell) ? BLOCKED : costs[cell]];
    if (grid.getCost(x, y) !== cost) grid.setCost(x, y, cost);
  }
}
