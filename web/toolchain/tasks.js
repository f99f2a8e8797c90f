// What each npm script does. Modules that need npm's dependencies are imported once those are installed.
import { realpathSync } from 'node:fs';
import { runNativeTests } from '../../cpp/toolchain/cmake.js';
import { forwardSignals, root, run, say, SetupError } from '../../cpp/toolchain/system.js';
import { ensureChromium } from './browsers.js';
import { ensureDependencies, runBin } from './dependencies.js';
import { buildEngine } from './engine.js';
import { format, lint } from './lint.js';

const PAGE = ['--config', 'web/toolchain/playground.config.js'];

const buildBundle = async () => (await import('./bundle.js')).buildBundle();

async function build() {
  await buildEngine();
  await buildBundle();
  await (await import('./declarations.js')).buildDeclarations();
}

/** @type {Record<string, (args: string[]) => Promise<unknown>>} */
const tasks = {
  build,
  'build:wasm': buildEngine,
  'build:js': buildBundle,
  async 'build:site'(args) {
    await buildEngine();
    await runBin('vite', ['build', ...PAGE, ...args]);
  },
  async start(args) {
    await buildEngine();
    await runBin('vite', [...PAGE, ...args]);
  },
  async test(args) {
    await build();
    await ensureChromium();
    if (args.length === 0) await runNativeTests();
    await runBin('vitest', ['run', '--project=!package', ...args]);
  },
  'test:native': runNativeTests,
  async bench(args) {
    await buildEngine();
    await buildBundle();
    await run(process.execPath, ['tests/bench/run.js', ...args], { stdout: true });
  },
  lint,
  format,
  prepare: build,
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
