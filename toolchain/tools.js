// The native tools, each taken from PATH when it is there and installed when it is not.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binFolders, cached, condaPrefix, fromConda, fromDebian, fromPip, pipPrefix } from './install.js';
import { ensure, INSTALL_A_SOURCE } from './needs.js';
import { isWindows, outputOf, versionOf, which } from './system.js';

/**
 * @param {string} title
 * @param {string[]} names The names that it goes by, best first.
 * @param {number} minimum As `versionOf` gives it.
 * @param {{ conda: string, pip?: string, debian: string }} packages
 * @returns {import('./needs.js').Need<string>}
 */
function program(title, names, minimum, { conda, pip, debian }) {
  /** @param {string[]} [folders] Where to look instead of PATH. */
  const findIn = (folders) =>
    names.map((name) => which(name, folders)).find((path) => versionOf(path) >= minimum);
  const prefixes = [condaPrefix(conda), ...(pip ? [pipPrefix(pip)] : [])];
  return {
    title,
    find: () => findIn() ?? findIn(prefixes.flatMap(binFolders)),
    sources: [fromConda(conda), ...(pip ? [fromPip(pip)] : []), fromDebian(debian)],
    advice: pip
      ? INSTALL_A_SOURCE
      : { any: `Install ${title} (Debian and Ubuntu: sudo apt-get install ${debian}), or micromamba.` },
  };
}

const ninja = program('Ninja', ['ninja', 'ninja-build'], 100, {
  conda: 'ninja',
  pip: 'ninja',
  debian: 'ninja-build',
});

/** Make serves where Ninja is missing, which saves an installation. On Windows it would need a POSIX shell. */
function findGenerator() {
  const [path, make] = [ninja.find(), isWindows ? undefined : which('make')];
  if (path) return { name: 'Ninja', program: path };
  return make && versionOf(make) > 0 ? { name: 'Unix Makefiles', program: make } : undefined;
}

/**
 * Whether a compiler builds C++20 with the sanitizers. MinGW's has none, and some systems package them apart.
 * @param {string | undefined} compiler
 */
function isSuitable(compiler) {
  const folder = mkdtempSync(join(tmpdir(), 'gridstrike-'));
  const args = ['-std=c++20', '-fsanitize=address,undefined', '-x', 'c++', '-', '-o', join(folder, 'probe')];
  const printed = outputOf(compiler, args, { input: '#include <span>\nint main() {}\n' });
  rmSync(folder, { recursive: true });
  return printed !== undefined;
}

export const tools = {
  cmake: program('CMake 3.20 or later', ['cmake'], 320, { conda: 'cmake', pip: 'cmake', debian: 'cmake' }),
  generator: { ...ninja, find: findGenerator },
  compiler: {
    title: 'A C++20 compiler with AddressSanitizer',
    find: () =>
      [process.env.CXX, 'c++', 'g++', 'clang++']
        .map((name) => (name ? which(name) : undefined))
        .find(isSuitable),
    sources: [fromDebian('g++')],
    advice: {
      any: 'Install GCC 11 or Clang 14, or later (Debian and Ubuntu: sudo apt-get install g++).',
      darwin: 'Install Clang (xcode-select --install).',
      win32: 'Run the native tests in WSL.',
    },
  },
  clangFormat: program('clang-format 14 or later', ['clang-format-14', 'clang-format'], 1400, {
    conda: 'clang-format=14',
    debian: 'clang-format',
  }),
  clangTidy: program('clang-tidy 14 or later', ['clang-tidy'], 1400, {
    conda: 'clang-tools=21',
    debian: 'clang-tidy',
  }),
  // Older ones cannot parse Emscripten's C++ library.
  recentClangTidy: program(
    'clang-tidy 19 or later',
    ['clang-tidy', 'clang-tidy-21', 'clang-tidy-20', 'clang-tidy-19'],
    1900,
    { conda: 'clang-tools=21', debian: 'clang-tidy-19' },
  ),
};

/**
 * Installs GoogleTest where a package has it, and returns the arguments that tell CMake where. Failing that,
 * CMake fetches the source.
 * @param {string} compiler
 * @returns {Promise<string[]>}
 */
export function ensureGoogleTest(compiler) {
  // Newer builds need a newer C++ library than many systems have.
  const spec = 'gtest=1.14.0';
  const input = '#include <gtest/gtest.h>\n';
  function find() {
    if (outputOf(compiler, ['-std=c++20', '-x', 'c++', '-M', '-'], { input }) !== undefined) return [];
    const prefix = cached(condaPrefix(spec));
    return prefix ? [`-DGTest_ROOT=${prefix}`] : undefined;
  }
  const sources = [fromDebian('libgtest-dev'), fromConda(spec)];
  return ensure({ title: 'GoogleTest', find, sources, advice: INSTALL_A_SOURCE }).catch(() => []);
}
