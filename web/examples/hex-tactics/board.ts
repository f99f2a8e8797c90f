import { BLOCKED, Grid } from 'gridstrike';

const ROWS = [
  '..ff...ww..f..',
  '.fff..ww...ff.',
  '..f.#.ww.#....',
  '......ww.#....',
  'rrrrrrrrrrrrr.',
  '...#..ww......',
  '.f.#...ww..f..',
  '.ff....ww.fff.',
  '......www..f..',
];
const TERRAINS: Record<string, string> = { f: 'forest', w: 'water', r: 'road' };

/** One grid serves all three kinds of unit. */
export function createBoard(): Grid {
  const grid = Grid.fromRows(ROWS, { blocked: ['#'], topology: 'hex-odd-r' });
  ROWS.forEach((row, y) => [...row].forEach((symbol, x) => grid.setTerrain(x, y, TERRAINS[symbol] ?? null)));
  grid.defineMover('scout', { terrain: { forest: 1.5, water: BLOCKED } });
  grid.defineMover('knight', { terrain: { forest: BLOCKED, water: BLOCKED, road: 0.5 } });
  // The road crosses the river by a ford.
  grid.defineMover('boat', { terrain: { water: 1, road: 2 }, otherwise: BLOCKED });

  // A tower with a window to the west, and a door to the east.
  const tower = { x: 11, y: 3 };
  for (const next of grid.neighbors(tower)) {
    if (next.y !== tower.y) grid.setEdge(tower, next, { blocked: true });
    else if (next.x < tower.x) grid.setEdge(tower, next, { blocked: true, opaque: false });
  }
  return grid;
}
