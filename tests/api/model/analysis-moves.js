import assert from 'node:assert/strict';
import { BLOCKED } from 'gridstrike';
import { ReferenceMap } from '../../reference/map.js';
import { costsFrom } from '../../reference/paths.js';
import { referenceZone } from '../../reference/shapes.js';
import { centreOf, sees } from '../../reference/sight.js';
import { LegalSteps } from '../../reference/steps.js';
import { assertClose, assertRightPath } from '../../support/path-checks.js';
import { someForward, someShape } from './combat-moves.js';
import { someMover, someRoute } from './grid-moves.js';
import { assertSameList } from './session.js';

function checkedCoverage(s, twins) {
  const { grid, map } = twins;
  const cell = twins.cell();
  const weapon = { shape: someShape(s), damage: 2, cooldown: 0.5, lineOfSight: s.maybe(true) };
  const tower = { ...centreOf(cell), forward: someForward(s), team: s.random.int(4), weapon };
  const threat = s.result('coverage', (out) => s.api.coverage(grid, [tower], { team: 0 }, out));
  map.cells().forEach((other, at) => {
    const { zone, clearance } = referenceZone(weapon.shape, tower, centreOf(other));
    const hit = tower.team !== 0 && zone === 'attack' && (!weapon.lineOfSight || sees(map, cell, other));
    if (clearance > 1e-3) assert.equal(threat.attackers[at], Number(hit));
    assert.equal(threat.damage[at], 4 * threat.attackers[at]);
  });
  return threat;
}

export const analyses = {
  fitting(s, { grid, map }) {
    const size = 1 + s.random.int(3);
    const steps = new LegalSteps(map, { size });
    const { cells } = s.result('mask', (out) => s.api.fittingCells(grid, size, out));
    assertSameList(
      cells,
      map.cells().map((cell) => Number(steps.canStand(cell))),
    );
  },
  unreachable(s, twins) {
    const { grid, map } = twins;
    const [start, mover] = [twins.likelyOpenCell(), someMover(s)];
    const [steps, costs] = [new LegalSteps(map, mover), costsFrom(map, start, mover)];
    const { cells } = s.result('mask', (out) => s.api.unreachableCells(grid, start, mover, out));
    assertSameList(
      cells,
      map.cells().map((cell, at) => Number(steps.canStand(cell) && costs[at] === Infinity)),
    );
  },
  blocking(s, twins) {
    const { grid, map } = twins;
    const [route, options] = [someRoute(s, twins), { diagonals: someMover(s).diagonals }];
    const { cells } = s.result('mask', (out) => s.api.blockingCells(grid, [route], options, out));
    const isOpen = () => {
      const costs = costsFrom(map, route.start, options);
      return [route.goal].flat().some((goal) => costs[map.indexOf(goal)] < Infinity);
    };
    const at = map.indexOf(twins.likelyOpenCell());
    const [wasOpen, cost] = [isOpen(), map.costs[at]];
    map.costs[at] = BLOCKED;
    const cuts = wasOpen && !isOpen();
    map.costs[at] = cost;
    assert.equal(cells[at], Number(cuts));
  },
  threat(s, twins) {
    const { grid, map } = twins;
    const [threat, route] = [checkedCoverage(s, twins), someRoute(s, twins)];
    const [path] = s.api.safestPaths(grid, [route], threat, { caution: 2 });
    const dearer = (cost, at) =>
      cost === BLOCKED ? cost : Math.min(cost * (1 + 2 * threat.damage[at]), 10_000);
    const risky = new ReferenceMap(map.width, map.height, map.costs.map(dearer));
    for (const { from, to, cost } of map.links) risky.addLink(from, to, dearer(cost, map.indexOf(from)));
    assertRightPath(risky, path, route.start, route.goal);
    const { length, secondsUnderFire, damage } = s.api.exposure(grid, path, threat, { speed: 2 });
    assertClose(length, Math.max(0, path.points.length - 1 - path.links.length));
    assertClose(damage, 4 * secondsUnderFire);
  },
};
