import { GridstrikeError, writeLevel, type Level, type WriteOptions } from 'gridstrike/formats';
import type { Identity } from '../document/document.js';
import { Runner } from '../jobs/runner.js';
import type { Reporter } from '../notices.js';
import { counted, listed } from '../words.js';
import { named } from './drop.js';
import { baseName, isLdtkLevel, isProject, type Choice, type NamedFile, type Source } from './read.js';

export type Format = NonNullable<WriteOptions['format']>;

/** Where a level came from, and how it was read. */
export interface Origin {
  source: Source;
  choice: Choice;
  /** The paths of the files that may be levels, this one's too. */
  maps?: string[];
}

/** What the files ask of the editor around them. */
export interface FileHost {
  readonly document: { readonly level: Level; readonly identity: Identity; readonly readonly: boolean };
  readonly notices: Reporter & { dismiss(text: string): void };
  /** Shows a level that was read. With a label, that is a step of the history. */
  accept(level: Level, label?: string): void;
}

/** Up to this many cells, writing is quicker than handing the level to a worker. */
const SMALL_LEVEL = 65_536;

function exportNote(name: string, format: Format, { topology, terrain, edges, entities }: Level): string {
  const parts = [
    entities.length > 0 && 'objects',
    topology && 'layout of hexes',
    terrain && 'terrain',
    edges && 'edges',
  ];
  const lost = format === 'csv' ? parts.filter((part) => typeof part === 'string') : [];
  const losses =
    lost.length > 0
      ? ` CSV holds only costs, without this level's ${listed(lost)}. Save keeps everything.`
      : '';
  return `${name} has no art, so it does not replace the file that a level came from.${losses}`;
}

/** Opens and saves. A file that fails to open leaves the level as it was. */
export class Files {
  /** What is being waited for, in words. */
  progress?: string;
  readonly #host: FileHost;
  readonly #reader = new Runner();
  readonly #writer = new Runner();
  readonly #origins = new WeakMap<Identity, Origin>();
  /** What could not be read for want of a file, kept so that this can be dropped after it. */
  #incomplete?: Origin & { lacks: string };
  #opening?: object;
  /** What was said of the last attempt, which must not be taken for news of the next level. */
  readonly #said: string[] = [];

  constructor(host: FileHost) {
    this.#host = host;
  }

  get origin(): Origin | undefined {
    return this.#origins.get(this.#host.document.identity);
  }

  get reading(): boolean {
    return !!this.#opening;
  }

  choose(): void {
    if (this.#host.document.readonly) return;
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.addEventListener('change', () => input.files?.length && this.openFiles(named(input.files)));
    input.click();
  }

  /** Files that complete what was opened before are read with that, and any others by themselves. */
  async openFiles(files: NamedFile[]): Promise<boolean> {
    if (files.length === 0) {
      this.#refuse(new GridstrikeError('invalid-file', 'There was no file in that, so nothing was opened.'));
      return false;
    }
    const waiting = this.#incomplete;
    const isLacked = files.some(({ path }) => waiting && baseName(path) === baseName(waiting.lacks));
    const belongs = isLacked || files.every(isProject) || files.every(isLdtkLevel);
    const earlier = belongs ? (waiting ?? this.origin) : undefined;
    if (!earlier || !('files' in earlier.source))
      return this.#open(files[0].path, { source: { files }, choice: {} });
    const isReplaced = (old: NamedFile) =>
      files.some((file) => file.path === old.path || (isProject(file) && isProject(old)));
    const source = { files: [...earlier.source.files.filter((file) => !isReplaced(file)), ...files] };
    // An LDtk level that was not asked for is the one to show, and takes only definitions from its project.
    const choice = !isLacked && isLdtkLevel(files[0]) ? { file: files[0].path } : earlier.choice;
    return this.#open(files[0].path, {
      source,
      choice,
      maps: choice === earlier.choice ? earlier.maps : undefined,
    });
  }

  /** Opens the host's level, which is no edit and starts a new history. */
  openUrl(url: string, base: string): Promise<boolean> {
    return this.#open('the level', { source: { url, base }, choice: {} }, false);
  }

  /** Reads the same source again, another way. */
  async reopen(choice: Choice): Promise<boolean> {
    const { origin } = this;
    return (
      !!origin && this.#open('the level', { ...origin, choice: { file: origin.choice.file, ...choice } })
    );
  }

  cancel(): void {
    if (this.#opening) this.#reader.stop();
    for (const text of this.#said.splice(0)) this.#host.notices.dismiss(text);
    this.#opening = undefined;
    this.#show(undefined);
  }

  async write(format: Format): Promise<string> {
    const { level } = this.#host.document;
    return level.costs.length <= SMALL_LEVEL
      ? writeLevel(level, { format })
      : this.#writer.run('write', level, { format });
  }

  async download(format: Format): Promise<void> {
    const {
      document: { level },
      notices,
    } = this.#host;
    const name = this.#nameFor(format);
    this.#show(`Writing ${name}`);
    try {
      const href = URL.createObjectURL(new Blob([await this.write(format)]));
      Object.assign(document.createElement('a'), { href, download: name }).click();
      // Safari fetches the address a moment after the click.
      setTimeout(URL.revokeObjectURL, 10_000, href);
      if (format !== 'gridstrike') notices.show(exportNote(name, format, level));
    } catch (error) {
      notices.fail(error);
    }
    this.#show(undefined);
  }

  dispose(): void {
    this.cancel();
    this.#reader.stop();
    this.#writer.stop();
    this.#incomplete = undefined;
  }

  /** An export never has the name of its source, which it must not be saved over. */
  #nameFor(format: Format): string {
    const stem = this.#host.document.level.name || 'level';
    if (format === 'gridstrike') return `${stem}.level.json`;
    const { source, choice } = this.origin ?? {};
    const original = baseName(source && 'url' in source ? source.url.split(/[?#]/)[0] : (choice?.file ?? ''));
    const ending = format === 'tiled' ? 'tmj' : 'csv';
    return [`${stem}-export.${ending}`, `${stem}-export-2.${ending}`].find(
      (name) => name.toLowerCase() !== original,
    )!;
  }

  async #open(name: string, { source, choice, maps }: Origin, undoable = true): Promise<boolean> {
    const { document } = this.#host;
    this.cancel();
    const opening = (this.#opening = {});
    this.#show(`Reading ${name}`);
    const reading = await this.#reader.run('read', source, choice).catch((error: unknown) => ({ error }));
    if (this.#opening !== opening) return false;
    this.#opening = undefined;
    this.#show(undefined);
    if ('error' in reading) {
      this.#refuse(reading.error as Error);
      return false;
    }
    const origin = { source, choice: { ...choice, file: reading.file }, maps };
    if ('lacks' in reading) {
      this.#incomplete = { ...origin, lacks: reading.lacks };
      this.#refuse(
        new GridstrikeError(
          'missing-file',
          `${reading.message} Drop that file here, or open the two together.`,
        ),
      );
      return false;
    }
    const { level, file = '', left } = reading;
    this.#incomplete = undefined;
    this.#host.accept(level, undoable ? `Open ${level.name || 'level'}` : undefined);
    this.#origins.set(document.identity, { ...origin, maps: maps ?? [file, ...left] });
    if (left.length > 0 && !maps)
      this.#say(`Opened ${file}, and left ${listed(left)}. Choose another under Level.`);
    if (level.warnings.length > 0)
      this.#say(`Opened with ${counted(level.warnings.length, 'warning')}, listed under Level.`);
    return true;
  }

  #say(text: string): void {
    this.#said.push(text);
    this.#host.notices.show(text);
  }

  #refuse(error: Error): void {
    this.#said.push(error.message);
    this.#host.notices.fail(error);
  }

  #show(progress: string | undefined): void {
    this.progress = progress;
    this.#host.notices.refresh();
  }
}
