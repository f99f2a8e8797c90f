import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { javaScriptCore } from '../../toolchain/browsers.js';
import { launchChromium, launchFirefox, openPage, serve } from '../support/browsers.js';
import { GOLDEN_HASH } from '../support/golden-world.js';
import { skipUnless } from '../support/skip.js';
import { runIn, runNode } from './game.js';

const game = inject('game');

const HASH = `(async () => {
  const api = await import('./node_modules/gridstrike/dist/index.js');
  await api.init();
  return (await import('./golden-world.js')).goldenHash(api);
})()`;

beforeAll(() => {
  copyFileSync(new URL('../support/golden-world.js', import.meta.url), join(game, 'golden-world.js'));
  writeFileSync(join(game, 'empty.html'), '<!doctype html>');
});

// V8 has two compilers for WebAssembly, and a game runs the code of one and then the other.
test.each(['--no-liftoff', '--liftoff-only'])('the golden world hash holds in Node with %s', async (flag) => {
  const script = `console.log(JSON.stringify(await ${HASH}))`;
  expect(await runNode(game, flag, '--input-type=module', '-e', script)).toBe(GOLDEN_HASH);
});

test.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])('the golden world hash holds in %s', async (_, launch) => {
  const browser = await launch();
  onTestFinished(() => browser.close());
  const { page } = await openPage(browser, `${await serve(game)}empty.html`);
  expect(await page.evaluate(HASH)).toBe(GOLDEN_HASH);
});

// The shell has no console, and no DecompressionStream, so it takes the engine as a file.
test('the golden world hash holds in WebKit', async (context) => {
  const jsc = javaScriptCore.find();
  skipUnless(context, jsc, "WebKit's jsc is not installed.");
  const script = `
    import * as api from './node_modules/gridstrike/dist/slim.js';
    import { goldenHash } from './golden-world.js';
    globalThis.console = { log: print, error: printErr };
    await api.init(readFile('node_modules/gridstrike/dist/assets/gridstrike.wasm', 'binary'));
    print(goldenHash(api));`;
  writeFileSync(join(game, 'webkit.js'), script);
  expect((await runIn(game, jsc, ['-m', 'webkit.js'])).stdout.trim()).toBe(GOLDEN_HASH);
});
