import { circle, init, space, type Point } from 'gridstrike';
import {
  drawCells,
  drawEdges,
  drawFieldOfView,
  drawGrid,
  drawMarker,
  drawPath,
  lightTheme,
} from 'gridstrike/draw';
import { createBoard } from './board.js';

const CELL_SIZE = 56;
const SIGHT = 5;

await init();
const grid = createBoard();
const { topology } = grid;
const pixels = space({ topology, cellSize: CELL_SIZE });
const canvas = document.querySelector('canvas')!;
const context = canvas.getContext('2d')!;

const units = [
  { mover: 'scout', x: 1, y: 3, budget: 4, weapon: circle({ radius: 2 }) },
  { mover: 'knight', x: 0, y: 4, budget: 4, weapon: circle({ radius: 1 }) },
  { mover: 'boat', x: 7, y: 8, budget: 3, weapon: circle({ radius: 3, minRadius: 2 }) },
].map((unit) => ({ ...unit, moved: false, struck: false }));
let guards = [
  { x: 5, y: 3 },
  { x: 11, y: 3 },
  { x: 12, y: 7 },
];
let turn = 1;

const isAt = (cell: Point) => (other: Point) => other.x === cell.x && other.y === cell.y;
const centreOf = ({ x, y }: Point) => ({ x: x + 0.5, y: y + 0.5 });
const radioFor = (mover: string) => document.querySelector<HTMLInputElement>(`[value=${mover}]`)!;

/** What the player sees, and what the chosen unit can do. */
function survey() {
  const unit = units.find(({ mover }) => radioFor(mover).checked)!;
  const seen = units.flatMap((each) => grid.fieldOfView(each, { radius: SIGHT }).points);
  const range = grid.movementRange(unit, unit.moved ? 0 : unit.budget, {
    mover: unit.mover,
    avoid: guards,
    noStop: units.filter((other) => other !== unit),
    endsMove: guards.flatMap((guard) =>
      grid.neighbors(guard).filter((next) => !grid.getEdge(guard, next)?.blocked),
    ),
  });
  const reach = unit.struck ? [] : grid.cellsIn(unit.weapon, unit, { lineOfSight: true }).points;
  return { unit, seen, range, reach };
}

function draw(pointed?: Point): void {
  const { unit, seen, range, reach } = survey();
  const path = pointed && range.pathTo(pointed);
  const inSight = guards.filter((guard) => seen.some(isAt(guard)));
  const { attack, ink, teams } = lightTheme;

  context.clearRect(0, 0, canvas.width, canvas.height);
  context.save();
  context.scale(CELL_SIZE, CELL_SIZE);
  drawGrid(context, grid);
  drawFieldOfView(context, grid, seen);
  if (!unit.moved) drawCells(context, range, { topology });
  const targets = unit.moved ? reach : reach.filter((cell) => inSight.some(isAt(cell)));
  drawCells(context, targets, { topology, color: attack });
  drawEdges(context, grid);
  if (path) drawPath(context, path, { topology, width: 4 });
  for (const guard of inSight) drawMarker(context, 'unit', centreOf(guard), { topology, color: attack });
  for (const each of units)
    drawMarker(context, each === unit ? 'hero' : 'unit', centreOf(each), {
      topology,
      color: each.moved ? ink : teams[0],
    });
  context.restore();

  const cost =
    path?.status === 'found' && path.cost > 0 ? ` That move costs ${path.cost} of ${unit.budget}.` : '';
  document.querySelector('output')!.value =
    guards.length === 0
      ? `You won in turn ${turn}.`
      : `Turn ${turn}. The ${unit.mover} is at ${unit.x}, ${unit.y}. Guards: ${guards.length}, in sight: ${inSight.length}.${cost}`;
}

function act(cell: Point): void {
  const { unit, range, reach } = survey();
  const friend = units.find(isAt(cell));
  if (friend) radioFor(friend.mover).checked = true;
  else if (guards.some(isAt(cell)) && reach.some(isAt(cell))) {
    guards = guards.filter((guard) => !isAt(cell)(guard));
    unit.moved = unit.struck = true;
  } else if (range.points.some(isAt(cell))) Object.assign(unit, cell, { moved: true });
}

/** Undefined beside the board. */
function cellUnder(event: PointerEvent): Point | undefined {
  const { left, top, width } = canvas.getBoundingClientRect();
  const ratio = canvas.width / width;
  const { x, y } = pixels.cellAt({ x: (event.clientX - left) * ratio, y: (event.clientY - top) * ratio });
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height ? { x, y } : undefined;
}

canvas.addEventListener('pointermove', (event) => draw(cellUnder(event)));
canvas.addEventListener('pointerdown', (event) => {
  const cell = cellUnder(event);
  if (cell) act(cell);
  draw();
});
document.querySelector('fieldset')!.addEventListener('change', () => draw());
document.querySelector('button')!.addEventListener('click', () => {
  for (const unit of units) unit.moved = unit.struck = false;
  if (guards.length > 0) turn++;
  draw();
});
draw();
