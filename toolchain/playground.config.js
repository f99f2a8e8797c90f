import { existsSync, readdirSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { build, defineConfig, normalizePath } from 'vite';
import { root } from './system.js';
import { sourceAliases } from './aliases.js';

/** @type {import('vite').Plugin} */
const serveExamples = {
  name: 'serve-examples',
  // They lie beside the page's folder, where Vite serves files only by their full paths.
  configureServer(server) {
    server.middlewares.use((request, response, next) => {
      // Mounting this at '/examples' would also catch '/examples.css'.
      const [isExample, name = 'level-editor'] = request.url?.match(/^\/examples(?:\/([\w-]+)|\/?$)/) ?? [];
      if (!isExample) return next();
      const page = posix.join('/@fs', normalizePath(root), 'web/examples', name, 'index.html');
      response.writeHead(302, { location: encodeURI(page) }).end();
    });
  },
};

/** @type {import('vite').Plugin} */
const buildExamples = {
  name: 'build-examples',
  // A build's pages must lie under its root, so the examples take one of their own.
  async writeBundle({ dir = '' }) {
    const folder = resolve(root, 'web/examples');
    const input = ['.', ...readdirSync(folder)]
      .map((name) => resolve(folder, name, 'index.html'))
      .filter(existsSync);
    await build({
      configFile: false,
      root: folder,
      base: './',
      resolve: { alias: sourceAliases },
      // Phaser alone is over a megabyte.
      build: {
        outDir: resolve(dir, 'examples'),
        emptyOutDir: true,
        chunkSizeWarningLimit: 2000,
        rolldownOptions: { input },
      },
    });
  },
};

export default defineConfig({
  root: resolve(root, 'web/playground'),
  // Relative addresses let the built site work from any sub-path.
  base: './',
  plugins: [serveExamples, buildExamples],
  clearScreen: false,
  resolve: { alias: sourceAliases },
  // Dependencies that are found late reload the page.
  optimizeDeps: { entries: ['index.html', '../editor/jobs/worker.ts'] },
  server: { fs: { allow: [root] } },
  build: { outDir: resolve(root, 'site'), emptyOutDir: true },
});
