import {
  checkBoolean,
  checkCoordinate,
  checkInteger,
  checkList,
  checkNumber,
  checkObject,
  checkOptions,
} from '../../common/check.js';
import type { Shape } from '../../common/types.js';
import { MAX_TEAM, resized } from '../combat/columns.js';
import { checkShape, SHAPE_WORDS, writeShape } from '../combat/shapes.js';
import { writeDirection, writePoint } from '../combat/vectors.js';
import type { Pose } from '../combat/zone.js';
import { heap } from '../engine/module.js';
import { checkCell, type Size } from '../grid/cells.js';
import { sharedGridOf, type Grid } from '../grid/grid.js';
import { COVERAGE, run, withRoom } from './task.js';

/** Something that may attack, as `World.add` takes it and `World.get` gives it. */
export interface Threat extends Pose {
  team?: number;
  /** Without one, it covers nothing. */
  weapon?: { shape: Shape; damage?: number; cooldown?: number; lineOfSight?: boolean };
}

export interface CoverageOptions {
  /** The team of whoever is attacked. Attackers of that team are left out. */
  team?: number;
  /** The radius of whoever is attacked. Defaults to 0. */
  radius?: number;
}

/** What reaches the centre of each cell, in row order. */
export interface Coverage {
  width: number;
  height: number;
  /** How many attackers. */
  attackers: Uint32Array;
  /** Their damage a second. */
  damage: Float32Array;
}

const THREAT_WORDS = SHAPE_WORDS + 6;
/** Keeps the sum over a million attackers within a float32. */
const MAX_RATE = 1e30;

function writeThreat(at: number, name: string, threat: Threat, grid: Size): void {
  const {
    shape,
    damage = 0,
    cooldown = 1,
    lineOfSight = false,
  } = checkObject(`${name}.weapon`, threat.weapon!);
  const { f32, u32 } = heap();
  writeShape(heap(), at, checkShape(`${name}.weapon.shape`, shape));
  writePoint(f32, at + SHAPE_WORDS, name, threat);
  writeDirection(f32, at + SHAPE_WORDS + 2, `${name}.forward`, threat.forward ?? { x: 1, y: 0 });
  const rate =
    checkNumber(`${name}.weapon.damage`, damage, 0, Infinity) /
    checkNumber(`${name}.weapon.cooldown`, cooldown, 0, Infinity);
  f32[at + SHAPE_WORDS + 4] = Math.min(rate || 0, MAX_RATE);
  u32[at + SHAPE_WORDS + 5] = +checkBoolean(`${name}.weapon.lineOfSight`, lineOfSight);
  if (lineOfSight) checkCell(name, { x: f32[at + SHAPE_WORDS], y: f32[at + SHAPE_WORDS + 1] }, grid);
}

/** How many attackers, and how much damage a second, reach each cell. Pass an earlier result as `out` to refill it. */
export function coverage(
  grid: Grid,
  attackers: readonly Threat[],
  options: CoverageOptions = {},
  out?: Coverage,
): Coverage {
  const shared = sharedGridOf('grid', grid);
  const { team, radius = 0 } = checkOptions('options', options, ['team', 'radius']);
  if (team !== undefined) checkInteger('team', team, 0, MAX_TEAM);
  const number = checkCoordinate('radius', radius, 0);
  const { length } = checkList('attackers', attackers);
  const { width, height } = shared;
  const cells = width * height;
  const result = {
    width,
    height,
    attackers: resized<Uint32Array>(Uint32Array, out && checkObject('out', out).attackers, cells),
    damage: resized<Float32Array>(Float32Array, out?.damage, cells),
  };
  withRoom(length * THREAT_WORDS, cells, cells, (at) => {
    let count = 0;
    for (let index = 0; index < length; index++) {
      const name = `attackers[${index}]`;
      const threat = checkObject(name, attackers[index]);
      // A bare shape here would otherwise cover nothing, in silence.
      if ('shape' in threat && !threat.weapon)
        checkObject(`${name}.weapon`, threat.weapon, '{ shape, damage, cooldown }');
      if (threat.weapon && (team === undefined || threat.team !== team))
        writeThreat(at.items + THREAT_WORDS * count++, name, threat, shared);
    }
    run(COVERAGE, shared.native, at, { count, number });
    result.attackers.set(heap().u32.subarray(at.cells, at.damage));
    result.damage.set(heap().f32.subarray(at.damage, at.damage + cells));
  });
  return Object.assign(out ?? {}, result);
}
