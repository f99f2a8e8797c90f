// Runs every js and ts block of the manual against dist/: in Chromium if it needs a page, otherwise in Node.
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build, transform } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { root } from '../../toolchain/system.js';
import { launchChromium, openPage, serve } from '../support/browsers.js';

const NEEDS_PAGE = /\b(document|window)\.|requestAnimationFrame|OffscreenCanvas|gridstrike\/editor|'phaser'/;

const pages = [...readdirSync(root), ...readdirSync(join(root, 'docs')).map((file) => `docs/${file}`)].filter(
  (file) => file.endsWith('.md'),
);

const samples = pages.flatMap((page) => {
  const text = readFileSync(join(root, page), 'utf8');
  return [...text.matchAll(/^( *)```(js|ts)\r?\n(.*?)^\1```/gms)].map(({ 2: loader, 3: code, index }) => ({
    name: `${page}:${text.slice(0, index).split('\n').length}`,
    loader,
    code,
  }));
});

// Inside the package, its own name resolves to dist/.
const scratch = mkdtempSync(join(root, 'build/samples-'));
let browser;

afterAll(async () => {
  await (await browser)?.close();
  rmSync(scratch, { recursive: true });
});

async function runInNode(folder, { code, loader }) {
  writeFileSync(join(folder, 'sample.js'), (await transform(code, { loader, target: 'node20' })).code);
  const { stderr } = await promisify(execFile)(process.execPath, ['sample.js'], {
    cwd: folder,
    timeout: 30_000,
  });
  expect(stderr).not.toMatch(/Assertion failed/);
}

async function runInPage(folder, { code, loader }) {
  const stdin = { contents: code, loader, resolveDir: folder };
  const outfile = join(folder, 'sample.js');
  await build({ stdin, outfile, bundle: true, format: 'esm', target: 'es2022', tsconfigRaw: {} });
  writeFileSync(
    join(folder, 'index.html'),
    '<!doctype html><canvas></canvas><gridstrike-editor></gridstrike-editor>',
  );
  const { page, problems } = await openPage(await (browser ??= launchChromium()), await serve(folder));
  await page.evaluate("import('./sample.js').then(() => new Promise(requestAnimationFrame))");
  expect(problems).toEqual([]);
}

test('the manual has samples', () => {
  expect(samples.length).toBeGreaterThan(0);
});

test.for(samples.map((sample) => [sample.name, sample]))('%s', async ([name, sample]) => {
  const folder = join(scratch, name.replace(/\W/g, '-'));
  mkdirSync(folder);
  await (NEEDS_PAGE.test(sample.code) ? runInPage : runInNode)(folder, sample);
});

test.for(pages)('%s links only to files that exist', (page) => {
  const text = readFileSync(join(root, page), 'utf8').replace(/```.*?```/gs, '');
  const targets = [...text.matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, page, '..', target)))).toEqual([]);
});
