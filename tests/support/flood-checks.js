import assert from 'node:assert/strict';
import { sameCell } from '../reference/map.js';
import { costsFrom, costsTo, mayStopAt } from '../reference/paths.js';
import { LegalSteps } from '../reference/steps.js';
import { assertClose, assertWalkable } from './path-checks.js';

/** Checks that a range lists every cell within the budget, cheapest first, with its cost. */
export function assertRightRange(map, range, start, budget, options = {}) {
  const costs = costsFrom(map, start, options);
  const listed = new Map(range.points.map((cell, index) => [map.indexOf(cell), range.costs[index]]));
  assert.equal(listed.size, range.costs.length);
  assert.deepEqual(range.costs, range.costs.toSorted());
  map.cells().forEach((cell, index) => {
    if (costs[index] === Infinity || !mayStopAt(cell, options)) return assert.ok(!listed.has(index));
    if (costs[index] <= budget || listed.has(index)) assertClose(listed.get(index), costs[index]);
    if (costs[index] > budget * (1 + 1e-4) + 1e-4) assert.ok(!listed.has(index));
  });
}

/** Checks that a range has a legal path, of the cost that it lists, to a cell of its own, and none to another. */
export function assertRightPathTo(map, range, cell, start, options = {}) {
  const path = range.pathTo(cell);
  const index = range.points.findIndex((point) => sameCell(point, cell));
  if (index < 0)
    return assert.deepEqual(
      [path.status, path.reason, path.cost, path.xy.length],
      ['unreachable', 'no-route', Infinity, 0],
    );
  assert.deepEqual(
    [path.status, path.reason, path.goalIndex, path.points.at(-1)],
    ['found', undefined, 0, cell],
  );
  assertClose(path.cost, range.costs[index]);
  assertWalkable(map, path, start, options, 1e-4);
}

/** Checks that a field gives every cell its cheapest cost, and a legal move that keeps to it. */
export function assertRightField(map, field, goals, options = {}) {
  const costs = costsTo(map, goals, options);
  const steps = new LegalSteps(map, options);
  map.cells().forEach((cell, index) => {
    assertClose(field.distance[index], costs[index]);
    const next = field.next(cell);
    assert.equal(next === undefined, costs[index] === Infinity || goals.some((goal) => sameCell(goal, cell)));
    if (!next) return;
    const byLink = field.direction[index] === 9;
    const move = steps.movesFrom(cell).find(({ to, link }) => sameCell(to, next) && link === byLink);
    assert.ok(move, `no move leads from ${JSON.stringify(cell)} to ${JSON.stringify(next)}`);
    assertClose(move.cost + costs[map.indexOf(next)], costs[index]);
  });
}
