import { createLevel, type Level } from 'gridstrike/formats';
import { contains } from './cells.js';
import { titleOf } from './entities.js';
import { counted, formatNumber, listed } from '../words.js';

/** The level at another size, from its top-left corner. Entities left outside are kept, and take no part. */
export function resized({ terrain, edges, ...level }: Level, width: number, height: number): Level {
  const size = { width, height };
  const copied = <Cells extends Float32Array | Uint8Array>(from: Cells, to: Cells): Cells => {
    for (let y = 0; y < Math.min(height, level.height); y++) {
      const row = y * level.width;
      to.set(from.subarray(row, row + Math.min(width, level.width)), y * width);
    }
    return to;
  };
  const costs = copied(level.costs, createLevel(size).costs);
  const cells = terrain && copied(terrain.cells, new Uint8Array(costs.length));
  const inside = edges?.filter(({ from, to }) => contains(size, from) && contains(size, to));
  return {
    ...level,
    ...size,
    costs,
    ...(terrain && cells?.some(Boolean) && { terrain: { names: terrain.names, cells } }),
    ...(!!inside?.length && { edges: inside }),
  };
}

/** What a smaller size would take from a level, in words. It is empty if the size is no smaller. */
export function lossesOf(level: Level, size: { width: number; height: number }): string {
  const { width, height, costs, terrain, edges = [], entities } = level;
  const lost = costs.length - Math.min(width, size.width) * Math.min(height, size.height);
  if (lost === 0) return '';
  let painted = 0;
  for (let y = 0; y < height; y++) {
    for (let cell = y * width + (y < size.height ? size.width : 0); cell < (y + 1) * width; cell++)
      if (costs[cell] !== 1 || terrain?.cells[cell]) painted++;
  }
  const cut = edges.filter(({ from, to }) => !contains(size, from) || !contains(size, to)).length;
  const stranded = entities.filter((entity) => contains(level, entity) && !contains(size, entity));
  return (
    `This cuts off ${counted(lost, 'cell')} (${formatNumber(painted)} painted)` +
    (cut > 0 ? ` and ${counted(cut, 'thin wall')}` : '') +
    (stranded.length > 0 ? `, and leaves ${listed(stranded.map(titleOf))} off the map.` : '.')
  );
}
