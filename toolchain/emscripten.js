import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { binFolders, cached, condaPrefix, findPython, fromConda, installOnce, NO_PYTHON } from './install.js';
import { INSTALL_A_SOURCE } from './needs.js';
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

function findFromConda() {
  const binaryen = cached(condaPrefix(CONDA_BINARYEN));
  if (!binaryen) return undefined;
  return probeOwn(binFolders(condaPrefix(CONDA_EMSCRIPTEN)), {
    EM_BINARYEN_ROOT: isWindows ? join(binaryen, 'Library') : binaryen,
  });
}

function findFromEmsdk() {
  const folder = cached(EMSDK);
  if (!folder) return undefined;
  return probeOwn([join(folder, 'upstream/emscripten')], { EM_CONFIG: join(folder, '.emscripten') });
}

/** @type {import('./needs.js').Source} */
const fromEmsdk = {
  name: 'emsdk',
  obstacle: () =>
    [!versionOf(which('git')) && 'git is not on PATH.', !findPython() && NO_PYTHON].filter(Boolean).join(' '),
  install: () =>
    installOnce(EMSDK, async (folder) => {
      say(`Installing Emscripten ${PINNED_VERSION} with emsdk into ${folder}.`);
      const repository = process.env.GRIDSTRIKE_EMSDK_REPOSITORY || EMSDK_REPOSITORY;
      await run('git', ['clone', '--quiet', '--depth=1', `--branch=${PINNED_VERSION}`, repository, folder]);
      const emsdk = join(folder, isWindows ? 'emsdk.bat' : 'emsdk');
      await run(emsdk, ['install', PINNED_VERSION], { cwd: folder });
      await run(emsdk, ['activate', PINNED_VERSION], { cwd: folder });
      if (!existsSync(join(folder, '.emscripten'))) throw new SetupError('emsdk wrote no configuration.');
    }),
};

/**
 * The glue and the meaning of settings change between releases, so only the pinned one will do.
 * @type {import('./needs.js').Need<Emscripten>}
 */
export const emscripten = {
  title: `Emscripten ${PINNED_VERSION}`,
  find() {
    const onPath = probe(process.env);
    return onPath?.version === PINNED_VERSION ? onPath : (findFromConda() ?? findFromEmsdk());
  },
  notice: `Emscripten ${PINNED_VERSION} is not on PATH. It takes about 2 GB, and is installed only once.`,
  sources: [fromConda(CONDA_EMSCRIPTEN, CONDA_BINARYEN), fromEmsdk],
  advice: INSTALL_A_SOURCE,
};
