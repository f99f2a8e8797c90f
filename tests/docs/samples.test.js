// Runs every js and ts block of the manual against dist/: in Chromium if it needs a page, otherwise in Node.
// A comment after a console.log must be what it prints.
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
import { bearsOut, claimsIn, samplesOf, withClaimsRecorded } from './samples.js';

const NEEDS_PAGE = /\b(document|window)\.|requestAnimationFrame|OffscreenCanvas|gridstrike\/editor|'phaser'/;

const pages = [...readdirSync(root), ...readdirSync(join(root, 'docs')).map((file) => `docs/${file}`)].filter(
  (file) => file.endsWith('.md'),
);

const samples = pages.flatMap(samplesOf);
// What worked in the first release must keep working. Those that the manual still has need not run twice.
const released = samplesOf('tests/fixtures/version-1/samples.md').filter(
  (old) => !samples.some(({ code }) => code === old.code),
);

// Inside the package, its own name resolves to dist/.
const scratch = mkdtempSync(join(root, 'build/samples-'));
let browser;

afterAll(async () => {
  await (await browser)?.close();
  rmSync(scratch, { recursive: true });
});

async function runInNode(folder, { code, loader }) {
  const script = await transform(withClaimsRecorded(code), { loader, target: 'node20' });
  writeFileSync(join(folder, 'sample.js'), script.code);
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['sample.js'], {
    cwd: folder,
    timeout: 30_000,
  });
  expect(stderr).not.toMatch(/Assertion failed/);
  const [claims, printed] = [claimsIn(code), JSON.parse(stdout.trim().split('\n').at(-1))];
  expect(printed.map((text, at) => (bearsOut(text, claims[at]) ? claims[at] : text))).toEqual(claims);
}

async function runInPage(folder, { code, loader }) {
  expect(claimsIn(code), 'What a page prints is not compared').toEqual([]);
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

test('there are samples, and claims in them', () => {
  expect(samples.flatMap(({ code }) => claimsIn(code)).length).toBeGreaterThan(0);
  expect(released.length).toBeGreaterThan(0);
});

test.for([
  ['15', '5'],
  ['1 4', '14'],
  ['', 'true'],
  ['2x5', '2.5'],
  ["28.65 [ 'warn' ]", '28.55… [ … ]'],
])('printing "%s" does not bear out "%s"', ([printed, claim]) => {
  expect(bearsOut(printed, claim)).toBe(false);
});

test.for([...samples, ...released].map((sample) => [sample.name, sample]))('%s', async ([name, sample]) => {
  const folder = join(scratch, name.replace(/\W/g, '-'));
  mkdirSync(folder);
  await (NEEDS_PAGE.test(sample.code) ? runInPage : runInNode)(folder, sample);
});

test.for(pages)('%s links only to files that exist', (page) => {
  const text = readFileSync(join(root, page), 'utf8').replace(/```.*?```/gs, '');
  const targets = [...text.matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, page, '..', target)))).toEqual([]);
});
