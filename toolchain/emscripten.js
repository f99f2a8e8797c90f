import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { binFolders, cached, firstThatWorks, fromConda, installOnce, prefixName } from './install.js';
import { isWindows, outputOf, pathWith, run, say, SetupError, versionOf, which } from './system.js';

/** @typedef {{ emcc: string, emcmake: string, version: string, env: NodeJS.ProcessEnv }} Emscripten */

export const PINNED_VERSION = '4.0.9';
const CONDA_EMSCRIPTEN = `emscripten=${PINNED_VERSION}`;
// conda-forge pairs that Emscripten with Binaryen 117, which lacks an option that optimised links pass.
const CONDA_BINARYEN = 'binaryen=121';
const EMSDK = `emsdk-${PINNED_VERSION}`;
const EMSDK_REPOSITORY = 'https://github.com/emscripten-core/emsdk.git';

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} [folders] Where to look instead of PATH.
 * @returns {Emscripten | undefined}
 */
function probe(env, folders) {
  const [emcc, emcmake] = [which('emcc', folders), which('emcmake', folders)];
  const version = outputOf(emcc, ['--version'], { env })?.match(/\d+\.\d+\.\d+/)?.[0];
  return emcc && emcmake && version ? { emcc, emcmake, version, env } : undefined;
}

/**
 * One of our own installations, shielded from the settings of any other Emscripten.
 * @param {string[]} folders
 * @param {NodeJS.ProcessEnv} settings
 */
function probeOwn(folders, settings) {
  const foreign = /^(EM_|EMSDK|EMSCRIPTEN$|LLVM$|BINARYEN$|NODE_JS$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name)));
  return probe({ ...env, ...pathWith(folders), ...settings }, folders);
}

async function installWithConda() {
  if (!cached(prefixName(CONDA_EMSCRIPTEN))) say('Emscripten takes about 2 GB, and is installed only once.');
  const emscripten = await fromConda(CONDA_EMSCRIPTEN);
  const binaryen = await fromConda(CONDA_BINARYEN);
  return probeOwn(binFolders(emscripten), {
    EM_BINARYEN_ROOT: isWindows ? join(binaryen, 'Library') : binaryen,
  });
}

async function installWithEmsdk() {
  const folder = await installOnce(EMSDK, async (folder) => {
    if (!which('git')) throw new SetupError('git is not on PATH.');
    if (!['python3', 'python'].some((name) => versionOf(which(name)) >= 308)) {
      throw new SetupError('Python 3.8 or later is not on PATH.');
    }
    say(`Installing Emscripten ${PINNED_VERSION} with emsdk into ${folder}.`);
    const repository = process.env.GRIDSTRIKE_EMSDK_REPOSITORY || EMSDK_REPOSITORY;
    await run('git', ['clone', '--quiet', '--depth=1', `--branch=${PINNED_VERSION}`, repository, folder]);
    const emsdk = join(folder, isWindows ? 'emsdk.bat' : 'emsdk');
    await run(emsdk, ['install', PINNED_VERSION], { cwd: folder });
    await run(emsdk, ['activate', PINNED_VERSION], { cwd: folder });
    if (!existsSync(join(folder, '.emscripten'))) throw new SetupError('emsdk wrote no configuration.');
  });
  return probeOwn([join(folder, 'upstream/emscripten')], { EM_CONFIG: join(folder, '.emscripten') });
}

/**
 * The pinned Emscripten, from PATH or else from the cache, installed first if need be. The glue and the meaning of
 * settings change between releases, so no other will do.
 * @returns {Promise<Emscripten>}
 */
export async function ensureEmscripten() {
  const onPath = probe(process.env);
  if (onPath?.version === PINNED_VERSION) return onPath;
  if (onPath) say(`The Emscripten on PATH is ${onPath.version}. Using ${PINNED_VERSION} instead.`);

  const ways = { 'conda-forge': installWithConda, emsdk: installWithEmsdk };
  return firstThatWorks(
    'Emscripten',
    cached(EMSDK) ? { emsdk: ways.emsdk, 'conda-forge': ways['conda-forge'] } : ways,
    `Put Emscripten ${PINNED_VERSION} on PATH (https://emscripten.org/docs/getting_started/downloads.html), ` +
      'or install micromamba, or git and Python 3, and run this again with a network connection.',
  );
}
