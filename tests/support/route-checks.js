import assert from 'node:assert/strict';
import { gapBetween, neighborsOf } from '../reference/board.js';
import { sameCell } from '../reference/map.js';
import { bestPath } from '../reference/paths.js';
import { barriersOf, lengthOf, slides } from '../reference/routes.js';
import { cellOf, centreOf, pairsOf } from '../reference/sight.js';
import { LegalSteps } from '../reference/steps.js';

const HAIR = 1e-9;

const sizeOf = (radius) => Math.max(1, Math.ceil(2 * radius));

/** Any point of a cell or, for a disc wider than one, the middle of a square of cells that lies on the grid. */
export function somePosition(twins, radius = 0) {
  const { random, map } = twins;
  const [{ x, y }, size] = [twins.likelyOpenCell(), sizeOf(radius)];
  const part = () => random.pick([0.5, 0.5, 0.25, 0, random()]);
  if (size === 1) return { x: x + part(), y: y + part() };
  return { x: Math.min(x, map.width - size) + size / 2, y: Math.min(y, map.height - size) + size / 2 };
}

/** A radius whose disc has room on the map. */
export const someRadius = ({ random, map }) =>
  random.pick(
    [0, 0, 0.1, 0.25, 0.4, 0.5, 0.75, 1, 1.2].filter(
      (radius) => sizeOf(radius) <= Math.min(map.width, map.height),
    ),
  );

const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** One cell, or the two or four that meet at a point on the grid's lines. */
const cellsAt = ({ x, y }) =>
  [-HAIR, HAIR].flatMap((dx) => [-HAIR, HAIR].map((dy) => cellOf({ x: x + dx, y: y + dy })));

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
      .map((cell) => steps.cost(cell))
      .filter((cost) => cost > 0);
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
  const best = bestPath(map, start, [goal], { diagonals: 'no-corners', size, mover, partial });
  const question = JSON.stringify({ from, to, options, points: route.points });
  assert.deepEqual([route.status, route.reason], [best.status, best.reason], question);
  if (best.status === 'unreachable') return assert.deepEqual([route.cost, route.xy.length], [Infinity, 0]);

  const steps = new LegalSteps(map, { mover });
  const barriers = barriersOf(map, steps);
  const isClear = (a, b) => slides(barriers, a, b, radius - 1e-6);
  assert.deepEqual(route.points[0], from, question);
  const end = route.points.at(-1);
  if (best.status === 'partial') {
    const last = cellOf(topLeft(end));
    assert.equal(gapBetween('square', last, goal), best.gap, question);
  } else if (isClear(to, to)) assert.deepEqual(end, to, `the disc fits at the goal: ${question}`);
  else assert.ok(lengthOf(end, to) <= Math.SQRT2 * radius + 1e-6, `it ends far away: ${question}`);

  let [cells, least, most] = [[cellOf(from)], 0, 0];
  pairsOf(route.points).forEach(([a, b], index) => {
    let price;
    if (route.links.includes(index)) {
      const joins = (cell, point) => lengthOf(centreOf(cell), topLeft(point)) < HAIR;
      const link = map.links.find((each) => joins(each.from, a) && joins(each.to, b));
      assert.ok(link, `move ${index} is no link: ${question}`);
      [cells, price] = [[cellOf(b)], [link.cost, link.cost]];
    } else {
      [cells, price] = [followCentre(map, steps, cells, a, b), priceOf(steps, topLeft(a), topLeft(b))];
      assert.ok(cells.length > 0, `line ${index} crosses what stops it: ${question}`);
      // A disc that starts too near a wall has first to come away from it.
      const leaves = index === 0 && !isClear(a, a);
      assert.ok(isClear(leaves ? b : a, b), `line ${index} comes too near a wall: ${question}`);
    }
    [least, most] = [least + price[0], most + price[1]];
  });
  const isPriced = route.cost >= least * (1 - 1e-5) - 1e-6 && route.cost <= most * (1 + 1e-5) + 1e-6;
  assert.ok(isPriced, `it costs ${route.cost}, and its lines from ${least} to ${most}: ${question}`);
}
