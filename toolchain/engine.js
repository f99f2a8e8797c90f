// Builds the engine and turns it into the modules that web/lib/engine imports.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { alone, compileWasm, wasmFolder } from './cmake.js';
import { readIfPresent, writeWhole } from './system.js';
import { splitStreams } from './streams.js';

/**
 * @param {string} name
 * @param {string} text
 */
function writeStringModule(name, text) {
  writeWhole(join(wasmFolder, `${name}.d.ts`), 'declare const text: string;\nexport default text;\n');
  writeWhole(join(wasmFolder, `${name}.js`), `export default '${text}';\n`);
}

/**
 * The module with an empty custom section of this name, which must be under 127 bytes.
 * @param {Buffer} wasm
 * @param {string} name
 */
const withSection = (wasm, name) =>
  Buffer.concat([wasm, Buffer.from([0, name.length + 1, name.length]), Buffer.from(name)]);

export function buildEngine() {
  return alone('wasm', async () => {
    await compileWasm();

    // A .wasm file served apart from the JavaScript can be left over from another release.
    const linked = readFileSync(join(wasmFolder, 'engine.wasm'));
    const fingerprint = `gridstrike-${createHash('sha256').update(linked).digest('hex').slice(0, 16)}`;
    const wasm = withSection(linked, fingerprint);
    writeWhole(join(wasmFolder, 'gridstrike.wasm'), wasm);
    if (readIfPresent(join(wasmFolder, 'fingerprint.js'))?.includes(fingerprint)) return;

    // Base64 hides the code's patterns from a server's gzip, which costs a third. Compressing first avoids that,
    // and Zopfli's gzip is 5% smaller than zlib's.
    const { gzipAsync } = await import('@gfx/zopfli');
    const packed = await gzipAsync(splitStreams(wasm), { numiterations: 10, blocksplittingmax: 0 });
    writeStringModule('inlined', Buffer.from(packed).toString('base64'));
    writeStringModule('fingerprint', fingerprint);
  });
}
