const STREAMS = 8;

// This runs once, cold. Alone in a function, the loop is optimised in half the time.
function merge(split: Uint8Array, heads: Int32Array, into: Uint8Array, length: number): void {
  for (let at = 0, state = 0; at < length; at++)
    state = split[(state << 8) | (into[at] = split[heads[state & (STREAMS - 1)]++])];
}

/** Undoes splitStreams of toolchain/streams.js. */
export function joinStreams(split: Uint8Array): Uint8Array<ArrayBuffer> {
  const end = split.length - 4 * STREAMS;
  const heads = new Int32Array(new Uint8Array(split.subarray(end)).buffer);
  const wasm = new Uint8Array(end - heads[0]);
  merge(split, heads, wasm, wasm.length);
  return wasm;
}
