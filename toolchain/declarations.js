// Writes dist/types: the declarations that the entry points reach, once for `import` and once for `require`.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { alone } from './cmake.js';
import { root, say, SetupError } from './system.js';
import { distFolder, syncFolder } from './bundle.js';
import { runBin } from './dependencies.js';
import { entries } from './entries.js';
import { pruneDeclarations } from './prune.js';

const emitted = join(root, 'build/types');
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';

/** @param {string} path */
function readDeclarations(path) {
  if (path.startsWith('../')) {
    throw new SetupError("The public API uses the bindings' types. Mark what does so /** @internal */.");
  }
  // Lit is bundled in and is no part of the API, so users need not install it for its types.
  return readFileSync(join(emitted, path), 'utf8').replace('extends LitElement', 'extends HTMLElement');
}

export function buildDeclarations() {
  return alone('types', async () => {
    say('Writing type declarations.');
    rmSync(emitted, { recursive: true, force: true });
    const emit = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly'];
    await runBin('tsc', ['-p', '.', ...emit, '--rootDir', 'web', '--outDir', emitted], {});

    const roots = entries.map(({ folder }) => `${folder}/index.d.ts`);
    const files = new Map();
    for (const [path, pruned] of pruneDeclarations(roots, readDeclarations)) {
      const text = pruned.includes('Symbol.dispose') ? DISPOSABLE + pruned : pruned;
      files.set(`import/${path}`, text);
      files.set(
        `require/${path.replace(/\.ts$/, '.cts')}`,
        text.replace(/(['"]\.[^'"\n]*)\.js(['"])/g, '$1.cjs$2'),
      );
    }
    syncFolder(join(distFolder, 'types'), files);
  });
}
