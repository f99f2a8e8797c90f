// The ways to get a missing tool: a per-user cache filled from conda-forge, and Debian's packages.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { withLock } from './lock.js';
import { isWindows, run, say, SetupError, which } from './system.js';

function cacheFolder() {
  const { GRIDSTRIKE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (GRIDSTRIKE_CACHE) return resolve(GRIDSTRIKE_CACHE);
  return join(XDG_CACHE_HOME || (isWindows && LOCALAPPDATA) || join(homedir(), '.cache'), 'gridstrike');
}

/**
 * The cache's folder of this name, if its installation was finished.
 * @param {string} name
 */
export function cached(name) {
  const folder = join(cacheFolder(), name);
  return existsSync(join(folder, '.complete')) ? folder : undefined;
}

/**
 * Fills a folder of the cache once. Conda's prefixes cannot be moved, so a mark written last stands in for an
 * atomic rename, and whatever an interrupted run left is discarded.
 * @param {string} name
 * @param {(folder: string) => Promise<void>} fill Creates the folder.
 */
export async function installOnce(name, fill) {
  const folder = join(cacheFolder(), name);
  if (cached(name)) return folder;
  try {
    mkdirSync(cacheFolder(), { recursive: true });
  } catch {
    throw new SetupError(`${cacheFolder()} cannot be written. Set GRIDSTRIKE_CACHE to a folder that can.`);
  }
  return withLock(join(cacheFolder(), '.locks', name), name, async () => {
    if (cached(name)) return folder;
    if (existsSync(folder)) say(`Discarding an unfinished installation in ${folder}.`);
    rmSync(folder, { recursive: true, force: true });
    await fill(folder);
    writeFileSync(join(folder, '.complete'), '');
    return folder;
  });
}

/** @param {string} spec */
export const prefixName = (spec) => spec.replace(/[=<>]+/, '-');

/**
 * The prefix that holds a conda-forge package, such as `binaryen=121`.
 * @param {string} spec
 */
export function fromConda(spec) {
  return installOnce(prefixName(spec), async (prefix) => {
    const { MAMBA_EXE, CONDA_EXE } = process.env;
    // An initialised shell has conda as a function, and names the program in a variable.
    const names = ['micromamba', 'mamba', 'conda', MAMBA_EXE, CONDA_EXE];
    const conda = names.map((name) => name && which(name)).find(Boolean);
    if (!conda) throw new SetupError('micromamba, mamba and conda are not on PATH.');
    say(`Installing ${spec} from conda-forge into ${prefix}.`);
    await run(conda, ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec]);
  });
}

/** @param {string} prefix */
export const binFolders = (prefix) =>
  isWindows ? [prefix, join(prefix, 'Library/bin'), join(prefix, 'Scripts')] : [join(prefix, 'bin')];

/** @param {string[]} packages */
export async function fromDebian(...packages) {
  const apt = which('apt-get');
  if (!apt) throw new SetupError('apt-get is not on PATH.');
  if (process.getuid?.() !== 0) throw new SetupError('Only root can install system packages.');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await withLock(join(cacheFolder(), '.locks/apt'), 'system packages', async () => {
    say(`Installing the system's ${packages.join(' and ')} with apt-get.`);
    // An interrupted installation blocks every later one until it is finished.
    if (which('dpkg')) await run('dpkg', ['--configure', '-a'], { env }).catch(() => {});
    // One unreachable source fails the update, though the others may serve.
    await run(apt, ['update', '-qq'], { env }).catch(() => {});
    const options = ['-y', '-qq', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300'];
    await run(apt, ['install', ...options, ...packages], { env });
  });
}

/**
 * Tries each way in order, and returns the first result. When all fail, it says why each did and what to do.
 * @template T
 * @param {string} what
 * @param {Record<string, () => Promise<T | undefined>>} ways
 * @param {string} advice
 * @returns {Promise<T>}
 */
export async function firstThatWorks(what, ways, advice) {
  const failures = [];
  for (const [name, way] of Object.entries(ways)) {
    try {
      const result = await way();
      if (result !== undefined) return result;
      failures.push(`${name}: what it installed is missing, too old or does not run.`);
    } catch (error) {
      failures.push(`${name}: ${error instanceof Error ? error.message : error}`);
    }
    say(`No ${what} from ${failures.at(-1)}`);
  }
  throw new SetupError(
    [`${what} is missing and could not be installed.`, ...failures].join('\n  ') + `\n${advice}`,
  );
}
