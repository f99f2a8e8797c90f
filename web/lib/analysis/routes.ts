import * as L from '../../../build/wasm/layout.js';
import { checkList, checkNumber, checkObject, checkOptions, reject } from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import { checkColumn } from '../../common/lists.js';
import { stepsBetween } from '../../common/topology.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { checkPlace, type Size } from '../grid/cells.js';
import { copyOptions, copyRequests } from '../grid/copies.js';
import { sharedGridOf, type Grid } from '../grid/grid.js';
import type { PathOptions, PathRequest } from '../grid/options.js';
import type { Path } from '../grid/path.js';
import { PATH_OPTIONS } from '../grid/request.js';
import type { Coverage } from './coverage.js';
import { run, withRoom, type Places } from './task.js';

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
  /** How many seconds of detour it is worth to avoid a point of damage. Defaults to 10. */
  caution?: number;
}

interface CheckedCoverage {
  width: number;
  attackers: ArrayLike<number>;
  damage: ArrayLike<number>;
}

/** Copies `rows` of a coverage from row `top` for the length of `work`. */
function withCoverage<T>(
  coverage: CheckedCoverage,
  top: number,
  rows: number,
  itemWords: number,
  work: (at: Places) => T,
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

function checkCoverage(coverage: Coverage, { width, height }: Size): CheckedCoverage {
  const { attackers, damage } = checkObject('coverage', coverage, 'a result of coverage()');
  if (coverage.width !== width || coverage.height !== height)
    reject('coverage', coverage, `of this ${width} × ${height} grid`);
  return {
    width,
    attackers: checkColumn('coverage.attackers', attackers, width * height, false),
    damage: checkColumn('coverage.damage', damage, width * height, false),
  };
}

/**
 * The length of a path, the time under fire and the damage to expect. As in a `World`, `speed` is in cells a second
 * on ground of cost 1; it defaults to 1.
 */
export function exposure(
  grid: Grid,
  path: Pick<Path, 'xy'> & Partial<Pick<Path, 'links'>>,
  coverage: Coverage,
  options: { speed?: number; mover?: string | null } = {},
): Exposure {
  const shared = sharedGridOf('grid', grid);
  const { xy, links = [] } = checkObject('path', path, 'a result of findPath');
  const checked = checkCoverage(coverage, shared);
  const { speed = 1, mover: name } = checkOptions('options', options, ['speed', 'mover']);
  const mover = shared.legend.checkMover('mover', name);
  checkNumber('speed', speed, 1e-7, 1e7);
  if (checkList('path.xy', xy).length % 2 === 1) reject('path.xy', xy, 'x and y pairs, so of an even length');
  const places = Array.from(xy, (value, at) =>
    checkPlace(`path.xy[${at}]`, value, at % 2 ? shared.height : shared.width),
  );
  const linked = new Set(Array.from(checkList('path.links', links)));
  const rows = places.filter((_, at) => at % 2);
  const top = rows.reduce((least, y) => Math.min(least, y), shared.height);
  const bottom = rows.reduce((most, y) => Math.max(most, y + 1), top);
  const count = Math.max(0, rows.length - 1);
  const cellAt = (place: number): Point => ({ x: places[2 * place], y: places[2 * place + 1] });
  for (let leg = 0; shared.topology !== 'square' && leg < count; leg++) {
    if (!linked.has(leg) && stepsBetween(shared.topology, cellAt(leg), cellAt(leg + 1)) > 1)
      throw new GridstrikeError(
        'invalid-argument',
        `Cells ${leg} and ${leg + 1} of path are not neighbours, as on hexes they must be.`,
      );
  }

  const { native } = sharedGridOf('grid', grid);
  return withCoverage(checked, top, bottom - top, L.Leg_WORDS * count, (at) => {
    for (let leg = 0; leg < count; leg++) {
      const { i32 } = heap();
      const word = at.items + L.Leg_WORDS * leg;
      i32.set(places.slice(2 * leg, 2 * leg + 2), word + L.Leg_from);
      i32.set(places.slice(2 * leg + 2, 2 * leg + 4), word + L.Leg_to);
      i32[word + L.Leg_isLink] = +linked.has(leg);
    }
    run(L.TaskKind_Exposure, native, at, { count, mover, size: top });
    const read = (field: number): number => heap().f64[(at.task + L.Task_exposure) / 2 + field];
    return {
      length: read(L.Exposure_length_f64),
      seconds: read(L.Exposure_seconds_f64) / speed,
      secondsUnderFire: read(L.Exposure_underFire_f64) / speed,
      damage: read(L.Exposure_damage_f64) / speed,
    };
  });
}

/** As `grid.findPaths`, but with threat counted as cost, which each path's `cost` then includes. */
export function safestPaths(
  grid: Grid,
  requests: readonly PathRequest[],
  coverage: Coverage,
  options: SafestPathOptions = {},
): Path[] {
  const checked = checkCoverage(coverage, sharedGridOf('grid', grid));
  const { caution = 10, ...pathOptions } = checkObject('options', options);
  const number = checkNumber('caution', caution, 0, 1e7);
  const copies = copyRequests(requests, grid);
  const copiedOptions = copyOptions(pathOptions, PATH_OPTIONS, grid);
  const risky = grid.clone();
  try {
    withCoverage(checked, 0, grid.height, 0, (at) =>
      run(L.TaskKind_ThreatCosts, sharedGridOf('grid', risky).native, at, { number }),
    );
    return risky.findPaths(copies, copiedOptions);
  } finally {
    risky.dispose();
  }
}
