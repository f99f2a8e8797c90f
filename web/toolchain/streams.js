// Deals a module's bytes into streams of like values, which gzip packs a seventh smaller than the mixture. A small
// state machine picks each byte's stream. It need only guess the instructions well, since any guess can be undone, and
// its table travels with the streams, so web/lib/engine/streams.ts knows nothing of it.

// A state's two low bits are its stream.
const [OPCODE, LOCAL, OFFSET, CONSTANT] = [0, 1, 2, 3];
const [ALIGNMENT, OPERAND, SIMD_OPCODE] = [4, 8, 12];
const STREAMS = 4;
const STATES = SIMD_OPCODE + 1;

/** @param {number} opcode */
function stateAfterOpcode(opcode) {
  if (opcode >= 0x20 && opcode <= 0x22) return LOCAL; // local.get, set and tee
  if (opcode >= 0x28 && opcode <= 0x3e) return ALIGNMENT; // loads and stores
  if (opcode === 0x41) return CONSTANT; // i32.const
  if ([0x0c, 0x0d, 0x10, 0x42].includes(opcode)) return OPERAND; // br, br_if, call and i64.const
  return opcode === 0xfd ? SIMD_OPCODE : OPCODE;
}

/**
 * @param {number} state
 * @param {number} byte
 */
function stateAfter(state, byte) {
  if (state === OPCODE) return stateAfterOpcode(byte);
  if (state === ALIGNMENT) return OFFSET;
  if (state === SIMD_OPCODE && byte <= 0x0b) return ALIGNMENT; // v128 loads and stores
  if (byte < 0x80) return OPCODE; // a number's last byte
  return state === SIMD_OPCODE ? OPERAND : state;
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
