import { join } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { sourceAliases } from '../../toolchain/aliases.js';
import { root } from '../../toolchain/system.js';

/** Serves the playground bundled, at /playground/. Tests open it often, and its source is hundreds of requests. */
export const builtPlayground = {
  name: 'built-playground',
  configureServer({ config, middlewares }) {
    const outDir = join(config.cacheDir, 'playground');
    const bundle = () =>
      build({
        configFile: false,
        root: join(root, 'web/playground'),
        base: './',
        logLevel: 'error',
        resolve: { alias: sourceAliases },
        build: { outDir, emptyOutDir: true, minify: false },
      }).then(() => sirv(outDir));
    let serving;
    middlewares.use('/playground', (request, response, next) =>
      (serving ??= bundle()).then((serve) => serve(request, response, next), next),
    );
  },
};
