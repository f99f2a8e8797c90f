import { GridstrikeError, readLevel, type Level, type ReadOptions } from 'gridstrike/formats';

export interface NamedFile {
  path: string;
  content: Blob;
}

/** Where a level came from, kept so that it can be read again with another layer or level. */
export type Source = { files: NamedFile[] } | { url: string; base: string };

/** How to read a source. `file` is the path of the level among its files. */
export type Choice = Pick<ReadOptions, 'level' | 'walls' | 'numbers' | 'edges'> & { file?: string };

/** A level, with the paths of the files that had no part in it; or else what `file` cannot be read without. */
export type Reading = { file?: string } & (
  { level: Level; left: string[] } | { lacks: string; message: string }
);

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1).toLowerCase();

export const isProject = ({ path }: NamedFile): boolean => /\.tiled-project$/i.test(path);

export const isLdtkLevel = ({ path }: NamedFile): boolean => /\.ldtkl$/i.test(path);

/** Endings of level files, likeliest first. What has none of them is tried last. */
const LEVELS = [/\.ldtk$/i, /\.(tmx|tmj)$/i, /\.json$/i, /\.(csv|tsv|map|txt)$/i];
const COMPANIONS = /\.(tsx|tsj|tx|tj|tiled-project|tiled-session|png|jpe?g|gif|webp|bmp|aseprite)$/i;

function rank({ path }: NamedFile): number {
  const place = LEVELS.findIndex((pattern) => pattern.test(path));
  return COMPANIONS.test(path) ? LEVELS.length + 1 : place < 0 ? LEVELS.length : place;
}

async function readAmong(files: NamedFile[], main: NamedFile, options: ReadOptions): Promise<Reading> {
  const project = files.find(isLdtkLevel(main) ? (file) => rank(file) === 0 : isProject);
  const used = new Set([main, project]);
  let lacks: string | undefined;
  const resolve = (path: string) => {
    // A file picker gives names without their folders.
    const found =
      files.find((file) => file.path === path) ??
      files.find((file) => baseName(file.path) === baseName(path));
    if (found) used.add(found);
    else lacks = path;
    return found?.content;
  };
  try {
    const level = await readLevel(main.content, {
      ...options,
      name: main.path,
      resolve,
      project: project?.content,
    });
    // An LDtk project's other levels are on offer through it.
    const isLeft = (file: NamedFile) =>
      !used.has(file) && !COMPANIONS.test(file.path) && !(level.levels.length > 1 && isLdtkLevel(file));
    return { file: main.path, level, left: files.filter(isLeft).map(({ path }) => path) };
  } catch (error) {
    const { code, message } = error as GridstrikeError;
    if (code === 'missing-file' && lacks !== undefined) return { file: main.path, lacks, message };
    throw error;
  }
}

async function readFiles(
  files: NamedFile[],
  chosen: string | undefined,
  options: ReadOptions,
): Promise<Reading> {
  const best = files.reduce((least, file) => Math.min(least, rank(file)), Infinity);
  let incomplete: Reading | undefined;
  let failure: unknown;
  // A level and its tilesets can share an ending, so each of the likeliest kind gets its turn. An LDtk project may
  // have come with a level other than its first.
  const likeliest = files.filter((file) => rank(file) === best);
  const candidates = [...likeliest, ...(best === 0 ? files.filter(isLdtkLevel) : [])];
  for (const main of chosen === undefined ? candidates : files.filter(({ path }) => path === chosen)) {
    try {
      const reading = await readAmong(files, main, options);
      if ('level' in reading) return reading;
      incomplete ??= reading;
    } catch (error) {
      failure ??= error;
    }
  }
  if (!incomplete) throw failure;
  return incomplete;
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

export async function readSource(source: Source, { file, ...choice }: Choice): Promise<Reading> {
  const options = { ...choice, hex: true };
  if ('files' in source) return readFiles(source.files, file, options);
  return { level: await readUrl(new URL(source.url, source.base), options), left: [] };
}
