import type { TargetIndex as NativeIndex } from '../../../build/wasm/engine.js';
import { checkCoordinate, checkOptions } from '../../common/check.js';
import { MAX_HITS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Shape } from '../../common/types.js';
import { engine, heap } from '../engine/module.js';
import { Handle, Shared } from '../engine/resource.js';
import { stage } from '../engine/staging.js';
import { BAD_DATA, checkAllocated, LIMIT, outOfMemory } from '../engine/status.js';
import {
  checkAttackers,
  mendAttackers,
  stageAttacker,
  stageAttackers,
  type Attacker,
  type Attacker3D,
  type Attackers,
  type Attackers3D,
} from './attackers.js';
import { countPoints, settled } from '../../common/lists.js';
import { blameCoordinates, checkPlaces, checkSetting, writeFloats, writeTeamBits } from './columns.js';
import { arraysOfBatch, arraysOfHits, readBatchHits, readHits, type BatchHits, type Hits } from './hits.js';

/** Many targets. Where a setting takes an array or a number, the number stands for all. */
export interface Targets {
  /** Target `i` is at `xy[2 * i]`, `xy[2 * i + 1]`. */
  xy: ArrayLike<number>;
  /** Makes the targets discs. */
  radius?: ArrayLike<number> | number;
  /** From 0 to 31. */
  team?: ArrayLike<number> | number;
  /** How many targets there are, when the arrays are longer than their contents. */
  count?: number;
}

/** Many targets in three dimensions, where a `radius` makes them balls. */
export interface Targets3D extends Omit<Targets, 'xy'> {
  /** Target `i` is at `xyz[3 * i]`, `xyz[3 * i + 1]`, `xyz[3 * i + 2]`. */
  xyz: ArrayLike<number>;
}

// One object may describe units both as targets and as attackers.
const SETTINGS = [
  'xy',
  'xyz',
  'radius',
  'team',
  'count',
  'forward',
  'right',
  'teams',
  'exclude',
  'shapeIndex',
];

/** Finds which of many targets are in attackers' ranges. It needs no bounds or cell size. */
export class TargetIndex {
  readonly #handle: Handle<NativeIndex>;
  #count = 0;
  /** How many numbers a target's position has, or 0 before the first update. */
  #parts = 0;

  constructor() {
    const native = engine().createTargetIndex() ?? outOfMemory('a TargetIndex');
    this.#handle = new Handle('TargetIndex', new Shared(native));
  }

  /** How many targets the index holds. */
  get count(): number {
    return this.#count;
  }

  /** Replaces the targets with a copy of these. Attackers must then have as many dimensions. */
  update(targets: Targets | Targets3D): void {
    this.#handle.checkAlive();
    const {
      xy,
      xyz,
      radius: sizes,
      team: sides,
      count: given,
    } = checkOptions('targets', targets as Targets & Targets3D, SETTINGS);
    const [name, places, parts] = checkPlaces('targets', xy, xyz);
    const count = countPoints(name, places, given, parts);
    const exact = given === undefined;
    const points = settled(places, count * parts);
    const radius = sizes === undefined ? sizes : checkSetting('targets.radius', sizes, count, exact);
    const team = sides === undefined ? sides : checkSetting('targets.team', sides, count, exact);

    const { native } = this.#handle;
    const at = stage(count * (parts + 2) * 4) >> 2;
    const radii = radius === undefined ? 0 : at + count * parts;
    const teams = team === undefined ? 0 : at + count * (parts + 1);
    writeFloats(at, name, points, count * parts);
    if (typeof radius === 'number') {
      heap().f32.fill(checkCoordinate('targets.radius', radius, 0), radii, radii + count);
    } else if (radius !== undefined) {
      writeFloats(radii, 'targets.radius', radius, count);
    }
    if (team !== undefined) writeTeamBits(teams, 'targets.team', team, count);

    const status = native.update(count, at << 2, parts === 3, radii << 2, teams << 2);
    if (status === BAD_DATA) {
      blameCoordinates(name, points, count * parts);
      blameCoordinates('targets.radius', radius as ArrayLike<number>, count, 0);
    }
    checkAllocated(status, 'the targets');
    this.#count = count;
    this.#parts = parts;
  }

  /** Comes after the arguments are read, since a getter may update the index. */
  #checkParts(parts: number): void {
    if (this.#parts === 0 || this.#parts === parts) return;
    const message = `The attackers are in ${parts}D, but the targets in ${this.#parts}D. Give both as xy or both as xyz.`;
    throw new GridstrikeError('invalid-argument', message);
  }

  /** The targets in one attacker's zones, in no set order. Pass the previous result as `out` to refill it. */
  query(shape: Shape, attacker: Attacker | Attacker3D, out?: Hits): Hits {
    this.#handle.checkAlive();
    const previous = arraysOfHits(out);
    // Before any update, a forward along z must not be taken for a zero vector.
    const parts = this.#parts || ((attacker as Attacker3D | undefined)?.forward?.z ? 3 : 2);
    const batch = stageAttacker(shape, attacker, parts === 3);
    const { native } = this.#handle;
    this.#checkParts(parts);
    checkAllocated(native.queryAll(batch << 2), 'the hits');
    return readHits(batch, previous, out);
  }

  /** The targets of many attackers, in one call. Pass the previous result as `out` to refill it. */
  queryAll(shape: Shape | readonly Shape[], attackers: Attackers | Attackers3D, out?: BatchHits): BatchHits {
    this.#handle.checkAlive();
    const previous = arraysOfBatch(out);
    const checked = checkAttackers(shape, attackers);
    const { native } = this.#handle;
    this.#checkParts(checked.parts);
    const batch = stageAttackers(checked);
    let status = native.queryAll(batch << 2);
    if (status === BAD_DATA) {
      mendAttackers(batch, checked);
      status = native.queryAll(batch << 2);
    }
    if (status === LIMIT) {
      const message = `These attackers have more than ${MAX_HITS} hits. Ask about fewer of them at a time.`;
      throw new GridstrikeError('limit', message);
    }
    checkAllocated(status, 'the hits');
    return readBatchHits(batch, previous, out);
  }

  /** Frees the index's memory. Calling it again does nothing. */
  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
