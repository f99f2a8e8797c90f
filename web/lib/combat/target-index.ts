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
  type Attackers,
} from './attackers.js';
import { countPoints, settled } from '../../common/lists.js';
import { blameCoordinates, checkSetting, writeFloats, writeTeamBits } from './columns.js';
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

// One object may describe units both as targets and as attackers.
const SETTINGS = ['xy', 'radius', 'team', 'count', 'forward', 'teams', 'exclude', 'shapeIndex'];

/** Finds which of many targets are in attackers' ranges. It needs no bounds or cell size. */
export class TargetIndex {
  readonly #handle: Handle<NativeIndex>;
  #count = 0;

  constructor() {
    const native = engine().createTargetIndex() ?? outOfMemory('a TargetIndex');
    this.#handle = new Handle('TargetIndex', new Shared(native));
  }

  /** How many targets the index holds. */
  get count(): number {
    return this.#count;
  }

  /** Replaces the targets with a copy of these. */
  update(targets: Targets): void {
    this.#handle.checkAlive();
    const {
      xy: points,
      radius: sizes,
      team: sides,
      count: given,
    } = checkOptions('targets', targets, SETTINGS);
    const count = countPoints('targets.xy', points, given);
    const exact = given === undefined;
    const xy = settled(points, count * 2);
    const radius = sizes === undefined ? sizes : checkSetting('targets.radius', sizes, count, exact);
    const team = sides === undefined ? sides : checkSetting('targets.team', sides, count, exact);

    const { native } = this.#handle;
    const at = stage(count * 16) >> 2;
    const radii = radius === undefined ? 0 : at + count * 2;
    const teams = team === undefined ? 0 : at + count * 3;
    writeFloats(at, 'targets.xy', xy, count * 2);
    if (typeof radius === 'number') {
      heap().f32.fill(checkCoordinate('targets.radius', radius, 0), radii, radii + count);
    } else if (radius !== undefined) {
      writeFloats(radii, 'targets.radius', radius, count);
    }
    if (team !== undefined) writeTeamBits(teams, 'targets.team', team, count);

    const status = native.update(count, at << 2, radii << 2, teams << 2);
    if (status === BAD_DATA) {
      blameCoordinates('targets.xy', xy, count * 2);
      blameCoordinates('targets.radius', radius as ArrayLike<number>, count, 0);
    }
    checkAllocated(status, 'the targets');
    this.#count = count;
  }

  /** The targets in one attacker's zones, in no set order. Pass the previous result as `out` to refill it. */
  query(shape: Shape, attacker: Attacker, out?: Hits): Hits {
    this.#handle.checkAlive();
    const previous = arraysOfHits(out);
    const batch = stageAttacker(shape, attacker);
    const { native } = this.#handle;
    checkAllocated(native.queryAll(batch << 2), 'the hits');
    return readHits(batch, previous, out);
  }

  /** The targets of many attackers, in one call. Pass the previous result as `out` to refill it. */
  queryAll(shape: Shape | readonly Shape[], attackers: Attackers, out?: BatchHits): BatchHits {
    this.#handle.checkAlive();
    const previous = arraysOfBatch(out);
    const checked = checkAttackers(shape, attackers);
    const { native } = this.#handle;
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
