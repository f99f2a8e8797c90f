// Runs tests/browser in the installed Firefox, which Vitest's own providers cannot drive.
import { defineConfig } from 'vitest/config';
import { playwright } from '@vitest/browser-playwright';
import { root } from '../../toolchain/system.js';
import base from '../../vitest.config.js';
import { launchFirefox } from '../support/browsers.js';

/** Presses keys given as `userEvent.keyboard` takes them: `a`, `{Enter}`, `{Shift>}` to hold and `{/Shift}` to let go. */
async function pressKeys({ keyboard }, text) {
  for (const [letter, released, key = letter, held] of text.matchAll(/\{(\/)?(\w+)(>)?\}|./g))
    await keyboard[released ? 'up' : held ? 'down' : 'press'](key);
  return { unreleased: [] };
}

function providerFactory(project) {
  let browser, page;
  project.browser.registerCommand('__vitest_keyboard', (_, text) => pressKeys(page, text));
  project.browser.registerCommand('click', (_, x, y, count) => page.mouse.click(x, y, { count }));
  return {
    name: 'puppeteer',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_, address) {
      page = await (browser ??= await launchFirefox()).newPage();
      await page.setViewport({ width: 1280, height: 800 });
      await page.goto(address);
    },
    close: () => browser?.close(),
  };
}

const project = base.test.projects.find(({ test }) => test.name === 'browser');

export default defineConfig({
  ...project,
  root,
  test: {
    ...project.test,
    browser: {
      ...project.test.browser,
      screenshotFailures: false,
      provider: { ...playwright(), name: 'puppeteer', providerFactory },
      instances: [{ browser: 'firefox' }],
    },
  },
});
