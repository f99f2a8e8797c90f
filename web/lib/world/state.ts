import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { allocateResult } from '../engine/status.js';
import { checkRefillable } from './refill.js';

/** Every unit, in order of id, in typed arrays of which the first `count` entries, or pairs, hold. */
export interface UnitArrays {
  readonly count: number;
  readonly id: Uint32Array;
  /** The id of the unit that its weapon has picked, or 0. */
  readonly target: Uint32Array;
  /** x0, y0, x1, y1, … */
  readonly xy: Float32Array;
  /** Pairs, of length 1. */
  readonly forward: Float32Array;
  /** Pairs, in cells a second, as moved in the last tick. */
  readonly velocity: Float32Array;
  readonly radius: Float32Array;
  readonly health: Float32Array;
  /** -1 for none. */
  readonly team: Int8Array;
  /** Places in `ACTIVITIES`. */
  readonly activity: Uint8Array;
  /** 1 or 0. */
  readonly flying: Uint8Array;
}

/** The columns share one buffer, laid out as the engine writes them, so one copy fills all. */
export class UnitColumns implements UnitArrays {
  count = 0;
  id!: Uint32Array;
  target!: Uint32Array;
  xy!: Float32Array;
  forward!: Float32Array;
  velocity!: Float32Array;
  radius!: Float32Array;
  health!: Float32Array;
  team!: Int8Array;
  activity!: Uint8Array;
  flying!: Uint8Array;
  #bytes: Uint8Array | undefined;
  #source: Uint8Array | undefined;

  static reuse(out: UnitArrays | undefined): UnitColumns {
    if (out === undefined) return new UnitColumns();
    return checkRefillable(out as UnitColumns, out instanceof UnitColumns);
  }

  /** Makes room for `count` units and returns where the engine is to write them. */
  prepare(count: number): number {
    if (!this.#bytes) this.#allocate(count);
    else if (count > this.id.length) this.#allocate(count + (count >> 2));
    return stage(this.#bytes!.length);
  }

  /** `blend` goes from where the last tick started, at 0, to where it ended, at 1. */
  fill(native: NativeWorld, count: number, blend: number): this {
    const address = this.prepare(count);
    const bytes = this.#bytes!;
    // The view is kept, since making one is garbage. Growing the memory empties it.
    if (this.#source?.byteOffset !== address || this.#source.length !== bytes.length) {
      this.#source = heap().u8.subarray(address, address + bytes.length);
    }
    this.#source.fill(0);
    this.count = native.writeState(address, this.id.length, blend);
    bytes.set(this.#source);
    return this;
  }

  #allocate(room: number): void {
    const bytes = allocateResult('the units', () => new Uint8Array(room * L.UnitRow_BYTES));
    const { buffer } = (this.#bytes = bytes);
    for (const [name, Type, offset, entries] of L.UnitRow_COLUMNS) {
      Object.assign(this, {
        [name satisfies keyof UnitArrays]: new Type(buffer, room * offset, room * entries),
      });
    }
  }
}
