import {
  checkGridSize,
  checkList,
  checkNumber,
  checkObject,
  checkOptions,
  reject,
} from '../../common/check.js';
import { checkLength } from '../combat/columns.js';
import { heap } from '../engine/module.js';
import { checkPlace } from '../grid/cells.js';
import { sharedGridOf, type Grid } from '../grid/grid.js';
import type { PathOptions, PathRequest } from '../grid/options.js';
import type { Path } from '../grid/path.js';
import type { Coverage } from './coverage.js';
import { EXPOSURE, run, THREAT_COSTS, withRoom } from './task.js';

/** What walking a path costs in time and health. */
export interface Exposure {
  /** In cells. Links have no length. */
  length: number;
  seconds: number;
  /** The time spent in cells that some attacker reaches. */
  secondsUnderFire: number;
  /** What a lone walker can expect to take. */
  damage: number;
}

export interface SafestPathOptions extends PathOptions {
  /** What a cell costs extra for each point of its damage a second. Defaults to 10. */
  caution?: number;
}

/** Checks a coverage, and copies `rows` of it from row `top` for the length of `work`. */
function withCoverage<T>(
  coverage: Coverage,
  top: number,
  rows: number,
  itemWords: number,
  work: Parameters<typeof withRoom<T>>[3],
): T {
  const { width, attackers, damage } = coverage;
  const cells = width * rows;
  return withRoom(itemWords, cells, cells, (at) => {
    const { u32, f32 } = heap();
    for (let cell = 0, from = top * width; cell < cells; cell++, from++) {
      const rate = damage[from];
      u32[at.cells + cell] = attackers[from] > 0 ? 1 : 0;
      f32[at.damage + cell] =
        rate >= 0 && rate <= 1e38 ? rate : checkNumber(`coverage.damage[${from}]`, rate, 0, 1e38);
    }
    return work(at);
  });
}

function checkCoverage(coverage: Coverage): Coverage {
  const { width, height, attackers, damage } = checkObject('coverage', coverage, 'a result of coverage()');
  checkGridSize(width, height);
  checkLength('coverage.attackers', attackers, width * height, false);
  checkLength('coverage.damage', damage, width * height, false);
  return coverage;
}

/** The length of a path, the time under fire and the damage to expect, at `speed` cells a second (1 by default). */
export function exposure(
  path: Pick<Path, 'xy'> & Partial<Pick<Path, 'links'>>,
  coverage: Coverage,
  options: { speed?: number } = {},
): Exposure {
  const { xy, links = [] } = checkObject('path', path, 'a result of findPath');
  const { width, height } = checkCoverage(coverage);
  const { speed = 1 } = checkOptions('options', options, ['speed']);
  checkNumber('speed', speed, 1e-7, 1e7);
  if (checkList('path.xy', xy).length % 2 === 1) reject('path.xy', xy, 'x and y pairs, so of an even length');
  const places = Array.from(xy, (value, at) => checkPlace(`path.xy[${at}]`, value, at % 2 ? height : width));
  const jumps = new Set(Array.from(checkList('path.links', links)));
  let [top, bottom] = [height, 0];
  for (let at = 1; at < places.length; at += 2)
    [top, bottom] = [Math.min(top, places[at]), Math.max(bottom, places[at] + 1)];

  return withCoverage(coverage, top, Math.max(0, bottom - top), 2 * places.length, (at) => {
    let count = 0;
    for (let from = 0; from + 2 < places.length; from += 2) {
      if (jumps.has(from / 2)) continue;
      heap().i32.set(
        [places[from], places[from + 1] - top, places[from + 2], places[from + 3] - top],
        at.items + 4 * count++,
      );
    }
    run(EXPOSURE, null, at, { count, size: width });
    const [length, underFire, damage] = heap().f64.subarray(at.task / 2 + 1, at.task / 2 + 4);
    return { length, seconds: length / speed, secondsUnderFire: underFire / speed, damage: damage / speed };
  });
}

/** As `grid.findPaths`, but with threat counted as cost, which each path's `cost` then includes. */
export function safestPaths(
  grid: Grid,
  requests: readonly PathRequest[],
  coverage: Coverage,
  options: SafestPathOptions = {},
): Path[] {
  const { width, height } = sharedGridOf('grid', grid);
  if (checkCoverage(coverage).width !== width || coverage.height !== height)
    reject('coverage', coverage, `of this ${width} × ${height} grid`);
  const { caution = 10, ...pathOptions } = checkObject('options', options);
  const number = checkNumber('caution', caution, 0, 1e7);
  const risky = grid.clone();
  try {
    withCoverage(coverage, 0, height, 0, (at) =>
      run(THREAT_COSTS, sharedGridOf('grid', risky).native, at, { number }),
    );
    return risky.findPaths(requests, pathOptions);
  } finally {
    risky.dispose();
  }
}
