import type { Level, TerrainMap } from 'gridstrike/formats';
import { MAX_TERRAINS } from '../../common/constants.js';
import type { Area } from './cells.js';

export const terrainAt = ({ terrain }: Level, cell: number): string | undefined =>
  terrain?.names[terrain.cells[cell] - 1];

export function checkRoomFor(name: string, { terrain }: Level): void {
  if (terrain?.names.length === MAX_TERRAINS && !terrain.names.includes(name))
    throw new Error(`This level has ${MAX_TERRAINS} terrains, which is the most. Paint with one of those.`);
}

/** The level with a terrain in these areas, or itself if they have it. The history's `shared` cells are copied first. */
export function withTerrain(
  level: Level,
  areas: readonly Area[],
  name: string | null,
  shared: TerrainMap | undefined,
): Level {
  const { terrain, ...rest } = level;
  const names = [...new Set([...(terrain?.names ?? []), ...(name ? [name] : [])])];
  const value = name ? names.indexOf(name) + 1 : 0;
  let cells: Uint8Array | undefined;
  for (const { x, y, width, height } of terrain || name ? areas : []) {
    for (let row = y; row < y + height; row++) {
      const first = row * level.width + x;
      if (!cells && terrain?.cells.subarray(first, first + width).every((cell) => cell === value)) continue;
      cells ??=
        (terrain === shared ? terrain?.cells.slice() : terrain?.cells) ?? new Uint8Array(level.costs.length);
      cells.fill(value, first, first + width);
    }
  }
  if (!cells) return level;
  return name || cells.some(Boolean) ? { ...rest, terrain: { names, cells } } : rest;
}
