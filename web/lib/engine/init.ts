import inlined from '../../../build/wasm/inlined.js';
import { GridstrikeError } from '../../common/error.js';
import { load } from './load.js';

/** The inlined engine is gzip in base64. `Response` would be shorter, but is slow to start in Node. */
async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof DecompressionStream !== 'function') {
    const message =
      'This host has no DecompressionStream to unpack the engine with. Use gridstrike/slim instead.';
    throw new GridstrikeError('unsupported', message);
  }
  const text = atob(inlined);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);

  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  // The reader reports any failure.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});

  // gzip ends with the unpacked size.
  const bytes = new Uint8Array(new DataView(packed.buffer).getUint32(packed.length - 4, true));
  const reader = readable.getReader();
  for (let filled = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return bytes;
    bytes.set(value, filled);
    filled += value.length;
  }
}

/**
 * Loads the engine. Await it once before anything else; further calls, concurrent or later, are harmless.
 * It rejects with `'unsupported'` or `'load-failed'`, and may then be called again.
 */
export function init(): Promise<void> {
  return load(async () => WebAssembly.compile(await unpack()));
}
