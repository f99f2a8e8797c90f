import assert from 'node:assert/strict';
import { referenceZoneOfCell } from '../reference/shapes.js';
import { seesFrom } from '../reference/sight.js';

/** Checks all that a grid reports of itself. */
export function assertSameMap(grid, map) {
  const read = (method) => map.cells().map(({ x, y }) => grid[method](x, y));
  assert.equal(grid.topology, map.topology);
  assert.deepEqual(grid.toCosts(), map.costs);
  assert.deepEqual(read('getTerrain'), map.terrain);
  assert.deepEqual(read('getHeight'), [...map.heights]);
  assert.deepEqual(grid.getEdges(), map.listEdges());
}

/** Checks a value for each cell that says whether it is in an attack zone, but not on the zone's very edge. */
export function assertRightZone(map, isIn, shape, pose, lineOfSight) {
  map.cells().forEach((cell, index) => {
    const { zone, clearance } = referenceZoneOfCell(map, shape, pose, cell);
    const expected = zone === 'attack' && (!lineOfSight || seesFrom(map, pose, cell));
    if (clearance > 1e-4)
      assert.equal(isIn(index), expected, JSON.stringify({ shape, pose, lineOfSight, cell }));
  });
}

/** Checks the result of `cellsIn`. */
export function assertRightCellsIn(map, { points }, ...question) {
  const listed = new Set(points.map((cell) => map.indexOf(cell)));
  assert.deepEqual(
    points,
    map.cells().filter((_, index) => listed.has(index)),
  );
  assertRightZone(map, (index) => listed.has(index), ...question);
}
