import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../cpp/toolchain/system.js';
import { launchChromium, openPage, serve } from '../support/browsers.js';
import { npm, scratchFolder } from './game.js';

test('the built playground runs from a sub-path', async () => {
  const site = scratchFolder();
  onTestFinished(() => rmSync(site, { recursive: true }));
  await npm(['run', 'build:site', '--', '--outDir', site], root);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, problems } = await openPage(browser, await serve(site, { base: '/some/where/' }));
  const picture = () =>
    page
      .locator('canvas')
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const pictures = new Set();
  await expect.poll(async () => pictures.add(await picture()).size, { timeout: 30_000 }).toBeGreaterThan(2);
  expect(problems).toEqual([]);
});
