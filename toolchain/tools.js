// The native tools, each taken from PATH when it is there and installed when it is not.
import { binFolders, cached, firstThatWorks, fromConda, fromDebian, prefixName } from './install.js';
import { outputOf, versionOf, which } from './system.js';

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string[]} programs The names that it goes by, best first.
 * @property {number} minimum As `versionOf` gives it.
 * @property {string} conda
 * @property {string} debian
 */

/** @satisfies {Record<string, Tool>} */
export const tools = {
  cmake: { title: 'CMake 3.20 or later', programs: ['cmake'], minimum: 320, conda: 'cmake', debian: 'cmake' },
  ninja: {
    title: 'Ninja',
    programs: ['ninja', 'ninja-build'],
    minimum: 100,
    conda: 'ninja',
    debian: 'ninja-build',
  },
  clangFormat: {
    title: 'clang-format 14 or later',
    programs: ['clang-format-14', 'clang-format'],
    minimum: 1400,
    conda: 'clang-format=14',
    debian: 'clang-format',
  },
  clangTidy: {
    title: 'clang-tidy 14 or later',
    programs: ['clang-tidy'],
    minimum: 1400,
    conda: 'clang-tools=21',
    debian: 'clang-tidy',
  },
  // Older ones cannot parse Emscripten's C++ library.
  recentClangTidy: {
    title: 'clang-tidy 19 or later',
    programs: ['clang-tidy', 'clang-tidy-21', 'clang-tidy-20', 'clang-tidy-19'],
    minimum: 1900,
    conda: 'clang-tools=21',
    debian: 'clang-tidy-19',
  },
};

/**
 * The path of a tool, installed first if need be.
 * @param {Tool} tool
 */
export async function ensureTool({ title, programs, minimum, conda, debian }) {
  /** @param {string} [prefix] Where to look instead of PATH. */
  const find = (prefix) =>
    programs
      .map((name) => which(name, prefix ? binFolders(prefix) : undefined))
      .find((path) => versionOf(path) >= minimum);
  return (
    find() ??
    find(cached(prefixName(conda))) ??
    firstThatWorks(
      title,
      {
        'conda-forge': () => fromConda(conda).then(find),
        'system packages': () => fromDebian(debian).then(() => find()),
      },
      `Install ${title} (Debian and Ubuntu: sudo apt-get install ${debian}), or micromamba, and run this again.`,
    )
  );
}

/** The CMake generator and its program. Make serves where Ninja is missing, which saves an installation. */
export async function ensureGenerator() {
  const make = tools.ninja.programs.some((name) => which(name)) ? undefined : which('make');
  if (make) return { name: 'Unix Makefiles', program: make };
  return { name: 'Ninja', program: await ensureTool(tools.ninja) };
}

/**
 * @param {string | undefined} compiler
 * @param {string} header
 */
const hasHeader = (compiler, header) =>
  outputOf(compiler, ['-std=c++20', '-x', 'c++', '-M', '-'], { input: `#include <${header}>\n` }) !==
  undefined;

/** A native C++20 compiler. */
export async function ensureCompiler() {
  const find = () =>
    [process.env.CXX, 'c++', 'g++', 'clang++']
      .map((name) => (name ? which(name) : undefined))
      .find((path) => hasHeader(path, 'span'));
  return (
    find() ??
    firstThatWorks(
      'A C++20 compiler',
      { 'system packages': () => fromDebian('g++').then(find) },
      'Install GCC 11 or Clang 14, or later (Debian and Ubuntu: sudo apt-get install g++; ' +
        'macOS: xcode-select --install), and run this again.',
    )
  );
}

/**
 * Installs GoogleTest where a package has it, and returns the arguments that tell CMake where. Failing that,
 * CMake fetches the source.
 * @param {string} compiler
 * @returns {Promise<string[]>}
 */
export async function ensureGoogleTest(compiler) {
  // Newer builds need a newer C++ library than many systems have.
  const spec = 'gtest=1.14.0';
  /** @param {string} prefix */
  const pointAt = (prefix) => [`-DGTest_ROOT=${prefix}`];
  if (hasHeader(compiler, 'gtest/gtest.h')) return [];
  const prefix = cached(prefixName(spec));
  if (prefix) return pointAt(prefix);
  const ways = {
    'system packages': () => fromDebian('libgtest-dev').then(() => []),
    'conda-forge': () => fromConda(spec).then(pointAt),
  };
  return firstThatWorks('GoogleTest', ways, '').catch(() => []);
}
