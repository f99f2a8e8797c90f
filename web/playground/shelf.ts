// The user's own levels. Each has a key to itself, so no tab writes what another has a part in.
import { unpack } from './pack.js';
import { readStored, storedKeys, writeStored } from './storage.js';

const PREFIX = 'gridstrike:entry:';
/** Release 0.1 kept a bare packed level here, under the name of the scene or link that was showing. */
const AUTOSAVE_PREFIX = 'gridstrike:level:';

/** What is stored, as JSON. Later releases must read it. */
interface Stored {
  name: string;
  /** Packed: the level as it was made, opened or shared. */
  original: string;
  /** Packed, unless it is the original. */
  latest?: string;
  /** In milliseconds since 1970. */
  created: number;
  saved: number;
}

export interface Entry extends Stored {
  id: string;
  /** What storage held when this tab last read or wrote it. */
  seen?: string;
}

const keyOf = (id: string): string => (id.startsWith('~') ? AUTOSAVE_PREFIX + id.slice(1) : PREFIX + id);
const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const autosaveId = (slot: string): string => `~${slot}`;

export const createEntry = (name: string, original: string): Entry => ({
  id: newId(),
  name,
  original,
  created: Date.now(),
  saved: Date.now(),
});

function parseRecord(text: string): Partial<Stored> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    // It stays in the list, and opening it says that it is damaged.
    return {};
  }
}

export class Shelf {
  /** What storage refused. It lasts as long as the page. */
  readonly #unsaved = new Map<string, Entry>();
  /** An autosave has its name only within it. */
  readonly #names = new Map<string, Promise<string>>();

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  async get(id: string): Promise<Entry | undefined> {
    const seen = readStored(keyOf(id));
    if (this.#unsaved.has(id) || seen === undefined) return this.#unsaved.get(id);
    const blank = { name: 'Unreadable level', original: '', created: 0, saved: 0 };
    if (keyOf(id).startsWith(PREFIX)) return { ...blank, ...parseRecord(seen), id, seen };
    if (!this.#names.has(seen))
      this.#names.set(
        seen,
        unpack(seen, id)
          .catch(() => blank)
          .then(({ name }) => name),
      );
    return { ...blank, name: await this.#names.get(seen)!, original: seen, id, seen };
  }

  /** Oldest first. */
  async list(): Promise<Entry[]> {
    const ids = storedKeys().flatMap((key) => {
      if (key.startsWith(AUTOSAVE_PREFIX)) return autosaveId(key.slice(AUTOSAVE_PREFIX.length));
      return key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [];
    });
    const entries = await Promise.all(
      [...new Set([...ids, ...this.#unsaved.keys()])].map((id) => this.get(id)),
    );
    return entries.filter((entry) => !!entry).sort((a, b) => a.created - b.created || (a.id < b.id ? -1 : 1));
  }

  /** An entry that another tab has changed meanwhile is left to that tab, and this one gets a new id. */
  save(entry: Entry): 'saved' | 'forked' | 'refused' {
    const key = keyOf(entry.id);
    const stored = readStored(key);
    const isForked = stored !== undefined && stored !== entry.seen;
    const isMoved = isForked || !key.startsWith(PREFIX);
    const id = isMoved ? newId() : entry.id;
    const { name, original, latest } = entry;
    const record: Stored = {
      name,
      original,
      latest,
      created: isMoved ? Date.now() : entry.created,
      saved: Date.now(),
    };
    const seen = JSON.stringify(record);
    if (!writeStored(keyOf(id), seen)) {
      this.#unsaved.set(entry.id, entry);
      return 'refused';
    }
    this.#unsaved.delete(entry.id);
    // An autosave is now the entry's original.
    if (isMoved && !isForked) writeStored(key, undefined);
    Object.assign(entry, record, { id, seen });
    return isForked ? 'forked' : 'saved';
  }

  /** Whether it went. What another tab has changed meanwhile stays. */
  remove({ id, seen }: Entry): boolean {
    this.#unsaved.delete(id);
    const stored = readStored(keyOf(id));
    return stored === undefined || (stored === seen && writeStored(keyOf(id), undefined));
  }
}
