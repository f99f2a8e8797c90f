import { GridstrikeError, readLevel, type Level, type ReadOptions } from 'gridstrike/formats';

export interface NamedFile {
  path: string;
  content: Blob;
}

/** Where a level came from, kept so that it can be read again with another layer or level. */
export type Source = { files: NamedFile[] } | { url: string; base: string };

export type Choice = Pick<ReadOptions, 'level' | 'walls' | 'numbers' | 'edges'>;

const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1).toLowerCase();

/** Endings of level files, likeliest first. What has none of them is tried last. */
const LEVELS = [/\.ldtk$/i, /\.(tmx|tmj)$/i, /\.json$/i, /\.(csv|tsv|map|txt)$/i];
const COMPANIONS = /\.(tsx|tsj|tx|tj|png|jpe?g|gif|webp|bmp|aseprite)$/i;

function rank({ path }: NamedFile): number {
  const place = LEVELS.findIndex((pattern) => pattern.test(path));
  return COMPANIONS.test(path) ? LEVELS.length + 1 : place < 0 ? LEVELS.length : place;
}

async function readFiles(files: NamedFile[], options: ReadOptions): Promise<Level> {
  // A file picker gives names without their folders.
  const resolve = (path: string) =>
    (files.find((file) => file.path === path) ?? files.find((file) => baseName(file.path) === baseName(path)))
      ?.content;
  const sorted = [...files].sort((a, b) => rank(a) - rank(b));
  const errors: unknown[] = [];
  // A level and its tilesets can share an ending, so each of the likeliest kind gets its turn.
  for (const { path, content } of sorted.filter((file) => rank(file) === rank(sorted[0]))) {
    try {
      return await readLevel(content, { ...options, name: path, resolve });
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors.find((error) => (error as GridstrikeError).code === 'missing-file') ?? errors[0];
}

async function fetchFile(url: URL): Promise<Blob> {
  const fail = (why: string, cause?: unknown): never => {
    throw new GridstrikeError('missing-file', `${url.pathname} could not be fetched: ${why}.`, { cause });
  };
  const response = await fetch(url).catch((cause) => fail('the request failed', cause));
  return response.ok ? response.blob() : fail(`the server answered ${response.status}`);
}

async function readUrl(url: URL, options: ReadOptions): Promise<Level> {
  const content = await fetchFile(url);
  if (!url.pathname.startsWith('/')) return readLevel(content, options);
  // Only the path is set, so a file can name nothing on another server.
  const resolve = (path: string) => {
    const beside = new URL(url.origin);
    beside.pathname = path;
    return fetchFile(beside);
  };
  return readLevel(content, { ...options, name: url.pathname.slice(1), resolve });
}

export function readSource(source: Source, choice: Choice): Promise<Level> {
  const options = { ...choice, hex: true };
  return 'url' in source
    ? readUrl(new URL(source.url, source.base), options)
    : readFiles(source.files, options);
}
