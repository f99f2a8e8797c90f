import { createLevel, type Level } from 'gridstrike/formats';
import { contains } from './cells.js';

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
