// The sources of a missing tool. conda-forge and Python's packages fill a per-user cache, and apt needs root.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { withLock } from './lock.js';
import { isWindows, outputOf, run, say, SetupError, versionOf, which } from './system.js';

/** @typedef {import('./needs.js').Source} Source */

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
 * Fills a folder of the cache once. Prefixes cannot be moved, so a mark written last stands in for an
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

/**
 * Where a prefix of the cache keeps its programs; nowhere, until it is installed.
 * @param {string} name
 */
export function binFolders(name) {
  const prefix = cached(name);
  const folders = isWindows ? ['.', 'Library/bin', 'Scripts'] : ['bin'];
  return prefix ? folders.map((folder) => join(prefix, folder)) : [];
}

/** @param {string} spec */
export const condaPrefix = (spec) => spec.replace(/[=<>]+/, '-');

/**
 * Packages such as `binaryen=121`, each in a prefix of its own.
 * @param {string[]} specs
 * @returns {Source}
 */
export function fromConda(...specs) {
  // An initialised shell has conda as a function, and names the program in a variable.
  const names = ['micromamba', 'mamba', 'conda', process.env.MAMBA_EXE, process.env.CONDA_EXE];
  const conda = names.map((name) => name && which(name)).find(Boolean) ?? '';
  return {
    name: 'conda-forge',
    obstacle: () => (conda ? undefined : 'micromamba, mamba and conda are not on PATH.'),
    async install() {
      for (const spec of specs) {
        await installOnce(condaPrefix(spec), (prefix) => {
          say(`Installing ${spec} from conda-forge into ${prefix}.`);
          const channel = ['--override-channels', '-c', 'conda-forge'];
          return run(conda, ['create', '-y', '-q', '-p', prefix, ...channel, spec]);
        });
      }
    },
  };
}

// macOS and Windows have stubs under these names that only offer to install Python, so a program must also run.
export const findPython = () =>
  ['python3', 'python'].map((name) => which(name)).find((path) => versionOf(path) >= 308);

export const NO_PYTHON = 'Python 3.8 or later is not on PATH.';

/** @param {string} name */
export const pipPrefix = (name) => `pip-${name}`;

/**
 * A program that its makers publish for pip, in a virtual environment of its own.
 * @param {string} name
 * @returns {Source}
 */
export const fromPip = (name) => ({
  name: 'pip',
  obstacle() {
    const python = findPython();
    if (!python) return NO_PYTHON;
    const hasVenv = outputOf(python, ['-c', 'import ensurepip, venv']) !== undefined;
    return hasVenv ? undefined : 'Python lacks its venv module (Debian and Ubuntu: python3-venv).';
  },
  install: () =>
    installOnce(pipPrefix(name), async (prefix) => {
      say(`Installing ${name} with pip into ${prefix}.`);
      await run(findPython() ?? 'python3', ['-m', 'venv', prefix]);
      const python = join(prefix, isWindows ? 'Scripts/python.exe' : 'bin/python');
      // Building either from source would need the tool itself.
      const options = ['--quiet', '--disable-pip-version-check', '--no-user', '--only-binary=:all:'];
      await run(python, ['-m', 'pip', 'install', ...options, name]);
    }),
});

/**
 * @param {string} name
 * @returns {Source}
 */
export const fromDebian = (name) => ({
  name: 'apt',
  obstacle() {
    if (!which('apt-get')) return 'apt-get is not on PATH.';
    return process.getuid?.() === 0 ? undefined : 'Only root can install system packages.';
  },
  install: () =>
    withLock(join(cacheFolder(), '.locks/apt'), 'system packages', async () => {
      say(`Installing the system's ${name} with apt-get.`);
      const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
      // An interrupted installation blocks every later one until it is finished.
      if (which('dpkg')) await run('dpkg', ['--configure', '-a'], { env }).catch(() => {});
      // One unreachable source fails the update, though the others may serve.
      await run('apt-get', ['update', '-qq'], { env }).catch(() => {});
      const options = ['-y', '-qq', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300'];
      await run('apt-get', ['install', ...options, name], { env });
    }),
});
