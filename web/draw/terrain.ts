import { BLOCKED } from '../common/constants.js';
import type { TerrainMap } from '../common/types.js';
import type { Context, Frame, Size } from './frame.js';
import { checkCells, packColor, paintCells, readerOf, type CellValues } from './raster.js';

/** A level, or a `Grid`. */
export interface TerrainSource extends Size {
  terrain?: TerrainMap;
  terrains?: readonly string[];
  getTerrain?(x: number, y: number): string | null;
}

const TINTS: [RegExp, string][] = [
  [/water|sea\b|ocean|river|lake/i, '#2b86e080'],
  [/forest|wood|tree|jungle/i, '#1f7a3d88'],
  [/grass|plain|meadow/i, '#8cc24a55'],
  [/sand|desert|beach/i, '#e6c35a77'],
  [/road|dirt|mud|hill/i, '#a57a4a70'],
  [/lava|fire/i, '#f0481c88'],
];

/** A name has the same colour on every map, whatever other names it holds. */
function tintOf(name: string): string {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 137) % 360, 0);
  return TINTS.find(([pattern]) => pattern.test(name))?.[1] ?? `hsl(${hue} 60% 50% / 0.4)`;
}

/** Tints the cells that have terrain and are not walls. */
export function paintTerrain(
  context: Context,
  frame: Frame,
  map: TerrainSource,
  costs: CellValues,
  colors: Readonly<Record<string, string>>,
): void {
  // A host's map may have a field of that name for its own ends.
  const terrain = Array.isArray(map.terrain?.names) ? map.terrain : undefined;
  if (terrain) checkCells('map.terrain.cells', terrain.cells, map);
  else if (!map.getTerrain || map.terrains?.length === 0) return;
  const costAt = readerOf(costs, map);
  const packed = new Map<string, number>();
  const colorAt = (x: number, y: number): number => {
    const name = terrain ? terrain.names[terrain.cells[y * map.width + x] - 1] : map.getTerrain!(x, y);
    if (!name || costAt(x, y) === BLOCKED) return 0;
    if (!packed.has(name))
      packed.set(name, packColor(typeof colors[name] === 'string' ? colors[name] : tintOf(name)));
    return packed.get(name)!;
  };
  paintCells(context, frame, map, colorAt, (color) => color);
}
