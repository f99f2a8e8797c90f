import { engine, heap } from './module.js';

/** The bytes that this thread's engine holds. */
export interface MemoryUsage {
  /** Held by live objects and their working space. It falls when they are disposed. */
  used: number;
  /** The size of the WebAssembly memory, which never shrinks. */
  reserved: number;
}

/** Reports how much memory the engine holds. */
export function memoryUsage(): MemoryUsage {
  return { used: engine().bytesInUse(), reserved: heap().u8.length };
}
