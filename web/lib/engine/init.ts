import inlined from '../../../build/wasm/inlined.js';
import { instantiate } from './module.js';

let loading: Promise<void> | undefined;

/** Loads the engine. Await it once before anything else; further calls, concurrent or later, are harmless. */
export function init(): Promise<void> {
  loading ??= WebAssembly.compile(Uint8Array.from(atob(inlined), (c) => c.charCodeAt(0))).then(instantiate);
  return loading;
}
