// Builds the engines and turns them into the modules that web/lib/engine imports.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { alone, compileWasm, wasmFolder } from './cmake.js';
import { readIfPresent, writeWhole } from './system.js';
import { splitStreams } from './streams.js';

/**
 * @param {string} folder
 * @param {string} name
 * @param {string} text
 */
function writeStringModule(folder, name, text) {
  writeWhole(join(folder, `${name}.d.ts`), 'declare const text: string;\nexport default text;\n');
  writeWhole(join(folder, `${name}.js`), `export default '${text}';\n`);
}

/**
 * The module with an empty custom section of this name, which must be under 127 bytes.
 * @param {Buffer} wasm
 * @param {string} name
 */
const withSection = (wasm, name) =>
  Buffer.concat([wasm, Buffer.from([0, name.length + 1, name.length]), Buffer.from(name)]);

/** @param {string} folder Where one of the two engines was linked. */
async function writeModules(folder) {
  // A .wasm file served apart from the JavaScript can be left over from another release.
  const linked = readFileSync(join(folder, 'engine.wasm'));
  const fingerprint = `gridstrike-${createHash('sha256').update(linked).digest('hex').slice(0, 16)}`;
  const wasm = withSection(linked, fingerprint);
  writeWhole(join(folder, 'gridstrike.wasm'), wasm);
  if (readIfPresent(join(folder, 'fingerprint.js'))?.includes(fingerprint)) return;

  // Base64 hides the code's patterns from a server's gzip, which costs a third. Compressing first avoids that,
  // and Zopfli's gzip is 5% smaller than zlib's.
  const { gzipAsync } = await import('@gfx/zopfli');
  const packed = await gzipAsync(splitStreams(wasm), { numiterations: 10, blocksplittingmax: 0 });
  writeStringModule(folder, 'inlined', Buffer.from(packed).toString('base64'));
  writeStringModule(folder, 'fingerprint', fingerprint);
}

export function buildEngine() {
  return alone('wasm', async () => {
    await compileWasm();
    for (const folder of [wasmFolder, join(wasmFolder, 'paths')]) await writeModules(folder);
  });
}
