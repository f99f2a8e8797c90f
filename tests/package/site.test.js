import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../toolchain/system.js';
import { launchChromium, openPage, serve } from '../support/browsers.js';
import { npm, scratchFolder } from './game.js';

test('the built playground and examples run from a sub-path', async () => {
  const site = scratchFolder();
  onTestFinished(() => rmSync(site, { recursive: true }));
  await npm(['run', 'build:site', '--', '--outDir', site], root);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const address = await serve(site, { base: '/some/where/' });
  const { page, problems } = await openPage(browser, address);
  const picture = () =>
    page
      .locator('canvas')
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const pictures = new Set();
  await expect.poll(async () => pictures.add(await picture()).size, { timeout: 30_000 }).toBeGreaterThan(2);

  await page.goto(`${address}examples/`);
  const links = await page.locator('a').evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toContain(`${address}examples/skirmish/`);
  for (const link of links) {
    await page.goto(link);
    await page.locator('canvas').first().waitFor();
  }
  expect(problems).toEqual([]);
});
