import { resolve } from 'node:path';
import { defineConfig } from 'vite';
import { root } from '../../cpp/toolchain/system.js';
import { sourceAliases } from './aliases.js';

export default defineConfig({
  root: resolve(root, 'web/playground'),
  // Relative addresses let the built site work from any sub-path.
  base: './',
  clearScreen: false,
  resolve: { alias: sourceAliases },
  server: { fs: { allow: [root] } },
  build: { outDir: resolve(root, 'site'), emptyOutDir: true },
});
