// Writes dist/. Entries share chunks, so they share one engine, and each loads only the chunks it uses.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { build } from 'vite';
import { alone, wasmFolder } from '../../cpp/toolchain/cmake.js';
import { root, say, writeWhole } from '../../cpp/toolchain/system.js';
import { sourceAliases } from './aliases.js';
import { entries } from './entries.js';

/** @typedef {Map<string, string | Uint8Array>} Files */

export const distFolder = join(root, 'dist');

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
 * @param {Record<string, string>} entry
 * @param {import('vite').Plugin[]} plugins
 */
async function bundle(entry, plugins = []) {
  const result = await build({
    configFile: false,
    root,
    logLevel: 'warn',
    plugins,
    resolve: { alias: sourceAliases },
    build: {
      write: false,
      target: 'es2022',
      lib: { entry, formats: ['es'] },
      rolldownOptions: {
        // Without bundler, a page downloads these files as they are.
        output: { minify: true, entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
      },
    },
  });
  return /** @type {import('vite').Rolldown.RolldownOutput[]} */ (result)[0].output;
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
    const output = await bundle(Object.fromEntries(entries.map(({ name, source }) => [name, source])));

    /** @type {Files} */
    const files = new Map(
      output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source]),
    );
    // Node's require() loads ES modules, so both ways of importing get the same engine.
    for (const { name } of entries) files.set(`${name}.cjs`, `module.exports = require('./${name}.js');\n`);
    files.set('gridstrike.wasm', readFileSync(join(wasmFolder, 'gridstrike.wasm')));
    const moduleIds = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
    files.set('THIRD-PARTY-LICENSES.txt', thirdPartyNotices(moduleIds));
    syncFolder(distFolder, files, (path) => !path.startsWith('types/'));
  });
}
