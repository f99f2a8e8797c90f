import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { sourceAliases } from './toolchain/aliases.js';
import { chromium, chromiumFlags } from './toolchain/browsers.js';

const launchOptions = { executablePath: chromium.find(), args: chromiumFlags };

/**
 * @param {string} name The project, and its folder in tests/.
 * @param {import('vitest/node').ProjectConfig} settings
 */
const testsOf = (name, settings = {}) => ({
  name,
  include: [`tests/${name}/**/*.test.js`],
  testTimeout: 60_000,
  hookTimeout: 60_000,
  ...settings,
});

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    projects: [
      { resolve: { alias: sourceAliases }, test: testsOf('api') },
      { test: testsOf('toolchain') },
      // These import the built package, which Vitest is to load as it is.
      { test: testsOf('docs') },
      { test: testsOf('worker', { server: { deps: { external: [/\/dist\//] } } }) },
      { test: testsOf('package', { globalSetup: 'tests/package/set-up.js', testTimeout: 180_000 }) },
      {
        resolve: { alias: sourceAliases },
        // A dependency that is found late reloads the page in the middle of a test.
        optimizeDeps: { entries: ['tests/browser/**/*.test.js', 'web/playground/index.html'] },
        test: testsOf('browser', {
          browser: {
            enabled: true,
            headless: true,
            viewport: { width: 1280, height: 800 },
            provider: playwright({ launchOptions }),
            instances: [{ browser: 'chromium' }],
          },
        }),
      },
    ],
  },
});
