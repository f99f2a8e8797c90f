// Adjustments that the source needs only as part of the package.

/**
 * Lit reads these as it loads, which would crash a server that imports the editor while rendering a page.
 * @type {import('vite').Plugin}
 */
export const litWithoutPage = {
  name: 'lit-without-page',
  transform: {
    filter: { id: /\/(reactive-element|lit-html)\.js$/ },
    handler: (code) => `
      const { HTMLElement = class {}, document = { createTreeWalker() {} } } = globalThis;
      ${code}`,
  },
};

/**
 * Vite would bundle the editor's worker with second copies of the engine and the readers. As an entry of its own
 * it shares their chunks, and this leaves its address for `define` to fill in.
 * @type {import('vite').Plugin}
 */
export const editorWorkerAsEntry = {
  name: 'editor-worker-as-entry',
  enforce: 'pre',
  transform: {
    filter: { id: /\/web\/editor\/jobs\// },
    handler: (code) => code.replace("new URL('./worker.ts', import.meta.url)", 'EDITOR_WORKER_URL'),
  },
};

/**
 * The engine is always handed to its glue, so the glue's own ways to fetch it are dead code, which this lets the
 * minifier see.
 * @type {import('vite').Plugin}
 */
export const glueWithoutFetching = {
  name: 'glue-without-fetching',
  transform: {
    filter: { id: /\/wasm\/(paths\/)?engine\.js/ },
    handler: (code) =>
      code
        .replace('if(Module["instantiateWasm"])', 'if(true)')
        .replace('if(ENVIRONMENT_IS_WEB||ENVIRONMENT_IS_WORKER)', 'if(false)'),
  },
};

const COPY = '?paths';

/**
 * Gives gridstrike/paths its own copy of each module of web/lib that it imports, bound to the smaller engine. It
 * shares web/common, so every entry throws the same class of error.
 * @type {import('vite').Plugin}
 */
export const secondEngine = {
  name: 'second-engine',
  enforce: 'pre',
  async resolveId(source, importer = '') {
    if (!importer.endsWith(COPY) && !importer.endsWith('/web/paths/index.ts')) return null;
    const resolved = await this.resolve(source, importer.replace(COPY, ''));
    if (!resolved || /\/web\/common\/[^/]+$/.test(resolved.id)) return resolved;
    return resolved.id.replace(/(?<=\/wasm\/)(engine|inlined)\.js$/, 'paths/$&') + COPY;
  },
};
