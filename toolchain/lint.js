import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { alone, configureNative, nativeFolder } from './cmake.js';
import { emscripten } from './emscripten.js';
import { ensure } from './needs.js';
import { outputOf, root, run, say, SetupError } from './system.js';
import { tools } from './tools.js';
import { buildPackage } from './build.js';
import { runBin } from './dependencies.js';
import { buildEngine } from './engine.js';

const cppFiles = () =>
  ['cpp', 'tests']
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((path) => `${top}/${path}`))
    .filter((path) => /\.[ch]pp$/.test(path))
    .map((path) => path.replaceAll('\\', '/'));

/**
 * Runs every job, a few at a time, and then reports all that failed.
 * @param {[name: string, job: () => Promise<unknown>][]} jobs
 * @param {number} atOnce
 */
async function runAll(jobs, atOnce) {
  /** @type {string[]} */
  const failures = [];
  const queue = jobs.values();
  const drain = async () => {
    for (const [name, job] of queue) await job().catch((error) => failures.push(`${name}: ${error.message}`));
  };
  await Promise.all(Array.from({ length: atOnce }, drain));
  if (failures.length > 0) throw new SetupError(failures.join('\n'));
}

/** The flags with which Emscripten calls Clang for the bindings. */
async function bindingFlags() {
  const { emcc, env } = await ensure(emscripten);
  const sysroot = outputOf(emcc, ['--cflags'], { env })?.match(/--sysroot=(.+?)'?(?= '?-|$)/m)?.[1];
  if (!sysroot) throw new SetupError('`emcc --cflags` names no sysroot.');
  const includes = ['c++/v1', 'compat'].map((folder) => `-isystem${sysroot}/include/${folder}`);
  // Without -msimd128 the SIMD wrapper needs none of Clang's own headers, which conda's clang-tidy lacks.
  const target = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`];
  return ['-std=c++20', '-fno-exceptions', '-fno-caret-diagnostics', '-Icpp', ...target, ...includes];
}

/** @param {string[]} filters Parts of paths; none means every file. */
async function clangTidy(filters) {
  const [native, recent] = [await ensure(tools.clangTidy), await ensure(tools.recentClangTidy)];
  // Configuring again puts new files in the compilation database.
  await alone('native', async () => run(await configureNative(), ['--log-level=WARNING', nativeFolder]));
  const flags = await bindingFlags();
  /** @param {string} file */
  const tidy = (file) =>
    file.startsWith('cpp/bindings/')
      ? run(recent, ['--quiet', '--header-filter=cpp/bindings/', file, '--', ...flags])
      : run(native, ['--quiet', '-p', nativeFolder, '--extra-arg=-fno-caret-diagnostics', file]);
  const sources = cppFiles().filter(
    (file) => file.endsWith('.cpp') && (filters.length === 0 || filters.some((part) => file.includes(part))),
  );
  await runAll(
    sources.map((file) => [file, () => tidy(file)]),
    availableParallelism(),
  );
}

/** @type {Record<string, (filters: string[]) => Promise<unknown>>} */
const checks = {
  'clang-format': async () => run(await ensure(tools.clangFormat), ['--dry-run', '--Werror', ...cppFiles()]),
  'clang-tidy': (filters) => buildEngine().then(() => clangTidy(filters)),
  prettier: () => runBin('prettier', ['--check', '.']),
  eslint: () => runBin('eslint', ['--max-warnings=0', '.']),
  tsc: async () => {
    await buildEngine();
    await runBin('tsc', ['-p', '.']);
    await runBin('tsc', ['-p', 'toolchain']);
  },
  api: () => buildPackage({ report: 'compare' }),
};

/** @param {string[]} args Names of checks, and parts of paths for clang-tidy. No name means every check. */
export function lint(args) {
  const named = args.filter((arg) => Object.hasOwn(checks, arg));
  const filters = args.filter((arg) => !named.includes(arg));
  const jobs = (named.length > 0 ? named : Object.keys(checks)).map((name) => {
    const job = () => {
      say(`Running ${name}.`);
      return checks[name](filters);
    };
    return /** @type {[string, typeof job]} */ ([name, job]);
  });
  return runAll(jobs, 1);
}

export async function format() {
  await run(await ensure(tools.clangFormat), ['-i', ...cppFiles()]);
  await runBin('prettier', ['--write', '--log-level=warn', '.']);
}
