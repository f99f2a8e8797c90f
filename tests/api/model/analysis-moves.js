import assert from 'node:assert/strict';
import { underThreat, unreachableCellsOf, wouldCut } from '../../reference/analysis.js';
import { centreOf } from '../../reference/sight.js';
import { LegalSteps } from '../../reference/steps.js';
import { assertRightZone } from '../../support/map-checks.js';
import { assertClose, assertRightPath } from '../../support/path-checks.js';
import { only } from '../../support/random-maps.js';
import { someForward, someShape } from './combat-moves.js';
import { someRoute } from './grid-moves.js';
import { assertSameList } from './session.js';

function checkedCoverage(s, twins) {
  const { grid, map } = twins;
  const cell = twins.cell();
  const weapon = { shape: someShape(s), damage: 2, cooldown: 0.5, lineOfSight: s.maybe(true) };
  const tower = { ...centreOf(cell), forward: someForward(s), team: s.random.int(4), weapon };
  const threat = s.result('coverage', (out) => s.api.coverage(grid, [tower], { team: 0 }, out));
  if (tower.team === 0) assert.ok(threat.attackers.every((count) => count === 0));
  else assertRightZone(map, (at) => threat.attackers[at] === 1, weapon.shape, tower, weapon.lineOfSight);
  assertSameList(
    threat.damage,
    threat.attackers.map((count) => 4 * count),
  );
  return threat;
}

export const analyses = {
  fitting(s, twins) {
    const { grid, map } = twins;
    const body = only(twins.someGait(), 'size', 'mover');
    const steps = new LegalSteps(map, body);
    const { cells } = s.result('mask', (out) =>
      s.api.fittingCells(grid, body.mover ? body : (body.size ?? 1), out),
    );
    assertSameList(
      cells,
      map.cells().map((cell) => Number(steps.canStand(cell))),
    );
  },
  unreachable(s, twins) {
    const { grid, map } = twins;
    const [start, gait] = [twins.likelyOpenCell(), twins.someGait()];
    const { cells } = s.result('mask', (out) => s.api.unreachableCells(grid, start, gait, out));
    assertSameList(cells, unreachableCellsOf(map, [start], gait));
  },
  blocking(s, twins) {
    const { grid, map } = twins;
    const [route, options] = [someRoute(s, twins), only(twins.someGait(), 'diagonals', 'mover')];
    const { cells } = s.result('mask', (out) => s.api.blockingCells(grid, [route], options, out));
    const at = map.indexOf(twins.likelyOpenCell());
    assert.equal(cells[at], Number(wouldCut(map, at, [route], options)));
  },
  threat(s, twins) {
    const { grid, map } = twins;
    const [threat, route, mover] = [checkedCoverage(s, twins), someRoute(s, twins), twins.someMoverName()];
    const [path] = s.api.safestPaths(grid, [route], threat, { caution: 2, mover });
    assertRightPath(underThreat(map, threat, 2), path, route.start, route.goal, { mover });
    const { length, secondsUnderFire, damage } = s.api.exposure(grid, path, threat, { speed: 2, mover });
    assertClose(length, Math.max(0, path.points.length - 1 - path.links.length));
    assertClose(damage, 4 * secondsUnderFire);
  },
};
