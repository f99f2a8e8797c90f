import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isWindows, root } from '../../toolchain/system.js';

/** What game/src/play.js finds, worked out by hand. */
export const PLAYED = {
  path: { status: 'found', cost: 6, xy: [0, 0, 0, 1, 0, 2, 1, 2, 2, 2, 2, 1, 2, 0] },
  range: { attack: [0], warn: [1] },
  tick: { events: ['enter', 'attack'], health: 7 },
};

/** The same from game/src/everything.js, which also uses the entries beyond the core. */
export const PLAYED_WITH_EVERYTHING = { ...PLAYED, levelWidth: 3, pooledCost: 6 };

/** What game/src/paths.js finds, worked out by hand. */
export const PLAYED_PATHS = {
  path: 6,
  search: 6,
  field: 6,
  range: [0, 1, 2],
  route: 2,
  sees: false,
  cells: 5,
  pixel: 80,
};

export const scratchFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'gridstrike-')));

// A user's shell has none of the settings of the npm script and the test runner that started us.
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|config_(local_)?prefix)|VITEST|NODE_ENV$|TEST$)/.test(name),
  ),
);

/** Runs a program in `cwd`, and returns what it printed, which a failure's message includes too. */
export async function runIn(cwd, program, args, options = {}) {
  try {
    return await promisify(execFile)(program, args, { cwd, env: userEnv, maxBuffer: 64 << 20, ...options });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export const npm = async (args, cwd) => (await runIn(cwd, 'npm', args, { shell: isWindows })).stdout;

/** Runs one of this checkout's development tools as if the game had installed it. */
export const runTool = (cwd, name, args) =>
  runIn(cwd, join(root, 'node_modules/.bin', name), args, { shell: isWindows });

export const runNode = async (cwd, ...args) => JSON.parse((await runIn(cwd, process.execPath, args)).stdout);

export async function installGame(folder, source) {
  cpSync(join(import.meta.dirname, 'game'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "name": "game", "private": true, "type": "module" }');
  await npm(['install', '--prefer-offline', '--no-audit', '--no-fund', source], folder);
  return folder;
}
