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
import { checkShape, SHAPE_WORDS, writeShape } from '../combat/shapes.js';
import { writeDirection, writePoint } from '../combat/vectors.js';
import type { Pose } from '../combat/zone.js';
import { heap } from '../engine/module.js';
import { checkCell } from '../grid/cells.js';
import { sharedGridOf, type Grid } from '../grid/grid.js';
import { COVERAGE, run, withRoom } from './task.js';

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

const THREAT_WORDS = SHAPE_WORDS + 7;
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

function writeThreat(at: number, name: string, threat: Threat, tickRate: number): void {
  const { shape, damage = 0, cooldown = 1, lineOfSight = false, turnRate = 0, sweep = 0 } = threat.weapon!;
  const { forward = { x: 1, y: 0 } } = threat;
  const { f32, u32 } = heap();
  const amount = (key: string, value: number, least = 0): number =>
    checkNumber(`${name}.weapon.${key}`, value, least, Infinity);
  writeShape(heap(), at, checkShape(`${name}.weapon.shape`, shape));
  at += SHAPE_WORDS;
  writePoint(f32, at, name, threat);
  writeDirection(f32, at + 2, `${name}.forward`, forward);
  f32[at + 4] = Math.min(
    amount('damage', damage) / (amount('cooldown', cooldown) || 1 / tickRate) || 0,
    MAX_RATE,
  );
  u32[at + 5] = +checkBoolean(`${name}.weapon.lineOfSight`, lineOfSight);
  // Mirrors Facing in cpp/analysis/coverage.hpp.
  u32[at + 6] = amount('turnRate', turnRate) > 0 ? 1 : amount('sweep', sweep, -Infinity) === 0 ? 0 : 2;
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
  withRoom(length * THREAT_WORDS, cells, cells, (at) => {
    let count = 0;
    for (let index = 0; index < length; index++) {
      const name = `attackers[${index}]`;
      const threat = attackers[index];
      if (!isArmed(name, threat)) continue;
      // One that is left out is checked all the same, and then written over.
      writeThreat(at.items + THREAT_WORDS * count, name, threat, tickRate);
      if (!mayAttack(name, threat, team, flying)) continue;
      if (threat.weapon!.lineOfSight)
        checkCell(name, { x: Math.fround(threat.x), y: Math.fround(threat.y) }, shared);
      count++;
    }
    run(COVERAGE, shared.native, at, { count, number });
    result.attackers.set(heap().u32.subarray(at.cells, at.damage));
    result.damage.set(heap().f32.subarray(at.damage, at.damage + cells));
  });
  return Object.assign(out ?? {}, result);
}
