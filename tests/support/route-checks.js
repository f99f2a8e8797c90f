import assert from 'node:assert/strict';
import { gapBetween, neighborsOf } from '../reference/board.js';
import { sameCell } from '../reference/map.js';
import { bestPath } from '../reference/paths.js';
import { barriersOf, lengthOf, slides } from '../reference/routes.js';
import { cellOf, centreOf, pairsOf } from '../reference/sight.js';
import { LegalSteps } from '../reference/steps.js';

const HAIR = 1e-9;

const sizeOf = (radius) => Math.max(1, Math.ceil(2 * radius));

/** Any point of a cell that is likely to be open, and often one on a line of the grid. */
export function somePosition(twins) {
  const [{ random }, { x, y }] = [twins, twins.likelyOpenCell()];
  const part = () => random.pick([0.5, 0.5, 0.25, 0, random()]);
  return { x: x + part(), y: y + part() };
}

export const RADII = [0, 0, 0.1, 0.25, 0.4, 0.5, 0.75, 1, 1.2];

const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** The cells within `reach` of a point: by default one, or the two or four that meet on the grid's lines. */
const cellsAt = ({ x, y }, reach = HAIR) =>
  [-reach, reach].flatMap((dx) => [-reach, reach].map((dy) => cellOf({ x: x + dx, y: y + dy })));

/** A segment, cut wherever it meets a line of the grid. */
function piecesOf(a, b) {
  const shares = [0, 1];
  for (const axis of ['x', 'y']) {
    for (let line = Math.floor(Math.min(a[axis], b[axis])) + 1; line < Math.max(a[axis], b[axis]); line++)
      shares.push((line - a[axis]) / (b[axis] - a[axis]));
  }
  return pairsOf(shares.sort((p, q) => p - q).map((share) => between(a, b, share)));
}

/** Of the cells that meet at a point, those that a centre in one of `cells` can slip into there. */
function slipAround(map, steps, cells, point) {
  const [meeting, reached] = [cellsAt(point), [...cells]];
  const has = (list, cell) => list.some((other) => sameCell(other, cell));
  for (const from of reached) {
    const next = neighborsOf(map, from).filter((to) => has(meeting, to) && !has(reached, to));
    reached.push(...next.filter((to) => steps.mayStep(from, to)));
  }
  return reached;
}

/**
 * Follows a centre, which is in one of `cells`, along a segment, and returns the cells that it may then be in: none
 * if it met a wall, an edge or a height that stops it.
 */
export function followCentre(map, steps, cells, a, b) {
  for (const [from, to] of piecesOf(a, b)) {
    const along = cellsAt(between(from, to, 0.5));
    cells = slipAround(map, steps, cells, from).filter((cell) =>
      along.some((other) => sameCell(other, cell)),
    );
  }
  return cells;
}

/** The least and the most that a segment may cost, since one along a line of the grid may pay either side. */
function priceOf(steps, a, b) {
  const bounds = [0, 0];
  for (const [from, to] of piecesOf(a, b).filter((piece) => lengthOf(...piece) > HAIR)) {
    const costs = cellsAt(between(from, to, 0.5))
      .filter((cell) => steps.canStand(cell))
      .map((cell) => steps.cost(cell));
    // A wide disc that starts or ends against a wall may have no square there, and any price will do.
    if (costs.length === 0) costs.push(0.01, 10_000);
    bounds[0] += lengthOf(from, to) * Math.min(...costs);
    bounds[1] += lengthOf(from, to) * Math.max(...costs);
  }
  return bounds;
}

/** Checks a route against everything that is promised of it but its shortness. */
export function assertRightRoute(map, route, from, to, options = {}) {
  const { radius = 0, mover, partial } = options;
  const size = sizeOf(radius);
  const topLeft = ({ x, y }) => ({ x: x - (size - 1) / 2, y: y - (size - 1) / 2 });
  const [start, goal] = [from, to].map((point) => cellOf(topLeft(point)));
  const question = JSON.stringify({ from, to, options, points: route.points });
  // A wide disc that is too near a wall at either end may take any square close by, so no grid path speaks for it.
  const squares = new LegalSteps(map, { size, mover });
  const hasSquares = size === 1 || (squares.canStand(start) && squares.canStand(goal));
  const best = hasSquares && bestPath(map, start, [goal], { diagonals: 'no-corners', size, mover, partial });
  if (best) assert.deepEqual([route.status, route.reason], [best.status, best.reason], question);
  if (route.status === 'unreachable') return assert.deepEqual([route.cost, route.xy.length], [Infinity, 0]);

  const steps = new LegalSteps(map, { mover });
  const barriers = barriersOf(map, steps);
  const isClear = (a, b) => slides(barriers, a, b, radius - 1e-6);
  assert.deepEqual(route.points[0], from, question);
  const end = route.points.at(-1);
  // At its goal a wide disc needs room for its whole square.
  const fits = (point) =>
    size === 1
      ? isClear(point, point)
      : cellsAt(topLeft(point), 0.5 - HAIR).every((cell) => squares.canStand(cell));
  if (route.status === 'partial') {
    if (best) assert.equal(gapBetween('square', cellOf(topLeft(end)), goal), best.gap, question);
  } else if (fits(to)) assert.deepEqual(end, to, `the disc fits at the goal: ${question}`);
  else
    assert.ok(
      lengthOf(end, to) <= Math.SQRT2 * (size === 1 ? radius : size / 2) + 1e-6,
      `it ends far away: ${question}`,
    );

  let [cells, least, most] = [[cellOf(from)], 0, 0];
  pairsOf(route.points).forEach(([a, b], index) => {
    let price;
    if (route.links.includes(index)) {
      const joins = (cell, point) => lengthOf(centreOf(cell), topLeft(point)) < HAIR;
      const link = map.links.find((each) => joins(each.from, a) && joins(each.to, b));
      assert.ok(link, `move ${index} is no link: ${question}`);
      [cells, price] = [[cellOf(b)], [link.cost, link.cost]];
    } else {
      [cells, price] = [followCentre(map, steps, cells, a, b), priceOf(squares, topLeft(a), topLeft(b))];
      assert.ok(cells.length > 0, `line ${index} crosses what stops it: ${question}`);
      // A disc that starts too near a wall has first to come away from it.
      const leaves = index === 0 && !(isClear(a, a) && fits(a));
      assert.ok(isClear(leaves ? b : a, b), `line ${index} comes too near a wall: ${question}`);
    }
    [least, most] = [least + price[0], most + price[1]];
  });
  const isPriced = route.cost >= least * (1 - 1e-5) - 1e-6 && route.cost <= most * (1 + 1e-5) + 1e-6;
  assert.ok(isPriced, `it costs ${route.cost}, and its lines from ${least} to ${most}: ${question}`);
}
