import assert from 'node:assert/strict';
import { neighborsOf, stepsApart } from '../../reference/board.js';
import { centreOf, fieldOfView } from '../../reference/sight.js';
import { assertRightCellsIn } from '../../support/map-checks.js';
import { only } from '../../support/random-maps.js';
import { assertRightRoute, RADII, somePosition } from '../../support/route-checks.js';
import { forwardFor, someShape } from './combat-moves.js';
import { assertRefused } from './watcher.js';

export const mapEdits = {
  any: (_, twins) => twins.edit(),
  several: (_, twins) => twins.edit(3),
  refused(s, twins) {
    const { grid } = twins;
    const cell = twins.cell();
    const call = s.random.pick([
      () => grid.setEdge(cell, cell, { blocked: true }),
      () => grid.findPath(cell, cell, { mover: 'nobody' }),
      () => grid.findPath(cell, cell, { anyAngle: true, turnCost: 1 }),
      () => (twins.onHexes ? s.api.newWorld(grid) : grid.defineMover('tank', { otherwise: 0 })),
    ]);
    assertRefused(call, 'invalid-argument');
  },
};

export const mapGlances = {
  edge(_, twins) {
    const side = twins.someSide();
    if (side) assert.deepEqual(twins.grid.getEdge(...side), twins.map.edge(...side));
  },
  edges(_, twins) {
    const rect = twins.someRect();
    assert.deepEqual(twins.grid.getEdges(rect), twins.edgesIn(rect));
  },
  board(_, twins) {
    const { grid, map } = twins;
    const [a, b, options] = [twins.cell(), twins.cell(), only(twins.someGait(), 'diagonals')];
    assert.deepEqual(grid.neighbors(a, options), neighborsOf(map, a, options.diagonals));
    assert.equal(grid.distance(a, b, options), stepsApart(map.topology, a, b, options.diagonals));
  },
};

export const mapQuestions = {
  view(s, twins) {
    const [eye, radius] = [twins.cell(), s.maybe(0, 1.5, 3)];
    const { points } = s.result('cells', (out) => twins.grid.fieldOfView(eye, { radius }, out));
    assert.deepEqual(points, fieldOfView(twins.map, eye, radius));
  },
  template(s, twins) {
    const [shape, lineOfSight] = [someShape(s), s.maybe(true)];
    const pose = { ...centreOf(twins.cell()), forward: forwardFor(s, shape) };
    const cells = s.result('cells', (out) => twins.grid.cellsIn(shape, pose, { lineOfSight }, out));
    assertRightCellsIn(twins.map, cells, shape, pose, lineOfSight);
  },
  route(s, twins) {
    const options = {
      radius: twins.random.pick(RADII),
      mover: twins.someMoverName(),
      partial: s.maybe(true),
    };
    const [from, to] = [somePosition(twins), somePosition(twins)];
    if (twins.onHexes) return assertRefused(() => twins.grid.findRoute(from, to), 'invalid-argument');
    const route = s.result('route', (out) => twins.grid.findRoute(from, to, options, out));
    assertRightRoute(twins.map, route, from, to, options);
  },
};
