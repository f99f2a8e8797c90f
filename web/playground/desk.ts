import type { GridstrikeEditor } from 'gridstrike/editor';
import { writeLevel, type Level } from 'gridstrike/formats';
import { pack, unpack } from './pack.js';
import { SCENES, type Scene } from './scenes/index.js';
import { autosaveId, createEntry, Shelf, type Entry } from './shelf.js';

/** A level that the editor holds: one of the user's, or a scene until its first edit makes it one. */
export interface Sheet {
  scene?: Scene;
  entry?: Entry;
  /** Whether it starts playing on being opened. */
  plays?: boolean;
}

export const addressOf = ({ entry, scene }: Sheet): string =>
  entry ? `#mine=${entry.id}` : `#scene=${scene?.id}`;

/** Opens what the address names, and keeps each level that passes through the editor in its own entry. */
export class Desk {
  readonly shelf = new Shelf();
  sheet: Sheet = {};
  readonly #editor: GridstrikeEditor;
  readonly #changed: () => unknown;
  /** By `levelId`, since undo goes back to levels that were open before. */
  readonly #sheets = new Map<number, Sheet>();
  /** Edits that come faster than they are stored replace each other here. */
  readonly #pending = new Map<Sheet, Level>();
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;

  constructor(editor: GridstrikeEditor, changed: () => unknown) {
    this.#editor = editor;
    this.#changed = changed;
    editor.addEventListener('change', (event) => event.target === editor && this.#keep());
  }

  get hasUnsaved(): boolean {
    return this.#queued > 0 || this.shelf.hasUnsaved;
  }

  /** `asTemplate` passes over an autosave that release 0.1 kept for the scene. */
  open(hash: string, asTemplate = false): void {
    this.#enqueue(async () => {
      try {
        await this.#show(await this.#find(new URLSearchParams(hash.slice(1)), asTemplate));
      } catch (error) {
        if (this.#sheets.size === 0) await this.#show({ scene: SCENES[0] });
        throw error;
      }
    });
  }

  revert(): void {
    const { sheet } = this;
    this.#enqueue(async () => {
      const original = await unpack(sheet.entry!.original, 'The original');
      if (sheet !== this.sheet) return;
      this.#editor.edit(() => original, 'Revert');
      this.#pending.delete(sheet);
      this.#store(Object.assign(sheet.entry!, { name: original.name, latest: undefined }));
    });
  }

  remove(): void {
    const { sheet } = this;
    this.#enqueue(async () => {
      const isGone = this.shelf.remove(sheet.entry!);
      await this.#show({ scene: sheet.scene ?? SCENES[0] });
      if (!isGone) this.#editor.notify('Another tab has changed that level, so it was kept.');
    });
  }

  /** Opening, saving and reverting happen in the order asked for. */
  #enqueue(work: () => Promise<void>): void {
    const report = (error: Error) => this.#editor.notify(error.message, 'error');
    this.#queued++;
    this.#queue = this.#queue
      .then(work)
      .catch(report)
      .then(() => {
        // A reload must come back to what is shown.
        if (--this.#queued === 0) history.replaceState(history.state, '', addressOf(this.sheet));
        return this.#changed();
      })
      .catch(report);
  }

  async #find(address: URLSearchParams, asTemplate: boolean): Promise<Sheet> {
    const { shelf } = this;
    const [mine, packed, sceneId] = ['mine', 'level', 'scene'].map((name) => address.get(name));
    if (mine !== null) {
      const entry = await shelf.get(mine);
      if (!entry)
        throw new Error('That level is not stored in this browser. Share makes a link that works anywhere.');
      return { entry };
    }
    if (packed !== null) {
      const { name } = await unpack(packed, 'The link');
      const known = (await shelf.list()).reverse().find(({ original }) => original === packed);
      const entry = known ?? createEntry(name, packed);
      // Release 0.1 named a link's slot by gzip's closing checksum and length.
      const autosave = await shelf.get(autosaveId(`link-${packed.slice(-12)}`));
      if (!known) this.#store(entry);
      if (autosave || entry.latest)
        this.#editor.notify('You have opened this link before, and these are your edits to it.');
      return { entry: autosave ?? entry, plays: true };
    }
    const [recent] = sceneId === null ? (await shelf.list()).sort((a, b) => b.saved - a.saved) : [];
    if (recent?.saved) return { entry: recent };
    const scene = SCENES.find(({ id }) => id === sceneId) ?? SCENES[0];
    return { scene, entry: asTemplate ? undefined : await shelf.get(autosaveId(scene.id)) };
  }

  async #show(sheet: Sheet): Promise<void> {
    const editor = this.#editor;
    const { entry, scene } = sheet;
    const level = entry ? await unpack(entry.latest ?? entry.original, 'The stored level') : scene!.build();
    editor.show({ panel: 'objects', overlay: 'none' });
    editor.reset();
    editor.level = level;
    this.#sheets.set(editor.levelId, (this.sheet = sheet));
    editor.show(scene?.view ?? {});
    if (sheet.plays ?? scene?.plays) editor.play();
  }

  #keep(): void {
    const { level, levelId } = this.#editor;
    const known = this.#sheets.get(levelId);
    const isEdit = known === this.sheet;
    const sheet = (this.sheet = known ?? {});
    this.#sheets.set(levelId, sheet);
    if (isEdit) this.#pending.set(sheet, level);
    this.#enqueue(() => (known ? this.#saveEdits(sheet) : this.#adopt(sheet, level)));
  }

  async #adopt(sheet: Sheet, level: Level): Promise<void> {
    const packed = await this.#pack(level);
    // Trying one way after another to read a file must not fill the list with twins.
    const twin = (await this.shelf.list()).find(({ original, latest }) => original === packed && !latest);
    sheet.entry = twin ?? createEntry(level.name, packed);
    if (!twin) this.#store(sheet.entry);
  }

  async #saveEdits(sheet: Sheet): Promise<void> {
    const level = this.#pending.get(sheet);
    if (!level) return;
    this.#pending.delete(sheet);
    const packed = await this.#pack(level);
    sheet.entry ??= createEntry(level.name, sheet.scene ? await this.#pack(sheet.scene.build()) : packed);
    const { entry } = sheet;
    this.#store(
      Object.assign(entry, { name: level.name, latest: packed === entry.original ? undefined : packed }),
    );
  }

  /** The editor writes a large level off the page, but only the one that it shows. */
  async #pack(level: Level): Promise<string> {
    return pack(level === this.#editor.level ? await this.#editor.write() : writeLevel(level));
  }

  #store(entry: Entry): void {
    const outcome = this.shelf.save(entry);
    if (outcome === 'forked')
      this.#editor.notify('Another tab has changed this level too. Both are kept, under Your levels.');
    if (outcome === 'refused') {
      const advice = 'Use Save to keep it, or delete other levels to make room.';
      this.#editor.notify(`This browser could not store the level, which is still here. ${advice}`, 'error');
    }
  }
}
