import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkChoice,
  checkCoordinate,
  checkInteger,
  checkList,
  checkNumber,
  checkObject,
  checkOptions,
} from '../../common/check.js';
import type { Shape } from '../../common/types.js';
import { checkTeamMask } from '../combat/attackers.js';
import { MAX_TEAM } from '../combat/columns.js';
import { resized } from '../engine/results.js';
import { checkOut } from '../combat/hits.js';
import { checkShape } from '../combat/shapes.js';
import { writeThreat, type CheckedThreat } from '../combat/threat.js';
import { checkDirection, checkPoint } from '../combat/vectors.js';
import type { Pose } from '../combat/zone.js';
import { heap } from '../engine/module.js';
import { checkCell } from '../grid/cells.js';
import { sharedGridOf, type Grid } from '../grid/grid.js';
import { run, withRoom } from './task.js';

/** Something that may attack, as `World.add` takes it and `World.get` gives it. */
export interface Threat extends Pose {
  team?: number | null;
  /** Without one, it covers nothing. */
  weapon?: {
    shape: Shape;
    damage?: number;
    cooldown?: number;
    lineOfSight?: boolean;
    targets?: 'all' | 'ground' | 'flying';
    teams?: number;
    turnRate?: number;
    sweep?: number;
  } | null;
}

export interface CoverageOptions {
  /** The team of whoever is attacked. Attackers of that team are left out. */
  team?: number;
  /** The radius of whoever is attacked. Defaults to 0. */
  radius?: number;
  /** Whether whoever is attacked flies. */
  flying?: boolean;
  /** For weapons with a cooldown of 0, which attack once a tick. Defaults to 30. */
  tickRate?: number;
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

/** Keeps the sum over a million attackers within a float32. */
const MAX_RATE = 1e30;

function isArmed(name: string, threat: Threat): boolean {
  // A bare shape would otherwise cover nothing, in silence.
  if ((checkObject(name, threat).weapon ?? null) === null && !('shape' in threat)) return false;
  checkObject(`${name}.weapon`, threat.weapon, '{ shape, damage, cooldown }');
  return true;
}

function mayAttack(name: string, threat: Threat, team: number | undefined, flying: boolean): boolean {
  const { targets = 'all', teams } = threat.weapon!;
  checkInteger(`${name}.team`, threat.team ?? 0, 0, MAX_TEAM);
  if (checkChoice(`${name}.weapon.targets`, targets, ['ground', 'flying', 'all']) === +!flying) return false;
  if (teams === undefined) return team === undefined || threat.team !== team;
  return (checkTeamMask(`${name}.weapon.teams`, teams) & (team === undefined ? 0 : 1 << team)) !== 0;
}

function checkThreat(name: string, threat: Threat, tickRate: number): CheckedThreat {
  const { shape, damage = 0, cooldown = 1, lineOfSight = false, turnRate = 0, sweep = 0 } = threat.weapon!;
  const { forward = { x: 1, y: 0 } } = threat;
  const amount = (key: string, value: number, least = 0): number =>
    checkNumber(`${name}.weapon.${key}`, value, least, Infinity);
  return {
    shape: checkShape(`${name}.weapon.shape`, shape),
    position: checkPoint(name, threat),
    forward: checkDirection(`${name}.forward`, forward),
    damageRate: Math.min(
      amount('damage', damage) / (amount('cooldown', cooldown) || 1 / tickRate) || 0,
      MAX_RATE,
    ),
    needsSight: checkBoolean(`${name}.weapon.lineOfSight`, lineOfSight),
    facing:
      amount('turnRate', turnRate) > 0
        ? L.Facing_FollowsTarget
        : amount('sweep', sweep, -Infinity) === 0
          ? L.Facing_Fixed
          : L.Facing_Sweeps,
  };
}

/** How many attackers, and how much damage a second, reach each cell. Pass an earlier result as `out` to refill it. */
export function coverage(
  grid: Grid,
  attackers: readonly Threat[],
  options: CoverageOptions = {},
  out?: Coverage,
): Coverage {
  const shared = sharedGridOf('grid', grid);
  const {
    team,
    radius = 0,
    flying = false,
    tickRate = 30,
  } = checkOptions('options', options, ['team', 'radius', 'flying', 'tickRate']);
  checkBoolean('flying', flying);
  checkNumber('tickRate', tickRate, 0.001, 1e7);
  if (team !== undefined) checkInteger('team', team, 0, MAX_TEAM);
  const number = checkCoordinate('radius', radius, 0);
  const { length } = checkList('attackers', attackers);
  checkOut(out);
  const { width, height } = shared;
  const cells = width * height;
  const result = {
    width,
    height,
    attackers: resized<Uint32Array>(Uint32Array, out?.attackers, cells),
    damage: resized<Float32Array>(Float32Array, out?.damage, cells),
  };
  const threats: CheckedThreat[] = [];
  for (let index = 0; index < length; index++) {
    const name = `attackers[${index}]`;
    const given = attackers[index];
    if (!isArmed(name, given)) continue;
    // One that is left out is checked all the same.
    const threat = checkThreat(name, given, tickRate);
    if (!mayAttack(name, given, team, flying)) continue;
    const { x, y } = threat.position;
    if (threat.needsSight) checkCell(name, { x: Math.fround(x), y: Math.fround(y) }, shared);
    threats.push(threat);
  }

  const { native } = sharedGridOf('grid', grid);
  withRoom(threats.length * L.Threat_WORDS, cells, cells, (at) => {
    threats.forEach((threat, index) => writeThreat(at.items + L.Threat_WORDS * index, threat));
    run(L.TaskKind_Coverage, native, at, { count: threats.length, number });
    result.attackers.set(heap().u32.subarray(at.cells, at.damage));
    result.damage.set(heap().f32.subarray(at.damage, at.damage + cells));
  });
  return Object.assign(out ?? {}, result);
}
