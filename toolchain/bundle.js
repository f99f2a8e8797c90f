// Writes dist/. Entries share chunks, so all but `paths` share one engine, and each loads only the chunks it uses.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build } from 'vite';
import { alone, wasmFolder } from './cmake.js';
import { root, say, SetupError, writeWhole } from './system.js';
import { sourceAliases } from './aliases.js';
import { entries } from './entries.js';
import { editorWorkerAsEntry, glueWithoutFetching, litWithoutPage, secondEngine } from './plugins.js';

/** @typedef {Map<string, string | Uint8Array>} Files */

export const distFolder = join(root, 'dist');
export const isDeclaration = (/** @type {string} */ path) => /\.d\.c?ts$/.test(path);

/**
 * Makes a folder hold these files and no others that it `owns`. Equal files stay untouched, so a test that is
 * reading them in another process is not disturbed.
 * @param {string} folder
 * @param {Files} files
 * @param {(path: string) => boolean} owns
 */
export function syncFolder(folder, files, owns = () => true) {
  for (const [path, contents] of files) writeWhole(join(folder, path), contents);
  for (const found of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const path = found.replaceAll(sep, '/');
    if (owns(path) && !files.has(path) && statSync(join(folder, path)).isFile()) rmSync(join(folder, path));
  }
}

/**
 * @param {import('vite').LibraryOptions} lib
 * @param {import('vite').Rolldown.OutputOptions} output
 * @param {Record<string, string>} define
 */
async function bundle(lib, output, define = {}) {
  const result = await build({
    configFile: false,
    root,
    logLevel: 'warn',
    define,
    plugins: [litWithoutPage, editorWorkerAsEntry, secondEngine, glueWithoutFetching],
    resolve: { alias: sourceAliases },
    // A page with no bundler downloads these files as they are, so they are minified.
    build: {
      write: false,
      target: 'es2022',
      lib,
      rolldownOptions: {
        // The engine's offsets become plain numbers.
        optimization: { inlineConst: { mode: 'all' } },
        output: { minify: true, ...output },
      },
    },
  });
  const files = /** @type {import('vite').Rolldown.RolldownOutput[]} */ (result)[0].output;
  return files.map((file) => {
    if (file.type === 'chunk') return file;
    throw new SetupError(
      `The bundle needs ${file.fileName}, which users' bundlers would not find. Inline it.`,
    );
  });
}

/** A worker's script is one classic file, which every host can run from text or from an address. */
async function bundleThread() {
  const [thread] = await bundle({ entry: 'web/worker/thread.ts', formats: ['iife'], name: 'thread' }, {});
  return thread;
}

/** @param {string} threadSource */
function bundleEntries(threadSource) {
  // Fewer, larger chunks compress better than one for each combination of entries.
  const groups = [
    { name: 'common', test: /web[\\/]common[\\/]/ },
    {
      name: 'engine',
      test: /web[\\/]lib[\\/](?!index\.ts|engine[\\/](init|streams)\.ts).*\.ts$|wasm[\\/](engine|layout)\.js$/,
    },
  ];
  const sources = Object.fromEntries(entries.map(({ name, source }) => [name, source]));
  return bundle(
    { entry: { ...sources, 'editor-worker': 'web/editor/jobs/worker.ts' }, formats: ['es'] },
    { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: { groups } },
    {
      EDITOR_WORKER_URL: "new URL('./editor-worker.js', import.meta.url)",
      THREAD_SOURCE: JSON.stringify(threadSource),
      THREAD_URL: "new URL('./assets/thread.js', import.meta.url)",
    },
  );
}

/**
 * The licences of the libraries that were bundled in.
 * @param {string[]} moduleIds
 */
function thirdPartyNotices(moduleIds) {
  const folders = moduleIds.flatMap((id) => id.match(/^.*\/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = [...new Set(folders)].filter(existsSync).map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
  });
  return notices.sort().join(`\n${'-'.repeat(80)}\n`);
}

export function buildBundle() {
  return alone('dist', async () => {
    say('Bundling dist/.');
    const thread = await bundleThread();
    const chunks = await bundleEntries(thread.code);

    /** @type {Files} */
    const files = new Map(chunks.map(({ fileName, code }) => [fileName, code]));
    files.set('assets/thread.js', thread.code);
    // Node's require() loads ES modules, so both ways of importing get the same engine.
    for (const { name } of entries) files.set(`${name}.cjs`, `module.exports = require('./${name}.js');\n`);
    files.set('assets/gridstrike.wasm', readFileSync(join(wasmFolder, 'gridstrike.wasm')));
    files.set('assets/level.schema.json', readFileSync(join(root, 'web/formats/level.schema.json')));
    const moduleIds = chunks.flatMap((chunk) => chunk.moduleIds);
    files.set('THIRD-PARTY-LICENSES.txt', thirdPartyNotices(moduleIds));
    syncFolder(distFolder, files, (path) => !isDeclaration(path));
  });
}
