// These use node:assert, which is many times faster than `expect` over millions of cells.
import assert from 'node:assert/strict';
import { gapBetween, squaredDistance } from '../reference/board.js';
import { sameCell } from '../reference/map.js';
import { bestPath, mayStopAt, meetsGoal } from '../reference/paths.js';
import { centreOf, crossedBy, inOrderAlong, pairsOf } from '../reference/sight.js';
import { LegalSteps } from '../reference/steps.js';

export function assertClose(actual, expected, tolerance = 1e-4) {
  const close =
    actual === expected || Math.abs(actual - expected) <= tolerance * Math.min(actual, expected) + 1e-6;
  assert.ok(close, `${actual} should be ${expected}`);
}

function costOfClearLine(steps, from, to) {
  const cells = inOrderAlong(crossedBy(centreOf(from), centreOf(to)).cells, from, to);
  const cost = steps.cost(from);
  const clear = pairsOf(cells).every(
    ([a, b]) => !steps.endsMoveAt(a) && steps.mayStep(a, b, 'no-corners') && steps.cost(b) === cost,
  );
  return clear ? Math.sqrt(squaredDistance(from, to)) * cost : undefined;
}

/** Checks that every move of a path is legal, and that they add up to its cost. */
export function assertWalkable(map, path, start, options, tolerance = roundingOf(options)) {
  const steps = new LegalSteps(map, options, start);
  assert.deepEqual(path.points[0], start);
  let [total, heading] = [0, 0];
  pairsOf(path.points).forEach(([from, to], index) => {
    const link = path.links.includes(index);
    const move = steps.movesFrom(from).find((move) => sameCell(move.to, to) && move.link === link);
    const cost = move
      ? steps.price(move, heading)
      : options.anyAngle && !link
        ? costOfClearLine(steps, from, to)
        : undefined;
    assert.notEqual(cost, undefined, `no move leads from ${JSON.stringify(from)} to ${JSON.stringify(to)}`);
    total += cost;
    heading = move?.heading ?? 0;
  });
  if (tolerance > 0) assertClose(path.cost, total, tolerance);
  else assert.equal(path.cost, total);
}

/** Factors and prices may each be rounded to float32. Without them a path's cost is the exact sum of its steps. */
function roundingOf({ mover, turnCost, diagonalCost, anyAngle }) {
  if (mover || turnCost || diagonalCost) return 1e-6;
  return anyAngle ? 1e-8 : 0;
}

/** Checks a path against everything that is promised of it. */
export function assertRightPath(map, path, start, goal, options = {}) {
  const goals = [goal].flat();
  const best = bestPath(map, start, goals, options);
  const question = JSON.stringify({ start, goal, options });
  assert.deepEqual([path.status, path.reason], [best.status, best.reason], question);
  if (best.status === 'unreachable')
    return assert.deepEqual([path.cost, path.xy.length, path.goalIndex], [Infinity, 0, -1]);

  assertWalkable(map, path, start, options);
  const end = path.points.at(-1);
  assert.ok(mayStopAt(end, options), 'the path ends on a noStop cell');
  if (best.status === 'found')
    assert.ok(meetsGoal(map, end, goals[path.goalIndex], options), 'the path misses its goal');
  else assert.equal(gapBetween(map.topology, end, goals[path.goalIndex]), best.gap);
  const dearest = best.cost * (options.weight ?? 1) * (1 + 1e-4);
  assert.ok(path.cost <= dearest, `the path costs ${path.cost}, and the cheapest ${best.cost}: ${question}`);
}

/** Steps several searches in turn, between other questions and early calls of `edit`, and checks each one's path. */
export function assertRightSearches(twins, edit) {
  const { random } = twins;
  let running = Array.from({ length: 4 }, () => {
    const question = [twins.likelyOpenCell(), twins.cells(2), twins.someOptions()];
    return { question, search: twins.grid.startSearch(...question) };
  });
  for (let round = 0; running.length > 0; round++) {
    if (round < 5 && random() < 0.3) edit();
    twins.grid.findPath(twins.cell(), twins.cell(), twins.someOptions());
    for (const { question, search } of running) {
      const [before, budget] = [search.steps, random.int(30)];
      const path = search.step(budget);
      assert.ok(search.steps <= before + budget);
      if (path) assertRightPath(twins.map, path, ...question);
    }
    running = running.filter(({ search }) => search.state === 'searching');
  }
}
