import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { allocateResult } from '../engine/status.js';
import { summaryOf } from './ids.js';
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
  /** The most that healing gives it. */
  readonly maxHealth: Float32Array;
  /** 0 for none. */
  readonly tag: Uint32Array;
  /** Pairs of width and height, or of 0. */
  readonly footprint: Float32Array;
  /** -1 for none. */
  readonly team: Int8Array;
  /** Places in `ACTIVITIES`. */
  readonly activity: Uint8Array;
  /** 1 or 0. */
  readonly flying: Uint8Array;
}

/** Every projectile, oldest first, in typed arrays of which the first `count` entries, or pairs, hold. */
export interface ProjectileArrays {
  readonly count: number;
  /** Its own, which counts up from 1. */
  readonly id: Uint32Array;
  /** The id of its shooter, alive or not. */
  readonly unit: Uint32Array;
  /** The id of the unit that it was shot at, alive or not. */
  readonly target: Uint32Array;
  /** x0, y0, x1, y1, … */
  readonly xy: Float32Array;
  /** Pairs, in cells a second. */
  readonly velocity: Float32Array;
  /** Its shooter's, or -1 for none. */
  readonly team: Int8Array;
}

/** How the engine lays out, counts and writes the rows of a kind. */
interface Table<Arrays> {
  name: string;
  columns: readonly (readonly [
    keyof Arrays,
    new (buffer: ArrayBuffer, offset: number, length: number) => unknown,
    number,
    number,
  ])[];
  rowBytes: number;
  countAt: number;
  write: 'writeState' | 'writeProjectiles';
}

export const UNITS: Table<UnitArrays> = {
  name: 'the units',
  columns: L.UnitRow_COLUMNS,
  rowBytes: L.UnitRow_BYTES,
  countAt: L.WorldSummary_count_f64,
  write: 'writeState',
};

export const PROJECTILES: Table<ProjectileArrays> = {
  name: 'the projectiles',
  columns: L.ProjectileRow_COLUMNS,
  rowBytes: L.ProjectileRow_BYTES,
  countAt: L.WorldSummary_projectiles_f64,
  write: 'writeProjectiles',
};

/** The columns share one buffer, laid out as the engine writes them, so one copy fills all. */
export class Columns<Arrays> {
  count = 0;
  readonly #table: Table<Arrays>;
  #bytes: Uint8Array | undefined;
  #source: Uint8Array | undefined;
  #room = 0;

  constructor(table: Table<Arrays>) {
    this.#table = table;
  }

  static reuse<Arrays>(table: Table<Arrays>, out: Arrays | undefined): Columns<Arrays> & Arrays {
    const columns =
      out === undefined
        ? new Columns(table)
        : checkRefillable(out, out instanceof Columns && out.#table === table);
    return columns as Columns<Arrays> & Arrays;
  }

  /** Makes room for the world's rows, and returns where the engine is to write them. */
  prepare(native: NativeWorld): number {
    const count = summaryOf(native, this.#table.countAt);
    if (!this.#bytes) this.#allocate(count);
    else if (count > this.#room) this.#allocate(count + (count >> 2));
    return stage(this.#bytes!.length);
  }

  /** `blend` goes from where the last tick started, at 0, to where it ended, at 1. */
  fill(native: NativeWorld, blend: number): this {
    const address = this.prepare(native);
    const bytes = this.#bytes!;
    this.count = 0;
    if (bytes.length === 0) return this;
    // The view is kept, since making one is garbage. Growing the memory empties it.
    if (this.#source?.byteOffset !== address || this.#source.length !== bytes.length) {
      this.#source = heap().u8.subarray(address, address + bytes.length);
    }
    this.#source.fill(0);
    this.count = native[this.#table.write](address, this.#room, blend);
    bytes.set(this.#source);
    return this;
  }

  #allocate(room: number): void {
    const { name, columns, rowBytes } = this.#table;
    const { buffer } = (this.#bytes = allocateResult(name, () => new Uint8Array(room * rowBytes)));
    this.#room = room;
    for (const [column, Type, offset, entries] of columns)
      Object.assign(this, { [column]: new Type(buffer, room * offset, room * entries) });
  }
}
