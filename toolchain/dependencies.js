import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { alone } from './cmake.js';
import { readIfPresent, root, run, say, SetupError, which } from './system.js';

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  try {
    return JSON.parse(readIfPresent(join(root, lockFile)) ?? '').packages;
  } catch {
    return {};
  }
}

/** npm writes its record of node_modules last, so an interrupted installation has none. */
function areInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const wanted = Object.entries(packagesIn('package-lock.json')).filter(
    ([path, { optional }]) => path && !optional,
  );
  return (
    wanted.length > 0 &&
    wanted.every(
      ([path, { version }]) => installed[path]?.version === version && existsSync(join(root, path)),
    )
  );
}

/** @param {string[]} args */
function npm(args) {
  const cli = process.env.npm_execpath;
  if (cli?.endsWith('npm-cli.js')) return run(process.execPath, [cli, ...args]);
  const program = which('npm');
  if (!program) throw new SetupError('npm is not on PATH. It comes with Node.');
  return run(program, args);
}

export async function ensureDependencies() {
  if (areInstalled()) return;
  await alone('npm', async () => {
    if (areInstalled()) return;
    say('Installing npm dependencies.');
    // The npm command that started us passes its own settings down, as in `npm pack --dry-run`.
    const overrides = ['--include=dev', '--include=optional', '--no-dry-run', '--no-global', '--no-json'];
    await npm(['ci', '--prefix', root, '--ignore-scripts', '--no-audit', '--no-fund', ...overrides]);
  });
}

/**
 * Runs a program of one of the dependencies.
 * @param {string} name
 * @param {string[]} args
 * @param {import('./system.js').RunOptions} options
 */
export function runBin(name, args, options = { stdout: true }) {
  return run(which(name, [join(root, 'node_modules/.bin')]) ?? name, args, options);
}
