import { GridstrikeError, writeLevel, type Level, type WriteOptions } from 'gridstrike/formats';
import { Runner } from '../jobs/runner.js';
import type { Workbench } from '../workbench.js';
import { named } from './drop.js';
import type { Choice, NamedFile, Source } from './read.js';

export type Format = NonNullable<WriteOptions['format']>;

const ENDINGS: Record<Format, string> = { gridstrike: '.level.json', tiled: '.tmj', csv: '.csv' };

/** Up to this many cells, writing is quicker than handing the level to a worker. */
const SMALL_LEVEL = 65_536;

/** Opens and saves. A file that fails to open leaves the level as it was. */
export class Files {
  /** What is being waited for, in words. */
  progress?: string;
  readonly #bench: Workbench;
  readonly #reader = new Runner();
  readonly #writer = new Runner();
  /** By a level's `layers`, which its edits share and which undo brings back. */
  readonly #origins = new WeakMap<object, { source: Source; choice: Choice }>();
  /** Files that lacked a tileset, kept so that it can be dropped after them. */
  #incomplete: NamedFile[] = [];
  #opening?: object;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  get origin(): { source: Source; choice: Choice } | undefined {
    return this.#origins.get(this.#bench.document.level.layers);
  }

  get reading(): boolean {
    return !!this.#opening;
  }

  choose(): void {
    if (this.#bench.readonly) return;
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.addEventListener('change', () => void this.openFiles(named(input.files ?? [])));
    input.click();
  }

  async openFiles(files: NamedFile[]): Promise<boolean> {
    if (files.length === 0) return false;
    const waiting = this.#incomplete.filter(({ path }) => !files.some((file) => file.path === path));
    const all = [...files, ...waiting];
    return this.#open(
      files[0].path,
      waiting.length > 0 ? [{ files }, { files: all }] : [{ files }],
      {},
      true,
    );
  }

  /** Opens the host's level, which is no edit and starts a new history. */
  openUrl(url: string, base: string): Promise<boolean> {
    return this.#open('the level', [{ url, base }], {}, false);
  }

  /** Reads the same source again, another way. */
  async reopen(choice: Choice): Promise<boolean> {
    const { origin } = this;
    return !!origin && this.#open('the level', [origin.source], choice, true);
  }

  cancel(): void {
    if (this.#opening) this.#reader.stop();
    this.#opening = undefined;
    this.#show(undefined);
  }

  async write(format: Format): Promise<string> {
    const { level } = this.#bench.document;
    return level.costs.length <= SMALL_LEVEL
      ? writeLevel(level, { format })
      : this.#writer.run('write', level, { format });
  }

  async download(format: Format): Promise<void> {
    const { level } = this.#bench.document;
    const name = (level.name || 'level') + ENDINGS[format];
    this.#show(`Writing ${name}`);
    try {
      const href = URL.createObjectURL(new Blob([await this.write(format)]));
      Object.assign(document.createElement('a'), { href, download: name }).click();
      // Safari fetches the address a moment after the click.
      setTimeout(URL.revokeObjectURL, 10_000, href);
      if (format === 'csv') this.#noteLosses(level);
    } catch (error) {
      this.#bench.fail(error);
    }
    this.#show(undefined);
  }

  dispose(): void {
    this.cancel();
    this.#reader.stop();
    this.#writer.stop();
    this.#incomplete = [];
  }

  /** Takes the first of `sources` that can be read. */
  async #open(name: string, sources: Source[], choice: Choice, undoable: boolean): Promise<boolean> {
    this.cancel();
    const opening = (this.#opening = {});
    this.#show(`Reading ${name}`);
    let level: Level | undefined;
    let failure: unknown;
    for (const source of sources) {
      level = await this.#reader.run('read', source, choice).catch((error: GridstrikeError) => {
        const lacksFile = error.code === 'missing-file' && 'files' in source;
        if (lacksFile) this.#incomplete = source.files;
        const advice = ' Drop that file here, or open the two together.';
        failure ??= error;
        if (lacksFile) failure = new GridstrikeError(error.code, error.message + advice);
        return undefined;
      });
      if (this.#opening !== opening) return false;
      if (!level) continue;
      this.#origins.set(level.layers, { source, choice });
      break;
    }
    this.#opening = undefined;
    this.#show(undefined);
    if (level) this.#accept(level, undoable);
    else this.#bench.fail(failure);
    return !!level;
  }

  #accept(level: Level, undoable: boolean): void {
    const bench = this.#bench;
    this.#incomplete = [];
    bench.notices.clear();
    if (undoable) {
      bench.replace(level, `Open ${level.name || 'level'}`);
      bench.set({ panel: 'level' });
    } else bench.load(level);
    const { length } = level.warnings;
    if (length > 0)
      bench.notices.show(`Opened with ${length} warning${length > 1 ? 's' : ''}, listed under Level.`);
  }

  #noteLosses({ topology, terrain, edges }: Level): void {
    const lost = [topology && 'layout of hexes', terrain && 'terrain', edges && 'edges'].filter(Boolean);
    if (lost.length > 0)
      this.#bench.notices.show(
        `CSV holds only costs, without this level's ${lost.join(' or ')}. Save keeps everything.`,
      );
  }

  #show(progress: string | undefined): void {
    this.progress = progress;
    this.#bench.refresh();
  }
}
