import fingerprint from '../../build/wasm/fingerprint.js';
import { reject } from '../common/check.js';
import { GridstrikeError } from '../common/error.js';
import { nodeModule } from '../lib/engine/host.js';
import { load } from '../lib/engine/load.js';

/** The package's `gridstrike.wasm`: its address, a response with it, its bytes, or it compiled. */
export type EngineSource = string | URL | Response | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

interface FileSystem {
  readFile(url: URL): Promise<BufferSource>;
}

function fail(problem: string): never {
  const message = `${problem} Pass init the file gridstrike/assets/gridstrike.wasm of the installed release.`;
  throw new GridstrikeError('load-failed', message);
}

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
  if (!response.ok) fail(`${response.url || 'The request'} answered with status ${response.status}.`);
  // Streaming insists on this type, which some servers do not send.
  const streams = response.headers.get('content-type') === 'application/wasm' && WebAssembly.compileStreaming;
  return streams ? WebAssembly.compileStreaming(response) : compile(await response.arrayBuffer());
}

async function compile(source: EngineSource): Promise<WebAssembly.Module> {
  // Tags, unlike instanceof, also recognise values from another realm.
  const kind = typeof source === 'string' ? 'URL' : Object.prototype.toString.call(source).slice(8, -1);
  if (kind === 'WebAssembly.Module') return source;
  if (kind === 'Response') return compileResponse(source as Response);
  if (kind === 'URL') {
    const address = String(source);
    const files = address.startsWith('file:') && nodeModule<FileSystem>('node:fs/promises');
    return files ? compile(await files.readFile(new URL(address))) : compileResponse(await fetch(address));
  }
  if (kind === 'ArrayBuffer' || ArrayBuffer.isView(source))
    return WebAssembly.compile(source as BufferSource);
  return reject(
    'source',
    source,
    'the URL of gridstrike.wasm, a Response, its bytes or a WebAssembly.Module',
  );
}

/**
 * Loads the engine from `source`. Once any entry point has loaded it, further calls do nothing.
 * It rejects with `'unsupported'` or `'load-failed'`, and may then be called again.
 */
export function init(source: EngineSource | PromiseLike<EngineSource>): Promise<void> {
  const pending = Promise.resolve(source);
  // A failed fetch may have to wait its turn, or never be needed.
  pending.catch(() => {});
  return load(async () => {
    const compiled = await compile(await pending);
    const isOurs = WebAssembly.Module.customSections(compiled, fingerprint).length > 0;
    return isOurs ? compiled : fail('This WebAssembly module is from another release or another package.');
  });
}
