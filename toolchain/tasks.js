// What each npm script does.
import { realpathSync } from 'node:fs';
import { runNativeTests } from './cmake.js';
import { forwardSignals, isCI, root, run, say, SetupError } from './system.js';
import { chromium, firefox, javaScriptCore } from './browsers.js';
import { buildBundle, buildPackage } from './build.js';
import { ensureDependencies, runBin } from './dependencies.js';
import { buildEngine } from './engine.js';
import { emscripten } from './emscripten.js';
import { format, lint } from './lint.js';
import { checkNeeds, ensure, whyNot } from './needs.js';
import { tools } from './tools.js';

/** @typedef {import('./needs.js').Need<unknown>} Need */

const PAGE = ['--config', 'toolchain/playground.config.js'];

/** @param {string[]} args */
async function buildSite(args) {
  await buildEngine();
  await runBin('vite', ['build', ...PAGE, ...args]);
}

/** Gives the notice to show if the tests cannot run here. */
async function testNatively() {
  const reason = await whyNot(tools.compiler);
  return reason ? `The native tests were skipped. ${reason}` : runNativeTests();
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
    await ensure(chromium);
    await buildPackage();
    const skipped = args.length === 0 && (await testNatively());
    await runBin('vitest', ['run', '--project=!package', ...args]).finally(() => skipped && say(skipped));
  },
  'test:native': () => testNatively().then((skipped) => skipped && say(skipped)),
  async 'test:package'(args) {
    await ensure(chromium);
    await ensure(firefox);
    const reason = await whyNot(javaScriptCore);
    if (reason) say(`The test in WebKit will be skipped. ${reason}`);
    await buildPackage();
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
  api: () => buildPackage({ report: 'refresh' }),
  async docs(args) {
    await buildEngine();
    await runBin('typedoc', args);
  },
  prepare: () => buildPackage(),
};

const TO_BUILD = [emscripten, tools.cmake, tools.generator];
const onlyInCI = (/** @type {Need} */ need) => (isCI ? [need] : []);

/**
 * What each task cannot do without, where that is not just `TO_BUILD`.
 * @type {Record<string, Need[]>}
 */
const needs = {
  'build:js': [],
  test: [...TO_BUILD, chromium, ...onlyInCI(tools.compiler)],
  'test:native': [tools.cmake, tools.generator, ...onlyInCI(tools.compiler)],
  'test:package': [...TO_BUILD, chromium, firefox, ...onlyInCI(javaScriptCore)],
  format: [tools.clangFormat],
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
    checkNeeds(needs[name] ?? TO_BUILD);
    await ensureDependencies();
    await tasks[name](args);
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
