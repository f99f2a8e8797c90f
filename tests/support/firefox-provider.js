// Lets Vitest run tests in an installed Firefox, which its own providers cannot drive without a further program.
import { defineBrowserProvider } from '@vitest/browser';
import { launchFirefox } from './browsers.js';

/** Presses keys given as `userEvent.keyboard` takes them: `a`, `{Enter}`, `{Shift>}` to hold and `{/Shift}` to let go. */
async function pressKeys({ keyboard }, text) {
  for (const [letter, released, key = letter, held] of text.matchAll(/\{(\/)?(\w+)(>)?\}|./g))
    await keyboard[released ? 'up' : held ? 'down' : 'press'](key);
  return { unreleased: [] };
}

function providerFactory(project) {
  let browser, page;
  project.browser.registerCommand('__vitest_keyboard', (_, text) => pressKeys(page, text));
  const finger = async (type, point) => {
    await page.touchscreen[`touch${type}`](...(point ? [point.x, point.y] : []));
  };
  return {
    name: 'firefox',
    supportsParallelism: false,
    getCommandsContext: () => ({ page, finger }),
    async openPage(_, address) {
      // Reporting every request for a module would take most of the run.
      browser ??= await launchFirefox({ networkEnabled: false });
      page = await browser.newPage();
      await page.setViewport({ width: 1280, height: 800 });
      await page.goto(address, { timeout: 0 });
    },
    close: () => browser?.close(),
  };
}

export const inFirefox = () => ({
  enabled: true,
  headless: true,
  screenshotFailures: false,
  provider: defineBrowserProvider({ name: 'firefox', providerFactory }),
  instances: [{ browser: 'firefox' }],
});
