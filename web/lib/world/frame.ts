import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkNumber, reject } from '../../common/check.js';
import type { Handle } from '../engine/resource.js';
import { outOfMemory } from '../engine/status.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { EventColumns, type EventArrays } from './events.js';
import { summaryOf } from './ids.js';
import { checkRefillable } from './refill.js';
import { Columns, PROJECTILES, UNITS, type ProjectileArrays, type UnitArrays } from './state.js';

/** What to draw after some time has passed. */
export interface Frame {
  /** How many ticks ran. */
  ticks: number;
  /** The part of a tick that is left over, from 0 to 1. */
  alpha: number;
  /** Of all those ticks, in order. */
  events: EventArrays;
  /** With positions and facings `alpha` of the way through the last tick. */
  units: UnitArrays;
  /** With their positions likewise. */
  projectiles: ProjectileArrays;
}

/** Runs a tick, in which a building may fall. Returns the engine's answer, or 0 when out of memory. */
export function runTick(native: NativeWorld, grid: SharedGrid): number {
  const answer = native.step();
  grid.noteEdit();
  return answer;
}

/** Turns the time between frames into whole ticks. */
export class Clock {
  readonly #maxTicks: number;
  readonly #tickEvents = new EventColumns();
  #ticksOwed = 0;

  constructor(maxTicks: number) {
    this.#maxTicks = maxTicks;
  }

  advance(
    world: Handle<NativeWorld>,
    grid: SharedGrid,
    seconds: number,
    out?: Frame,
    onTick?: (events: EventArrays) => void,
  ): Frame {
    world.checkAlive();
    checkNumber('seconds', seconds, 0, Number.MAX_VALUE);
    if (out !== undefined) checkRefillable(out, typeof out === 'object');
    if (onTick !== undefined && typeof onTick !== 'function') reject('onTick', onTick, 'a function');
    const events = EventColumns.reuse(out?.events);
    const units = Columns.reuse(UNITS, out?.units);
    const projectiles = Columns.reuse(PROJECTILES, out?.projectiles);
    const { native } = world;
    units.prepare(native);
    projectiles.prepare(native);

    // Time beyond the bound is dropped, or one slow frame would make every later one slower.
    const owed =
      this.#ticksOwed + Math.min(seconds * summaryOf(native, L.WorldSummary_tickRate_f64), this.#maxTicks);
    const due = Math.min(Math.floor(owed + 1e-9), this.#maxTicks);
    let ticks = 0;
    events.clear();
    // onTick may dispose of the world, which ends the frame with no units.
    for (; ticks < due && !world.disposed; ticks++) {
      const answer = runTick(native, grid);
      // Ticks that ran must be reported. If memory is still short, the next call says so.
      if (answer === 0 && ticks > 0) break;
      events.append(answer || outOfMemory('a tick'));
      onTick?.(this.#tickEvents.clear().append(answer));
    }
    const alpha = (this.#ticksOwed = Math.max(owed - due, 0));
    units.count = projectiles.count = 0;
    if (!world.disposed) {
      units.fill(native, alpha);
      projectiles.fill(native, alpha);
    }
    if (!out) return { ticks, alpha, events, units, projectiles };
    out.ticks = ticks;
    out.alpha = alpha;
    out.events = events;
    out.units = units;
    out.projectiles = projectiles;
    return out;
  }
}
