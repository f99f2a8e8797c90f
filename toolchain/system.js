// Processes and paths. Set-up runs before npm's dependencies exist, so it uses only Node's own modules.
import { spawn, spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ env?: NodeJS.ProcessEnv, cwd?: string, stdout?: boolean }} RunOptions */

// A Node too old for import.meta.dirname must get far enough to be told so.
export const root = resolve(fileURLToPath(import.meta.url), '../..');
export const isWindows = process.platform === 'win32';
/** Where a test that cannot run is a failure, and is not skipped. */
export const isCI = !['', '0', 'false'].includes(process.env.CI ?? '');

/** A failure whose message is all that the user needs, so it is shown without a stack. */
export class SetupError extends Error {}

/**
 * Progress goes to stderr, which leaves stdout to `npm pack` and to the benchmarks' tables.
 * @param {string} message
 */
export function say(message) {
  console.error(`[gridstrike] ${message}`);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The full path of a program, given by its path or by its name on PATH.
 * @param {string} name
 * @param {string[]} folders
 */
export function which(name, folders = (process.env.PATH ?? '').split(delimiter)) {
  const paths = basename(name) === name ? folders.filter(Boolean).map((dir) => resolve(dir, name)) : [name];
  const endings = isWindows ? ['.exe', '.bat', '.cmd', ''] : [''];
  return paths.flatMap((path) => endings.map((ending) => path + ending)).find(isProgram);
}

/**
 * A PATH variable that starts with these folders, to spread into an environment.
 * @param {string[]} folders
 * @param {NodeJS.ProcessEnv} env
 */
export function pathWith(folders, env = process.env) {
  const key = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return { [key]: [...folders, env[key]].join(delimiter) };
}

/**
 * Windows runs batch files only through a shell, which takes one line.
 * @param {string} program
 * @param {string[]} args
 */
function commandLine(program, args) {
  const shell = isWindows && /\.(bat|cmd)$/i.test(program);
  if (!shell) return { program, args, shell };
  return { program: [program, ...args].map((word) => `"${word}"`).join(' '), args: [], shell };
}

/** @type {Set<import('node:child_process').ChildProcess>} */
const children = new Set();

/** Passes interruptions on, so that no installer or server outlives this process. */
export function forwardSignals() {
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.once(signal, () => {
      for (const child of children) child.kill(signal);
      process.kill(process.pid, signal);
    });
  }
}

/**
 * Runs a program to its end. Its output goes to stderr unless `stdout` is set.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} options
 * @returns {Promise<void>}
 */
export function run(program, args, { env, cwd = root, stdout = false } = {}) {
  const line = commandLine(program, args);
  return new Promise((done, fail) => {
    const child = spawn(line.program, line.args, {
      cwd,
      env,
      shell: line.shell,
      stdio: ['ignore', stdout ? 1 : 2, 2],
    });
    children.add(child);
    child.on('error', (error) => fail(new SetupError(`${program} did not start: ${error.message}`)));
    child.on('close', (code, signal) => {
      children.delete(child);
      if (code === 0) return done();
      const command = [basename(program), ...args.slice(0, 3)].join(' ');
      fail(new SetupError(`\`${command}${args.length > 3 ? ' …' : ''}\` ended with ${signal ?? code}.`));
    });
  });
}

/**
 * What a quick program prints, or undefined if it is missing or fails.
 * @param {string | undefined} program
 * @param {string[]} args
 * @param {{ env?: NodeJS.ProcessEnv, input?: string }} options
 */
export function outputOf(program, args, options = {}) {
  if (!program) return undefined;
  const line = commandLine(program, args);
  const result = spawnSync(line.program, line.args, {
    ...options,
    cwd: root,
    shell: line.shell,
    encoding: 'utf8',
  });
  return result.status === 0 ? result.stdout : undefined;
}

/**
 * The version that a program reports, as `major * 100 + minor`; 0 if it does not run.
 * @param {string | undefined} program
 * @param {NodeJS.ProcessEnv} [env]
 */
export function versionOf(program, env) {
  const match = outputOf(program, ['--version'], { env })?.match(/(\d+)\.(\d+)/);
  return match ? Number(match[1]) * 100 + Number(match[2]) : 0;
}

/** @param {string} path */
export const readIfPresent = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

/**
 * Replaces a file in one step, so that nobody reads half of it, and leaves an equal one alone.
 * @param {string} path
 * @param {string | Uint8Array} contents
 */
export function writeWhole(path, contents) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  writeFileSync(draft, contents);
  renameSync(draft, path);
}
