import { defineConfig } from 'vite';

export default defineConfig({
  build: { minify: false, lib: { entry: { index: 'web/lib/index.ts' }, formats: ['es'] } },
});
