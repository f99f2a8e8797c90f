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

/** The bytes that this thread's engine holds. */
export interface MemoryUsage {
  /** Held by live objects and their working space. It falls when they are disposed. */
  used: number;
  /** The size of the WebAssembly memory, which never shrinks. */
  reserved: number;
}

/** Reports how much memory the engine holds. */
export function memoryUsage(): MemoryUsage {
  return { used: engine().bytesInUse(), reserved: memory.buffer.byteLength };
}
