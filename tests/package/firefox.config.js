// Runs in Firefox the editor's tests, and the level readers', as its JSON, decoders and regular expressions are not V8's.
import { defineConfig } from 'vitest/config';
import { root } from '../../toolchain/system.js';
import base from '../../vitest.config.js';
import { FIXTURES } from '../api/formats/fixture-files.js';
import { inFirefox } from '../support/firefox-provider.js';

const inChromium = base.test.projects.find(({ test }) => test.name === 'browser');

const fixtureFiles = {
  name: 'fixture-files',
  load: (id) =>
    id.endsWith('/fixture-files.js') ? `export const FIXTURES = ${JSON.stringify(FIXTURES)};` : null,
};

const project = (name, files, settings) => ({
  root,
  cacheDir: `build/vite-firefox-${name}`,
  resolve: inChromium.resolve,
  ...settings,
  test: { ...inChromium.test, name, ...files, browser: { ...inChromium.test.browser, ...inFirefox() } },
});

export default defineConfig({
  root,
  test: {
    projects: [
      project(
        'readers',
        {
          include: ['tests/api/formats/*.test.js'],
          // These need Node's files, programs or zlib.
          exclude: ['**/{corpus,export,fuzz,limits}.test.js'],
        },
        { plugins: [fixtureFiles] },
      ),
      project(
        'editor',
        { include: ['tests/browser/{documents,editing,files,input,map,playing}.test.js'] },
        { plugins: inChromium.plugins, optimizeDeps: inChromium.optimizeDeps },
      ),
    ],
  },
});
