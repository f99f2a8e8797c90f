import { BLOCKED, circle, Grid, init, space, zoneOf } from 'gridstrike';
import { drawMarker, drawPath, drawShape } from 'gridstrike/draw';

// The host's own data, which gridstrike never sees.
const TILE_SIZE = 32;
const TILES = {
  grass: { color: '#dcebc4', cost: 1 },
  swamp: { color: '#93b5a0', cost: 4 },
  rock: { color: '#7b766f', cost: BLOCKED },
};
type Tile = keyof typeof TILES;
const tiles = Array.from({ length: 15 }, (_, y) =>
  Array.from({ length: 25 }, (_, x): Tile =>
    x === 16 && y < 6 ? 'rock' : x === 8 && y > 9 ? 'swamp' : 'grass',
  ),
);
const start = { x: 1.5, y: 7.5 };
const goal = { x: 23.5, y: 7.5 };
const tower = { x: 12.5, y: 2.5 };
const range = circle({ radius: 3, warnRadius: 4.5 });

await init();
const grid = Grid.fromRows(tiles, { cost: (tile) => TILES[tile].cost });
const pixels = space({ cellSize: TILE_SIZE });
const canvas = document.querySelector('canvas')!;
const context = canvas.getContext('2d')!;

function draw(): void {
  tiles.forEach((row, y) =>
    row.forEach((tile, x) => {
      context.fillStyle = TILES[tile].color;
      context.fillRect(x * TILE_SIZE, y * TILE_SIZE, TILE_SIZE - 1, TILE_SIZE - 1);
    }),
  );
  const path = grid.findPath(start, goal, { diagonals: 'no-corners' });
  const zones = path.points.map(({ x, y }) => zoneOf(range, tower, { x: x + 0.5, y: y + 0.5 }));
  const state = zones.includes('attack') ? 'attack' : zones.includes('warn') ? 'warn' : 'idle';

  // The draw functions work in cells, so the transform is all that they need to know about this canvas.
  context.save();
  context.scale(TILE_SIZE, TILE_SIZE);
  drawShape(context, range, tower, { state });
  drawPath(context, path, { width: 3 });
  drawMarker(context, 'tower', tower);
  drawMarker(context, 'spawn', start);
  drawMarker(context, 'goal', goal);
  context.restore();
  document.querySelector('output')!.value =
    path.status === 'found'
      ? `The path costs ${path.cost.toFixed(1)}. Tower: ${state}.`
      : 'There is no path.';
}

function paint(event: PointerEvent): void {
  if (event.buttons !== 1) return;
  const { left, top, width } = canvas.getBoundingClientRect();
  const ratio = canvas.width / width;
  const { x, y } = pixels.cellAt({ x: (event.clientX - left) * ratio, y: (event.clientY - top) * ratio });
  if (!tiles[y]?.[x]) return;
  tiles[y][x] = document.querySelector<HTMLInputElement>('input:checked')!.value as Tile;
  grid.setCost(x, y, TILES[tiles[y][x]].cost);
  context.clearRect(0, 0, canvas.width, canvas.height);
  draw();
}

canvas.addEventListener('pointerdown', paint);
canvas.addEventListener('pointermove', paint);
draw();
