// Writes dist/types: the declarations that the entry points reach, once for `import` and once for `require`.
import { readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { alone, wasmFolder } from '../../cpp/toolchain/cmake.js';
import { root, say } from '../../cpp/toolchain/system.js';
import { distFolder, syncFolder } from './bundle.js';
import { runBin } from './dependencies.js';
import { entries } from './entries.js';

const emitted = join(root, 'build/types');
const BINDINGS = 'bindings.d.ts';
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';

/**
 * Adds a declaration file, and those that it imports, to `files`.
 * @param {string} path
 * @param {Map<string, string>} files
 */
function collect(path, files) {
  if (files.has(path)) return;
  const source = path === BINDINGS ? join(wasmFolder, 'engine.d.ts') : join(emitted, path);
  // The bindings' declarations lie outside web/, so they move to its top.
  const text = readFileSync(source, 'utf8').replaceAll('../build/wasm/engine.js', 'bindings.js');
  files.set(path, /Symbol\.(asyncD|d)ispose/.test(text) ? DISPOSABLE + text : text);
  for (const { fileName } of ts.preProcessFile(text).importedFiles) {
    const target = posix.join(posix.dirname(path), fileName).replace(/\.js$/, '.d.ts');
    if (fileName.startsWith('.')) collect(target, files);
  }
}

export function buildDeclarations() {
  return alone('types', async () => {
    say('Writing type declarations.');
    rmSync(emitted, { recursive: true, force: true });
    const emit = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly'];
    await runBin('tsc', ['-p', '.', ...emit, '--rootDir', 'web', '--outDir', emitted], {});

    /** @type {Map<string, string>} */
    const declarations = new Map();
    for (const { folder } of entries) collect(`${folder}/index.d.ts`, declarations);

    const files = new Map();
    for (const [path, text] of declarations) {
      files.set(`import/${path}`, text);
      files.set(
        `require/${path.replace(/\.ts$/, '.cts')}`,
        text.replace(/(['"]\.[^'"\n]*)\.js(['"])/g, '$1.cjs$2'),
      );
    }
    syncFolder(join(distFolder, 'types'), files);
  });
}
