// fzstd trusts the sizes in a frame (RFC 8878, section 3.1), so they are checked here before it sees them.
// The libraries that check for themselves are all WebAssembly, which this entry does without.
import { Decompress } from 'fzstd';
import { MAX_UNPACKED_BYTES } from '../input/limits.js';
import { fail } from '../input/problem.js';
import { MAX_BLOCK, measureSequences, type Tables } from './zstd-sequences.js';

const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const RUN_BLOCK = 1;
const COMPRESSED_BLOCK = 2;
/** fzstd moves its whole window after every block. */
const MAX_BYTES_MOVED = 2 ** 35;

function littleEndian(bytes: Uint8Array, at: number, length: number): number {
  if (at + length > bytes.length) throw new Error('unexpected end');
  return bytes.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

/** How many bytes of a compressed block hold its literals. */
function literalsSizeOf(block: Uint8Array): number {
  const kind = block[0] & 3;
  const header = (kind < 2 ? [1, 2, 1, 3] : [3, 3, 4, 5])[(block[0] >> 2) & 3];
  const sizes = littleEndian(block, 0, header);
  if (kind >= 2) return header + Math.floor(sizes / 2 ** (4 * header + 2));
  return header + (kind === 1 ? 1 : sizes >> (header === 1 ? 3 : 4));
}

/** Where the blocks that begin at `at` end, and how many there are. */
function surveyBlocks(frame: Uint8Array, at: number, size: number): { end: number; blocks: number } {
  const tables: Tables = [];
  let produced = 0;
  for (let blocks = 1; ; blocks++) {
    const header = littleEndian(frame, at, 3);
    const kind = (header >> 1) & 3;
    const end = at + 3 + (kind === RUN_BLOCK ? 1 : header >> 3);
    if (header >> 3 > MAX_BLOCK || end > frame.length) throw new Error('a block is too long');
    const block = frame.subarray(at + 3, end);
    produced +=
      kind === COMPRESSED_BLOCK ? measureSequences(block, literalsSizeOf(block), tables) : header >> 3;
    if (produced > size || blocks > 16 + size / 256) throw new Error('too much for the size of the layer');
    if (header & 1) return { end, blocks };
    at = end;
  }
}

export function unpackZstd(
  place: string,
  frame: Uint8Array,
  size: number,
  take: (piece: Uint8Array) => void,
): void {
  if (MAGIC.some((byte, at) => frame[at] !== byte)) throw new Error('not a zstd frame');
  const flags = littleEndian(frame, 4, 1);
  const singleSegment = (flags >> 5) & 1;
  const contentAt = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const contentBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const content = littleEndian(frame, contentAt, contentBytes) + (contentBytes === 2 ? 256 : 0);
  if (content > MAX_UNPACKED_BYTES) fail(place, 'its data unpacks to more than the limit of 256 MB', 'limit');
  if (contentBytes > 0 && content !== size) throw new Error(`${content} bytes where ${size} are needed`);
  const start = contentAt + contentBytes;
  const { end, blocks } = surveyBlocks(frame, start, size);

  // A new header asks for no larger a window than the layer can use.
  const declared = singleSegment ? Infinity : (frame[5] >> 3) + (frame[5] & 7 ? 1 : 0);
  const exponent = Math.min(declared, Math.max(0, 22 - Math.clz32(size)));
  if (blocks * 2 ** (10 + exponent) > MAX_BYTES_MOVED)
    fail(place, 'its zstd window is too large. Save it with zlib', 'limit');
  const bounded = new Uint8Array(6 + end - start);
  bounded.set([...MAGIC, 0, exponent << 3]);
  bounded.set(frame.subarray(start, end), 6);
  new Decompress(take).push(bounded, true);
}
