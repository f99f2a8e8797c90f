import createModule, { type MainModule } from '../../../build/wasm/engine.js';
import { GridstrikeError } from '../../common/error.js';

/** Typed views of the module's memory. Any engine call may replace them, so never keep them across one. */
export interface Heap {
  u8: Uint8Array;
  i32: Int32Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
}

let loaded: MainModule | undefined;
let compiledEngine: WebAssembly.Module;
let memory: WebAssembly.Memory;
let views = viewsOf(new ArrayBuffer(0));

function viewsOf(buffer: ArrayBuffer): Heap {
  return {
    u8: new Uint8Array(buffer),
    i32: new Int32Array(buffer),
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

export async function instantiate(compiled: WebAssembly.Module): Promise<void> {
  loaded = await new Promise<MainModule>((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): void => {
      WebAssembly.instantiate(compiled, imports)
        .then((instance) => {
          memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory)!;
          receive(instance);
        })
        .catch(reject);
    };
    createModule({ instantiateWasm }).then(resolve, reject);
  });
  compiledEngine = compiled;
}

export const isLoaded = (): boolean => loaded !== undefined;

/** The engine's code, which another thread can instantiate without compiling it again. */
export function compiledModule(): WebAssembly.Module {
  engine();
  return compiledEngine;
}

/** The Embind module. */
export function engine(): MainModule {
  if (loaded) return loaded;
  throw new GridstrikeError('not-initialized', 'gridstrike is not loaded yet. Call `await init()` first.');
}

export function heap(): Heap {
  // Growing the memory detaches the old views, which then read as empty.
  if (views.u8.length === 0) views = viewsOf(memory.buffer);
  return views;
}
