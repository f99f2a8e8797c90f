// Runs the level readers' tests in Firefox, whose JSON, decoders and regular expressions are not V8's.
import { defineBrowserProvider } from '@vitest/browser';
import { defineConfig } from 'vitest/config';
import { sourceAliases } from '../../toolchain/aliases.js';
import { root } from '../../toolchain/system.js';
import { FIXTURES } from '../api/formats/fixture-files.js';
import { launchFirefox } from '../support/browsers.js';

/** Vitest's own providers cannot drive an installed Firefox without a further program. */
function installedFirefox() {
  let browser;
  return {
    name: 'firefox',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_, address) {
      browser ??= await launchFirefox();
      await (await browser.newPage()).goto(address, { timeout: 0 });
    },
    close: () => browser?.close(),
  };
}

const fixtureFiles = {
  name: 'fixture-files',
  load: (id) =>
    id.endsWith('/fixture-files.js') ? `export const FIXTURES = ${JSON.stringify(FIXTURES)};` : null,
};

export default defineConfig({
  root,
  cacheDir: 'build/vite-firefox',
  plugins: [fixtureFiles],
  resolve: { alias: sourceAliases },
  test: {
    include: ['tests/api/formats/*.test.js'],
    // These need Node's files, programs or zlib.
    exclude: ['**/{corpus,export,fuzz,limits}.test.js'],
    testTimeout: 60_000,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: defineBrowserProvider({ name: 'firefox', providerFactory: installedFirefox }),
      instances: [{ browser: 'firefox' }],
    },
  },
});
