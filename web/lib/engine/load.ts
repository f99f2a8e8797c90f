import { GridstrikeError } from '../../common/error.js';
import { instantiate, isLoaded } from './module.js';

// A module that only declares a function type with a v128 parameter.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

let attempts: Promise<void> | undefined;

function explain(cause: unknown): GridstrikeError {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    const message =
      'gridstrike needs WebAssembly with SIMD, which is missing or turned off here. ' +
      'Use Chrome or Edge 99, Firefox 114, Safari 16.4 or Node 20.19, or later.';
    return new GridstrikeError('unsupported', message, { cause });
  }
  if (cause instanceof GridstrikeError) return cause;
  const advice = /unsafe-eval|CSP|embedder/.test(String(cause))
    ? "Add 'wasm-unsafe-eval' to the Content-Security-Policy's script-src, or give gridstrike/slim a compiled module."
    : 'Call init again once that is put right.';
  return new GridstrikeError('load-failed', `gridstrike did not load (${cause}). ${advice}`, { cause });
}

/** Starts the engine unless it runs already. A call waits for earlier ones, and tries in turn if they fail. */
export function load(compile: () => Promise<WebAssembly.Module>): Promise<void> {
  const attempt = async (): Promise<void> => {
    try {
      await instantiate(await compile());
    } catch (cause) {
      throw explain(cause);
    }
  };
  if (isLoaded()) return Promise.resolve();
  return (attempts = attempts ? attempts.catch(attempt) : attempt());
}
