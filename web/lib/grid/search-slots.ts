import type { Search as NativeSearch } from '../../../build/wasm/engine.js';
import { engine } from '../engine/module.js';
import { Handle, Shared } from '../engine/resource.js';
import { outOfMemory } from '../engine/status.js';
import type { Size } from './cells.js';

/** The engine's memory for one resumable search. */
export interface Slot {
  readonly handle: Handle<NativeSearch>;
  /** Names the search whose state it holds. */
  owner: object | undefined;
  /** When the owner last needed it, or 0 once it has finished. */
  lastUse: number;
}

const MOST_BYTES = 256 << 20;

/**
 * A grid's working space for resumable searches. It belongs to the grid and has a cap, so a search that is
 * abandoned needs no freeing. One that finds its slot taken gets another and replays its steps.
 */
export class SearchSlots {
  readonly #slots: Slot[] = [];
  readonly #capacity: number;
  #clock = 0;

  constructor({ width, height }: Size) {
    this.#capacity = Math.max(4, Math.floor(MOST_BYTES / (8 * (width + 2) * (height + 2) + 65_536)));
  }

  take(owner: object): Slot {
    let slot: Slot | undefined;
    for (const other of this.#slots) if (!slot || other.lastUse < slot.lastUse) slot = other;
    if (!slot || (slot.lastUse > 0 && this.#slots.length < this.#capacity)) {
      const native = engine().createSearch() ?? outOfMemory('the search');
      slot = { handle: new Handle('search', new Shared(native)), owner, lastUse: 0 };
      this.#slots.push(slot);
    }
    slot.owner = owner;
    return slot;
  }

  keep(slot: Slot): void {
    slot.lastUse = ++this.#clock;
  }

  dispose(): void {
    for (const slot of this.#slots.splice(0)) slot.handle.dispose();
  }
}
