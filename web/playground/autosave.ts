import type { Level } from 'gridstrike/formats';
import { unpack } from './pack.js';

const PREFIX = 'gridstrike:level:';

/** Edits, kept apart for each scene and each shared level, so that visiting one never overwrites another. */
export class Autosave {
  /** What storage refused. It lasts as long as the page. */
  readonly #unsaved = new Map<string, string>();
  /** Slots whose content could not be read. A newer release may have written it, so it is left alone. */
  readonly #unreadable = new Set<string>();

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  async load(slot: string): Promise<Level | undefined> {
    const packed = this.#unsaved.get(slot) ?? readSetting(PREFIX + slot);
    try {
      return packed === undefined ? undefined : await unpack(packed, 'The autosave');
    } catch (error) {
      this.#unreadable.add(slot);
      throw error;
    }
  }

  /** Whether it reached storage. A failure leaves the previous save in place. */
  save(slot: string, packed: string): boolean {
    const saved = !this.#unreadable.has(slot) && writeSetting(PREFIX + slot, packed);
    if (saved) this.#unsaved.delete(slot);
    else this.#unsaved.set(slot, packed);
    return saved;
  }

  clear(slot: string): void {
    this.#unsaved.delete(slot);
    this.#unreadable.delete(slot);
    writeSetting(PREFIX + slot, undefined);
  }
}

// Storage throws when it is full, and in some private windows at any touch.
export function readSetting(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeSetting(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
