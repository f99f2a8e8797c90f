import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { root } from '../../toolchain/system.js';
import { launchChromium, launchFirefox, openPage, serve, STRICT_POLICY } from '../support/browsers.js';
import { PLAYED, PLAYED_PATHS, PLAYED_WITH_EVERYTHING, runTool, userEnv } from './game.js';

const game = inject('game');
const PLAYED_IN_PAGE = { ...PLAYED_WITH_EVERYTHING, editor: { width: 4, workerAnswered: true }, draws: true };
const under = (policy) => ({ headers: { 'content-security-policy': policy } });

/** Writes a page that holds only this script, and returns its name. */
function writePage(script, type = 'module') {
  const name = `${script.match(/\w+/g).join('-')}.html`;
  writeFileSync(join(game, name), `<!doctype html><body><script type="${type}" src="${script}"></script>`);
  return name;
}

const pageWith = async (script, { type, ...options } = {}) =>
  (await serve(game, options)) + writePage(script, type);

async function expectPlayed(browser, address, expected, tolerated = /^$/) {
  const { page, problems } = await openPage(browser, address);
  expect(await page.evaluate('globalThis.played'), problems.join('\n')).toEqual(expected);
  expect(problems.filter((problem) => !tolerated.test(problem))).toEqual([]);
}

function startViteServer() {
  const vite = join(root, 'node_modules/vite/bin/vite.js');
  const server = spawn(process.execPath, [vite, '--host', '127.0.0.1'], { cwd: game, env: userEnv });
  onTestFinished(() => server.kill());
  return new Promise((done, fail) => {
    let printed = '';
    server.stdout.on('data', (text) => {
      const address = stripVTControlCharacters((printed += text)).match(/http:\/\/[\d.:]+\//);
      if (address) done(address[0]);
    });
    server.on('exit', () => fail(new Error(`Vite stopped:\n${printed}`)));
  });
}

async function runWebpack(entry, folder) {
  const stats = await new Promise((done, fail) => {
    const config = { context: game, entry, mode: 'production', output: { path: join(game, folder) } };
    webpack(config, (error, stats) => (error ? fail(error) : done(stats.toJson())));
  });
  const aboutSize = /size limit|performance recommendations/;
  expect([...stats.errors, ...stats.warnings].filter(({ message }) => !aboutSize.test(message))).toEqual([]);
}

// The pool tries a blob first, and a browser reports its refusal.
const BLOB_REFUSED = /blob:/;

// The game holds every entry, the editor too, in one chunk. weight.test.js is what watches the size.
const LARGE_CHUNK = /\[plugin builtin:vite-reporter\]\s+\(!\) Some chunks are larger .*(\n- .*)+/;

describe('bundlers, with no settings', () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  async function expectBundlePlays(addressWith) {
    await expectPlayed(browser, await addressWith({}), PLAYED_IN_PAGE);
    await expectPlayed(browser, await addressWith(under(STRICT_POLICY)), PLAYED_IN_PAGE, BLOB_REFUSED);
  }

  test("Vite's server", async () => {
    await expectPlayed(browser, await startViteServer(), PLAYED_IN_PAGE);
  });

  test("Vite's build, under a strict policy too", async () => {
    const { stderr } = await runTool(game, 'vite', ['build', '--outDir', 'vite']);
    expect(stripVTControlCharacters(stderr).replace(LARGE_CHUNK, '').trim()).toBe('');
    await expectBundlePlays((options) => serve(join(game, 'vite'), options));
  });

  test('webpack, under a strict policy too', async () => {
    await runWebpack('./src', 'webpack');
    await expectBundlePlays((options) => pageWith('webpack/main.js', { type: '', ...options }));
  });

  test('the slim entry under Vite and webpack', async () => {
    const { build } = await import('vite');
    const rolldownOptions = { input: join(game, writePage('./slim-vite.js')) };
    await build({ root: game, logLevel: 'warn', build: { outDir: 'slim-vite', rolldownOptions } });
    await expectPlayed(browser, `${await serve(join(game, 'slim-vite'))}slim-vite-js.html`, PLAYED);

    await runWebpack('./slim-webpack.js', 'slim-webpack');
    await expectPlayed(browser, await pageWith('slim-webpack/main.js', { type: '' }), PLAYED);
  });

  test('the paths entry under Vite, webpack and esbuild', async () => {
    const { build } = await import('vite');
    const page = writePage('./paths-bundled.js');
    const rolldownOptions = { input: join(game, page) };
    await build({ root: game, logLevel: 'warn', build: { outDir: 'paths-vite', rolldownOptions } });
    await expectPlayed(browser, (await serve(join(game, 'paths-vite'))) + page, PLAYED_PATHS);

    await runWebpack('./paths-bundled.js', 'paths-webpack');
    await runTool(game, 'esbuild', ['paths-bundled.js', '--bundle', '--outfile=paths-esbuild/main.js']);
    for (const folder of ['paths-webpack', 'paths-esbuild'])
      await expectPlayed(browser, await pageWith(`${folder}/main.js`, { type: '' }), PLAYED_PATHS);
  });

  test('esbuild', async () => {
    const { stderr } = await runTool(game, 'esbuild', ['src/index.js', '--bundle', '--outdir=esbuild']);
    expect(stderr).not.toMatch(/warning/i);
    // esbuild copies no worker files, so the editor does that work on the page.
    const expected = { ...PLAYED_IN_PAGE, editor: { width: 4, workerAnswered: false } };
    await expectPlayed(browser, await pageWith('esbuild/index.js', { type: '' }), expected);
  });
});

describe.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])('%s, with no bundler', (_, launch) => {
  let browser;
  beforeAll(async () => void (browser = await launch()), 180_000);
  afterAll(() => browser?.close());

  test('a module script', async () => {
    await expectPlayed(browser, await pageWith('plain.js'), PLAYED_IN_PAGE);
  });

  test('a strict Content-Security-Policy', async () => {
    await expectPlayed(
      browser,
      await pageWith('plain.js', under(STRICT_POLICY)),
      PLAYED_IN_PAGE,
      BLOB_REFUSED,
    );
  });

  test('the slim entry', async () => {
    await expectPlayed(browser, await pageWith('slim.js', under(STRICT_POLICY)), PLAYED);
  });

  test('the paths entry', async () => {
    await expectPlayed(browser, await pageWith('paths.js', under(STRICT_POLICY)), PLAYED_PATHS);
  });

  test('a pool with a workerUrl, right or wrong, asks for no blob', async () => {
    const address = await pageWith('pool-url.js', under(STRICT_POLICY));
    await expectPlayed(browser, address, [3, 'load-failed'], /missing\.js/);
  });

  test("a game's own worker", async () => {
    const { page } = await openPage(browser, await pageWith('src/play.js'));
    const played = await page.evaluate(`new Promise((done, fail) => Object.assign(
      new Worker('in-worker.js', { type: 'module' }), { onmessage: ({ data }) => done(data), onerror: fail }))`);
    expect(played).toEqual(PLAYED);
  });

  test('a policy that forbids WebAssembly gets advice', async () => {
    const { page } = await openPage(browser, await pageWith('slim.js', under("default-src 'self'")));
    const refusal = await page.evaluate('played.catch(({ code, message }) => `${code}: ${message}`)');
    expect(refusal).toMatch(/^load-failed: .*Add 'wasm-unsafe-eval'/s);
  });
});
