// Deals a module's bytes into streams of like values, which gzip packs a sixth smaller than the mixture. A small
// state machine picks each byte's stream. It need only guess the instructions well, since any guess can be undone, and
// its table travels with the streams, so web/lib/engine/streams.ts knows nothing of it.

// A state's three low bits are its stream.
const STREAMS = 8;
const [OPCODE, LOCAL, ALIGNMENT, OFFSET, CONSTANT, LABEL, CALLEE, WIDE] = Array(STREAMS).keys();
const [SIMD_OPCODE, SIMD_OPCODE_END] = [OPCODE + STREAMS, OPCODE + 2 * STREAMS];
/** The state with this many bytes of a float or a vector to come. */
const fixed = (/** @type {number} */ bytes) => WIDE + bytes * STREAMS;
const STATES = fixed(16) + 1;

/** @param {number} opcode */
function stateAfterOpcode(opcode) {
  if (opcode >= 0x20 && opcode <= 0x22) return LOCAL; // local.get, set and tee
  if (opcode >= 0x28 && opcode <= 0x3e) return ALIGNMENT; // loads and stores
  if (opcode >= 0x41 && opcode <= 0x44) return [CONSTANT, WIDE, fixed(4), fixed(8)][opcode - 0x41];
  if (opcode === 0x0c || opcode === 0x0d) return LABEL; // br and br_if
  if (opcode === 0x10) return CALLEE;
  return opcode === 0xfd ? SIMD_OPCODE : OPCODE;
}

/** @param {number} opcode */
function stateAfterSimdOpcode(opcode) {
  if (opcode <= 0x0b || (opcode >= 0x54 && opcode <= 0x5d)) return ALIGNMENT; // loads and stores
  if (opcode <= 0x0d) return fixed(16); // v128.const and shuffle
  return opcode < 0x80 ? OPCODE : SIMD_OPCODE_END;
}

/**
 * @param {number} state
 * @param {number} byte
 */
function stateAfter(state, byte) {
  if (state === OPCODE) return stateAfterOpcode(byte);
  if (state === SIMD_OPCODE) return stateAfterSimdOpcode(byte);
  if (state === ALIGNMENT) return OFFSET;
  if (state < STREAMS) return byte < 0x80 ? OPCODE : state; // a number, whose last byte is small
  return state % STREAMS === WIDE && state > fixed(1) ? state - STREAMS : OPCODE;
}

/**
 * Gives the next state for each state and byte, the streams, and where each stream starts.
 * @param {Uint8Array} wasm
 */
export function splitStreams(wasm) {
  const table = Uint8Array.from({ length: STATES << 8 }, (_, at) => stateAfter(at >> 8, at & 255));
  const streams = Array.from({ length: STREAMS }, () => /** @type {number[]} */ ([]));
  let state = OPCODE;
  for (const byte of wasm) {
    streams[state % STREAMS].push(byte);
    state = stateAfter(state, byte);
  }

  const starts = Buffer.alloc(4 * STREAMS);
  let start = table.length;
  streams.forEach(({ length }, stream) => {
    starts.writeUInt32LE(start, 4 * stream);
    start += length;
  });
  return Buffer.concat([table, Uint8Array.from(streams.flat()), starts]);
}
