// Real browsers and a static server, for tests that run in Node and drive a page.
import { createServer } from 'node:http';
import sirv from 'sirv';
import { onTestFinished } from 'vitest';
import { chromium, chromiumFlags, firefox } from '../../toolchain/browsers.js';

export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Serves a folder under `base` until the test ends, and returns its address. */
export async function serve(folder, { base = '/', headers = {} } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${base}`;
}

export async function launchChromium() {
  const playwright = await import('playwright');
  return playwright.chromium.launch({ executablePath: chromium.find(), args: chromiumFlags });
}

/** Playwright drives only its own patched Firefox, so Puppeteer drives the installed one. */
export async function launchFirefox() {
  const { launch } = await import('puppeteer-core');
  const extraPrefsFirefox = { 'network.dns.disabled': true };
  return launch({ browser: 'firefox', executablePath: firefox.find(), extraPrefsFirefox, timeout: 120_000 });
}

/** Opens a page until the test ends. `problems` gathers its errors and its failed requests. */
export async function openPage(browser, address) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const problems = [];
  const note = (problem) => /favicon/.test(problem) || problems.push(problem);
  page.on('pageerror', (error) => note(error.message));
  page.on('console', (line) => line.type() === 'error' && note(`${line.text()} (${line.location().url})`));
  page.on(
    'response',
    (response) => response.status() >= 400 && note(`${response.status()} ${response.url()}`),
  );
  await page.goto(address);
  return { page, problems };
}
