// These use node:assert, which is many times faster than `expect` over millions of cells.
import assert from 'node:assert/strict';
import { sameCell } from '../reference/map.js';
import { bestPath, mayStopAt, meetsGoal, squaredDistance } from '../reference/paths.js';
import { centreOf, crossedBy } from '../reference/sight.js';

export function assertClose(actual, expected, tolerance = 1e-4) {
  const close =
    actual === expected || Math.abs(actual - expected) <= tolerance * Math.min(actual, expected) + 1e-6;
  assert.ok(close, `${actual} should be ${expected}`);
}

function costOfClearLine(map, from, to, canStand) {
  const { cells, corners } = crossedBy(centreOf(from), centreOf(to));
  const cost = map.cost(from.x, from.y);
  const clear =
    cells.every(({ x, y }) => canStand(x, y) && map.cost(x, y) === cost) &&
    corners.flat().every(({ x, y }) => canStand(x, y));
  return clear ? Math.sqrt(squaredDistance(from, to)) * cost : undefined;
}

/** Checks that every move of a path is legal, and that they add up to its cost. */
function assertWalkable(map, path, start, options) {
  const canStand = map.standing(options, start);
  assert.deepEqual(path.points[0], start);
  let total = 0;
  path.points.slice(1).forEach((to, index) => {
    const from = path.points[index];
    const link = path.links.includes(index);
    const move = map
      .moves(from, options.diagonals, canStand)
      .find((move) => sameCell(move.to, to) && move.link === link);
    const cost =
      move?.cost ?? (options.anyAngle && !link ? costOfClearLine(map, from, to, canStand) : undefined);
    assert.notEqual(cost, undefined, `no move leads from ${JSON.stringify(from)} to ${JSON.stringify(to)}`);
    total += cost;
  });
  if (options.anyAngle) assertClose(path.cost, total, 1e-8);
  else assert.equal(path.cost, total);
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
  else assert.equal(squaredDistance(end, goals[path.goalIndex]), best.gap);
  const dearest = best.cost * (options.weight ?? 1) * (1 + 1e-4);
  assert.ok(path.cost <= dearest, `the path costs ${path.cost}, and the cheapest ${best.cost}: ${question}`);
}
