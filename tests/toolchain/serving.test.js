import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../toolchain/system.js';

test.each(['web/playground', 'web/examples'])(
  'with %s as its root, the server styles the examples',
  async (folder) => {
    const server = await createServer({
      configFile: join(root, 'toolchain/playground.config.js'),
      root: join(root, folder),
      cacheDir: join(root, 'build/vite-serving'),
      logLevel: 'silent',
      optimizeDeps: { noDiscovery: true },
      server: { host: '127.0.0.1', port: 0, watch: null, preTransformRequests: false },
    });
    onTestFinished(() => server.close());
    const [address] = (await server.listen()).resolvedUrls.local;
    const page = await fetch(new URL(folder === 'web/examples' ? '/' : '/examples/level-editor', address));
    const [, link] = (await page.text()).match(/href="([^"]*examples\.css)"/);
    const sheet = await fetch(new URL(link, page.url), { headers: { accept: 'text/css' } });
    expect(sheet.headers.get('content-type')).toMatch(/^text\/css/);
  },
);
