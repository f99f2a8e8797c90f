import assert from 'node:assert/strict';
import { BLOCKED, Grid } from 'gridstrike';
import { costsFrom, costsTo } from '../../reference/paths.js';
import { isSegmentClear, sees } from '../../reference/sight.js';
import { assertRightPathTo, assertRightRange } from '../../support/flood-checks.js';
import { assertSameMap } from '../../support/map-checks.js';
import { assertClose, assertRightPath } from '../../support/path-checks.js';
import { only } from '../../support/random-maps.js';
import { assertSameList } from './session.js';
import { assertRefused } from './watcher.js';

export const someRoute = (s, twins) => ({
  start: twins.likelyOpenCell(),
  goal: s.maybe(twins.cells(3), twins.cell()) ?? twins.likelyOpenCell(),
});
// Only plain questions take the prepared index.
const someOptions = (s, twins) => (s.random() < 0.5 ? twins.someOptions() : { ...twins.preparedFor });
const linkNames = (links) =>
  links.map(({ from, to, cost }) => [from.x, from.y, to.x, to.y, cost].join()).sort();

export const edits = {
  toggle: (_, twins) => twins.toggleSomeCell(),
  fill: (_, twins) => twins.fillSomeRect(),
  opaque: (_, twins) => twins.setSomeOpaque(),
  link: (s, twins) => (s.random() < 0.3 ? twins.addSomeLink() : twins.removeSomeLink()),
  paste(s, twins) {
    const { grid, map } = twins;
    const { x, y } = twins.cell();
    const [width, height] = [s.random.int(map.width - x + 1), s.random.int(map.height - y + 1)];
    const costs = Array.from({ length: width * height }, () =>
      s.random() < 0.2 ? BLOCKED : twins.randomCost(),
    );
    grid.setCosts(x, y, width, height, s.maybe(Float32Array.from(costs)) ?? costs);
    for (let row = 0; row < height; row++)
      map.costs.set(costs.slice(row * width, (row + 1) * width), (y + row) * map.width + x);
  },
  prepare(_, twins) {
    twins.preparedFor = only(twins.someGait(), 'mover', 'diagonals', 'diagonalCost');
    twins.grid.prepare(twins.preparedFor);
    assert.ok(twins.grid.prepared);
  },
  overTheEdge(s, twins) {
    const { grid, map } = twins;
    const [on, off] = [twins.cell(), { x: s.random.pick([-0.01, map.width]), y: 0 }];
    const call = s.random.pick([
      () => grid.setCost(off.x, off.y, 2),
      () => grid.fillRect(on.x, on.y, map.width - on.x + 1, 1, BLOCKED),
      () => grid.addLink(on, off),
      () => grid.findPath(on, [on, off]),
      () => grid.flowField(on, { avoid: [on, off] }),
    ]);
    assertRefused(call, 'out-of-bounds');
  },
};

export const glances = {
  cost(s, twins) {
    const { x, y } = twins.cell();
    assert.equal(twins.grid.getCost(x + s.random() / 2, y), twins.map.costs[twins.map.indexOf({ x, y })]);
    assert.equal(twins.grid.isOpaque(x, y), twins.map.isOpaque(x, y));
  },
  everything(_, { grid, map }) {
    assertSameMap(grid, map);
    assertSameList(linkNames(grid.getLinks()), linkNames(map.links));
  },
  sight(_, twins) {
    const [a, b] = [twins.cell(), twins.cell()];
    assert.equal(twins.grid.hasLineOfSight(a, b), sees(twins.map, a, b));
  },
  ray(s, twins) {
    const inside = () => (1 + s.random.int(7)) / 8;
    const [a, b] = [twins.cell(), twins.cell()].map(({ x, y }) => ({ x: x + inside(), y: y + inside() }));
    if (twins.onHexes) return assertRefused(() => twins.grid.raycast(a, b), 'invalid-argument');
    assert.equal(twins.grid.raycast(a, b) === undefined, isSegmentClear(twins.map, a, b));
  },
};

export const questions = {
  path(s, twins) {
    const [{ start, goal }, options] = [someRoute(s, twins), someOptions(s, twins)];
    const path = s.result('path', (out) => twins.grid.findPath(start, goal, options, out));
    assertRightPath(twins.map, path, start, goal, options);
  },
  paths(s, twins) {
    const [routes, options] = [s.several(2, () => someRoute(s, twins)), someOptions(s, twins)];
    const paths = s.result('paths', (out) => twins.grid.findPaths(routes, options, out));
    assert.equal(paths.length, routes.length);
    routes.forEach(({ start, goal }, at) => assertRightPath(twins.map, paths[at], start, goal, options));
  },
  everywhere(_, twins) {
    const { grid, map } = twins;
    const [start, options] = [twins.likelyOpenCell(), { ...twins.preparedFor }];
    const costs = costsFrom(map, start, options);
    map.cells().forEach((goal, at) => {
      assertClose(grid.findPath(start, goal, options).cost, costs[at]);
      assert.equal(grid.isConnected(start, goal, options), costs[at] < Infinity);
    });
  },
  connected(_, twins) {
    const [from, mover] = [twins.likelyOpenCell(), twins.someGait()];
    const costs = costsFrom(twins.map, from, mover);
    for (const to of twins.cells(8))
      assert.equal(twins.grid.isConnected(from, to, mover), costs[twins.map.indexOf(to)] < Infinity);
  },
  range(s, twins) {
    const { grid, map } = twins;
    const [start, budget] = [twins.likelyOpenCell(), s.random.pick([0, 0.05, 3, 7.5, 30_000, Infinity])];
    const options = {
      ...twins.someGait(),
      avoid: s.maybe(twins.cells(3)),
      noStop: s.maybe(twins.cells(3)),
      endsMove: s.maybe(twins.cells(3)),
    };
    const range = s.result('range', (out) => grid.movementRange(start, budget, options, out));
    assertRightRange(map, range, start, budget, options);
    assertRightPathTo(map, range, twins.cell(), start, options);
  },
  field(s, twins) {
    const [goals, options] = [twins.cells(2), { ...twins.someGait(), avoid: s.maybe(twins.cells(3)) }];
    const field = s.result('field', (out) => twins.grid.flowField(goals, options, out));
    const costs = costsTo(twins.map, goals, options);
    costs.forEach((cost, at) => assertClose(field.distance[at], cost));
    assert.equal(field.stale, false);
    s.fields = s.fields.filter((other) => other.field !== field).slice(-3);
    s.fields.push({ field, twins, costs, question: [goals, options] });
  },
  search(s, twins) {
    const [{ start, goal }, options] = [someRoute(s, twins), twins.someOptions()];
    const search = twins.grid.startSearch(start, goal, options);
    s.searches.push({ search, twins, grid: twins.grid, question: [start, goal, options] });
    if (s.searches.length > 6) s.take(s.searches);
  },
};

/** A field is a copy, so it answers as before whatever has become of its grid. */
export function readSomeField(s) {
  if (s.fields.length === 0) return;
  const { field, twins, costs, question } = s.random.pick(s.fields);
  const cell = twins.cell();
  const cost = costs[twins.map.indexOf(cell)];
  assertClose(field.distanceAt(cell), cost);
  const next = field.next(cell);
  assert.ok(next ? costs[twins.map.indexOf(next)] <= cost * 1.0001 : cost === 0 || cost === Infinity);
  const samples = s.result('samples', (out) => field.sample({ xy: [cell.x + 0.5, cell.y, -3, 0] }, out));
  assertSameList(samples.next, [(next ?? cell).x, (next ?? cell).y, -3, 0]);
  if (s.random() < 0.2 && !field.stale) assert.deepEqual(costsTo(twins.map, ...question), costs);
}

export function continueSomeSearch(s) {
  if (s.searches.length === 0) return;
  const { search, twins, grid, question } = s.random.pick(s.searches);
  if (s.disposed.includes(grid)) return assertRefused(() => search.open(), 'disposed');
  if (s.random() < 0.05) search.cancel();
  const [{ state, steps, path: before }, budget] = [search, s.random.pick([0, 1, 3, 10, Infinity])];
  const path = search.step(budget);
  if (state !== 'searching') return assert.equal(path, before);
  assert.ok(search.steps <= steps + budget);
  if (path) return assertRightPath(twins.map, path, ...question);
  assert.equal(s.result('nodes', (out) => search.closed(out)).g.length, search.steps);
  const { xy, g } = s.result('nodes', (out) => search.open(out));
  if (g.length > 0) assert.equal(search.nodeAt({ x: xy[0], y: xy[1] }).g, g[0]);
}

export const births = {
  fresh: (s) => s.addGrid(),
  clone: (s, twins) => s.addCopy(twins, twins.grid.clone()).map.flatten(),
  fromRows(s, twins) {
    const { width, height, costs, topology } = twins.map;
    const rows = Array.from({ length: height }, (_, y) => costs.subarray(y * width, (y + 1) * width));
    s.addCopy(twins, Grid.fromRows(rows, { cost: (value) => value, topology }), { costsOnly: true });
  },
  fromLevel(s, twins) {
    const { map } = s.addCopy(twins, Grid.fromLevel(twins.toLevel()), { costsOnly: true });
    Object.assign(map, only(twins.map.copy(), 'terrain', 'edges'));
  },
  open(s, twins) {
    const grid = s.api.newGrid(twins.map.width, twins.map.height, { topology: twins.map.topology });
    s.addCopy(twins, grid, { costsOnly: true }).map.costs.fill(1);
  },
};
