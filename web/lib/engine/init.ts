import inlined from '../../../build/wasm/inlined.js';
import { GridstrikeError } from '../../common/error.js';
import { nodeModule } from './host.js';
import { load } from './load.js';
import { joinStreams } from './streams.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** The inlined engine is gzip in base64. It is an argument because the bundler copies a constant to each use. */
async function unpack(base64: string): Promise<Bytes> {
  // Node's web streams and its atob are slow to start.
  const zlib = nodeModule<{ gunzipSync(packed: Bytes): Bytes }>('node:zlib');
  const buffers = nodeModule<{ Buffer: { from(text: string, encoding: string): Bytes } }>('node:buffer');
  if (zlib && buffers) return zlib.gunzipSync(buffers.Buffer.from(base64, 'base64'));

  if (typeof DecompressionStream !== 'function') {
    const message =
      'This host has no DecompressionStream to unpack the engine with. Use gridstrike/slim instead.';
    throw new GridstrikeError('unsupported', message);
  }
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);

  const unpacked = new Response(packed).body!.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/**
 * Loads the engine. Await it once before anything else; further calls, concurrent or later, are harmless.
 * It rejects with `'unsupported'` or `'load-failed'`, and may then be called again.
 */
export function init(): Promise<void> {
  return load(async () => WebAssembly.compile(joinStreams(await unpack(inlined))));
}
