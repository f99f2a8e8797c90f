// Adds up the lengths in a compressed zstd block (RFC 8878, sections 3.1.1.3.2 and 4.1). fzstd copies whatever
// lengths it finds, so twenty crafted bytes could keep it busy for minutes.

export const MAX_BLOCK = 2 ** 17;

/** For each state: its symbol, and the next state as a base plus some bits. */
interface Table {
  accuracy: number;
  states: { symbol: number; bits: number; base: number }[];
}

/** The tables for literal lengths, offsets and match lengths, which a block may take over from the last. */
export type Tables = (Table | undefined)[];

/** Pairs of a value and how often it repeats. */
const runs = (...pairs: number[]): number[] =>
  pairs.flatMap((value, at) => (at % 2 ? [] : Array(pairs[at + 1]).fill(value)));

function lengthCodes(first: number, extraBits: number[]): { base: number; bits: number }[] {
  let next = first;
  return extraBits.map((bits) => ({ base: (next += 2 ** bits) - 2 ** bits, bits }));
}

const LONG = [7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
const LITERAL_CODES = lengthCodes(0, [...runs(0, 16, 1, 4, 2, 2, 3, 2), 4, 6, ...LONG]);
const MATCH_CODES = lengthCodes(3, [...runs(0, 32, 1, 4, 2, 2, 3, 2, 4, 2), 5, ...LONG]);
const KINDS = [
  { symbols: 36, accuracy: 6, weights: runs(4, 1, 3, 1, 2, 11, 1, 3, 2, 9, 3, 1, 2, 1, 1, 5, -1, 4) },
  { symbols: 32, accuracy: 5, weights: runs(1, 6, 2, 3, 1, 15, -1, 5) },
  { symbols: 53, accuracy: 6, weights: runs(1, 1, 4, 1, 3, 1, 2, 6, 1, 37, -1, 7) },
];

function check(holds: unknown): asserts holds {
  if (!holds) throw new Error('a block is malformed');
}

const highBit = (value: number): number => 31 - Math.clz32(value);

/** Up to 16 bits from bit `at`. */
function bitsAt(bytes: Uint8Array, at: number, count: number): number {
  check(at >= 0 && at + count <= 8 * bytes.length);
  const byte = at >> 3;
  return ((bytes[byte] | (bytes[byte + 1] << 8) | (bytes[byte + 2] << 16)) >> (at & 7)) & ((1 << count) - 1);
}

function tableOf(accuracy: number, weights: number[]): Table {
  const size = 1 << accuracy;
  const symbols = Array<number>(size);
  let end = size;
  weights.forEach((weight, symbol) => weight < 0 && (symbols[--end] = symbol));
  let place = 0;
  weights.forEach((weight, symbol) => {
    for (let left = weight; left > 0; left--) {
      symbols[place] = symbol;
      do place = (place + (size >> 1) + (size >> 3) + 3) % size;
      while (place >= end);
    }
  });
  const counters = weights.map(Math.abs);
  const states = symbols.map((symbol) => {
    const bits = accuracy - highBit(counters[symbol]);
    return { symbol, bits, base: (counters[symbol]++ << bits) - size };
  });
  return { accuracy, states };
}

/** The table that is described from byte `start`, and the byte after it. */
function readTable(block: Uint8Array, start: number, symbols: number): [Table, number] {
  let at = 8 * start;
  const read = (count: number): number => bitsAt(block, (at += count) - count, count);
  const accuracy = read(4) + 5;
  check(accuracy <= 9);
  const weights: number[] = [];
  for (let left = 1 << accuracy; left > 0; left -= Math.abs(weights.at(-1)!)) {
    const bits = highBit(left + 1);
    const shortValues = (2 << bits) - 2 - left;
    let value = read(bits);
    if (value >= shortValues && read(1)) value += (1 << bits) - shortValues;
    weights.push(value - 1);
    for (let zeros = value === 1 ? 3 : 0; zeros === 3 && weights.length <= symbols;)
      weights.push(...runs(0, (zeros = read(2))));
    check(weights.length <= symbols);
  }
  return [tableOf(accuracy, weights), (at + 7) >> 3];
}

/** Returns how many bytes the sequences from byte `at` of a block produce. Throws if that is too many. */
export function measureSequences(block: Uint8Array, at: number, tables: Tables): number {
  const byte = (): number => bitsAt(block, 8 * at++, 8);
  let count = byte();
  if (count === 0) return 0;
  if (count >= 128) count = count === 255 ? byte() + 256 * byte() + 0x7f00 : 256 * (count - 128) + byte();
  const modes = byte();
  KINDS.forEach(({ symbols, accuracy, weights }, kind) => {
    const mode = (modes >> (6 - 2 * kind)) & 3;
    if (mode === 0) tables[kind] = tableOf(accuracy, weights);
    else if (mode === 1) tables[kind] = { accuracy: 0, states: [{ symbol: byte(), bits: 0, base: 0 }] };
    else if (mode === 2) [tables[kind], at] = readTable(block, at, symbols);
  });
  const [literals, offsets, matches] = tables;
  const stream = block.subarray(at);
  check(literals && offsets && matches && stream.at(-1));

  // The stream is read backwards, from below its highest set bit.
  let position = 8 * (stream.length - 1) + highBit(stream.at(-1)!);
  const read = (bits: number): number => bitsAt(stream, (position -= bits), bits);
  let [literal, offset, match] = [literals, offsets, matches].map(
    ({ accuracy, states }) => states[read(accuracy)],
  );
  for (let total = 0; ;) {
    const matchCode = MATCH_CODES[match.symbol];
    const literalCode = LITERAL_CODES[literal.symbol];
    check(matchCode && literalCode);
    position -= offset.symbol;
    total += matchCode.base + read(matchCode.bits) + literalCode.base + read(literalCode.bits);
    check(total <= MAX_BLOCK);
    if (--count <= 0) {
      check(count === 0 && position === 0);
      return total;
    }
    literal = literals.states[literal.base + read(literal.bits)];
    match = matches.states[match.base + read(match.bits)];
    offset = offsets.states[offset.base + read(offset.bits)];
  }
}
