// What each npm script does.
import { realpathSync } from 'node:fs';
import { runNativeTests } from './cmake.js';
import { forwardSignals, root, run, say, SetupError } from './system.js';
import { ensureChromium, ensureFirefox } from './browsers.js';
import { buildApiReport, buildBundle, buildPackage } from './build.js';
import { ensureDependencies, runBin } from './dependencies.js';
import { buildEngine } from './engine.js';
import { format, lint } from './lint.js';

const PAGE = ['--config', 'toolchain/playground.config.js'];

/** @param {string[]} args */
async function buildSite(args) {
  await buildEngine();
  await runBin('vite', ['build', ...PAGE, ...args]);
}

/** @type {Record<string, (args: string[]) => Promise<unknown>>} */
const tasks = {
  async build() {
    await buildPackage();
    await buildSite([]);
  },
  'build:wasm': buildEngine,
  'build:js': buildBundle,
  'build:site': buildSite,
  async start(args) {
    await buildEngine();
    await runBin('vite', [...PAGE, ...args]);
  },
  async test(args) {
    await buildPackage();
    await ensureChromium();
    if (args.length === 0) await runNativeTests();
    await runBin('vitest', ['run', '--project=!package', ...args]);
  },
  'test:native': runNativeTests,
  async 'test:package'(args) {
    await buildPackage();
    await ensureChromium();
    await ensureFirefox();
    await runBin('vitest', ['run', '--project=package', ...args]);
  },
  async bench(args) {
    await buildEngine();
    await buildBundle();
    await run(process.execPath, ['tests/bench/run.js', ...args], { stdout: true });
  },
  async course(args) {
    await buildEngine();
    await buildBundle();
    await run(process.execPath, ['tests/course/draw.js', ...args], { stdout: true });
  },
  lint,
  format,
  api: () => buildApiReport({ refresh: true }),
  async docs(args) {
    await buildEngine();
    await runBin('typedoc', args);
  },
  prepare: buildPackage,
};

/** npm also prepares a checkout whose own dependencies it has just installed, which needs no build. */
function isInstallInCheckout() {
  const { npm_command: command = '', INIT_CWD: startedIn } = process.env;
  return /^(ci|install)/.test(command) && startedIn !== undefined && realpathSync(startedIn) === root;
}

const [name, ...args] = process.argv.slice(2);
try {
  if (!Object.hasOwn(tasks, name)) throw new SetupError(`The tasks are ${Object.keys(tasks).join(', ')}.`);
  if (name !== 'prepare' || !isInstallInCheckout()) {
    forwardSignals();
    await ensureDependencies();
    await tasks[name](args);
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
