// The examples as `npm start` serves them, each in a window of its own.
import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../toolchain/system.js';
import { launchChromium } from '../support/browsers.js';

async function start(folder) {
  const server = await createServer({
    configFile: join(root, 'toolchain/playground.config.js'),
    root: join(root, folder),
    cacheDir: join(root, 'build/vite-serving'),
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

test('the examples are styled, and after Back and Forward the level editor is locked exactly if its box is ticked', async () => {
  const [address, browser] = await Promise.all([start('web/examples'), launchChromium()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const rulesIn = ({ sheet }) => sheet.cssRules.length;
  await page.goto(address);
  expect(await page.locator('link[href$="examples.css"]').evaluate(rulesIn)).toBeGreaterThan(0);

  await page.locator('a[href*="level-editor"]').click();
  const box = page.locator('fieldset:enabled #lock');
  const isLocked = () => page.locator('gridstrike-editor').evaluate(({ readonly }) => readonly);
  await box.check();
  await page.goBack();
  await page.goForward();
  await expect
    .poll(async () => [await box.isChecked(), await isLocked()], { timeout: 15_000 })
    .toEqual([true, true]);
  await box.click();
  expect(await isLocked()).toBe(false);
});
