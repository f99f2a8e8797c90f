// The two CMake builds: the module, and the native tests.
import { existsSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { emscripten } from './emscripten.js';
import { withLock } from './lock.js';
import { ensure } from './needs.js';
import { pathWith, readIfPresent, root, run, say, which, writeWhole } from './system.js';
import { ensureGoogleTest, tools } from './tools.js';

export const wasmFolder = join(root, 'build/wasm');
export const nativeFolder = join(root, 'build/native');

/**
 * Runs `work` while no other process is working on this part of the checkout's output.
 * @template T
 * @param {string} part
 * @param {() => Promise<T>} work
 */
export const alone = (part, work) => withLock(join(root, 'build/.locks', part), `the ${part} build`, work);

/**
 * Configures a folder, afresh if that was interrupted or used other tools, which CMake cannot swap in place.
 * @param {string} folder
 * @param {{ launcher?: string, args: string[], env?: NodeJS.ProcessEnv, compiler: string }} settings
 */
async function configure(folder, { launcher, args, env, compiler }) {
  const cmake = await ensure(tools.cmake);
  const generator = await ensure(tools.generator);
  const command = [...(launcher ? [launcher] : []), cmake, '-S', root, '-B', folder, ...args];
  command.push('-G', generator.name, `-DCMAKE_MAKE_PROGRAM=${generator.program}`);

  const stamp = join(folder, 'configured-with.txt');
  const identity = [compiler, ...command].join('\n');
  if (readIfPresent(stamp) !== identity || !existsSync(join(folder, 'CMakeCache.txt'))) {
    rmSync(folder, { recursive: true, force: true });
    await run(command[0], command.slice(1), { env });
    writeWhole(stamp, identity);
  }
  return cmake;
}

/**
 * @param {string} cmake
 * @param {string} folder
 * @param {NodeJS.ProcessEnv} [env]
 */
function compile(cmake, folder, env) {
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());
  return run(cmake, ['--build', folder, '--parallel', jobs], { env });
}

/** Builds both engines, layout.js and their types. Call it within `alone('wasm', …)`. */
export async function compileWasm() {
  const { emcmake, version, env: emscriptenEnv } = await ensure(emscripten);
  const env = { ...emscriptenEnv, ...pathWith([join(root, 'node_modules/.bin')], emscriptenEnv) };
  say(`Building the engine with Emscripten ${version}.`);
  const settings = { launcher: emcmake, args: ['-DGRIDSTRIKE_TYPES=ON'], env, compiler: version };
  await compile(await configure(wasmFolder, settings), wasmFolder, env);
}

/** Configures the native build, which is all that clang-tidy needs. Call it within `alone('native', …)`. */
export async function configureNative() {
  const compiler = await ensure(tools.compiler);
  const args = [`-DCMAKE_CXX_COMPILER=${compiler}`, ...(await ensureGoogleTest(compiler))];
  return configure(nativeFolder, { args, compiler });
}

export function runNativeTests() {
  return alone('native', async () => {
    say('Building the native tests with AddressSanitizer and UndefinedBehaviorSanitizer.');
    const cmake = await configureNative();
    await compile(cmake, nativeFolder);
    const ctest = which('ctest', [dirname(cmake)]) ?? 'ctest';
    const args = ['--output-on-failure', '--no-tests=error', '--parallel', String(availableParallelism())];
    await run(ctest, args, { cwd: nativeFolder, stdout: true });
  });
}
