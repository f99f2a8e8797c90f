import { BLOCKED, Grid } from 'gridstrike';

/** The northern half. The southern is the same, turned about the centre. */
const NORTH = [
  '""""......##....................',
  '"""""......#....................',
  '""""............................',
  '""""............."""............',
  '"".....##.......""""............',
  '......###........"".............',
  '.......#........................',
  '..............##................',
  '..............###...............',
  '..""...........#................',
  '.""""...........................',
  '..""......"""..........~~....##.',
  '.........."""""..~~~~.~~~~....#.',
  '~~~.......~~""~~~~~~~~~~~====..~',
  '~~~====~~~~~~~~~~~~~~~~~~====~~~',
  '~~~====~~~~~~~~##~~~~~~~~====~~~',
];
const ROWS = [...NORTH, ...NORTH.map((row) => [...row].reverse().join('')).reverse()];
const TERRAINS: Record<string, string> = { '"': 'reeds', '~': 'water', '=': 'ford' };

export function createGrid(): Grid {
  const grid = Grid.fromRows(ROWS, { blocked: ['#'] });
  ROWS.forEach((row, y) => [...row].forEach((symbol, x) => grid.setTerrain(x, y, TERRAINS[symbol] ?? null)));
  grid.defineMover('feet', { terrain: { reeds: 1.3, ford: 1.5, water: BLOCKED } });
  grid.defineMover('tracks', { terrain: { reeds: BLOCKED, ford: 1.3, water: BLOCKED } });
  grid.defineMover('hull', { terrain: { water: 1, ford: 1.5 }, otherwise: BLOCKED });
  return grid;
}
