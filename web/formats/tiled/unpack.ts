import { Inflate } from 'pako';
import { describe } from '../../common/check.js';
import { GridstrikeError, type ErrorCode } from '../../common/error.js';
import { fail } from '../input/problem.js';
import { unpackZstd } from './zstd.js';

/** Data that passes its layer's size by this much is past a limit, and not a mere mistake. */
const FAR_TOO_LONG = 2 ** 20;

/** zlib or gzip, whichever the data is: some exporters name one and write the other, and Tiled opens those. */
function inflate(packed: Uint8Array, size: number, take: (piece: Uint8Array) => void): void {
  const stream = new Inflate({ chunkSize: Math.min(size + 1, 2 ** 16) });
  stream.onData = take;
  if (!stream.push(packed, true)) throw new Error(stream.msg);
}

/** Unpacks exactly `size` bytes, and stops soon after that if there are more. */
export function unpack(place: string, packed: Uint8Array, compression: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const failTooLong = (code: ErrorCode): never =>
    fail(place, `its data holds more than the ${size / 4} cells of its size`, code);
  const take = (piece: Uint8Array): void => {
    if (length + piece.length <= size) bytes.set(piece, length);
    length += piece.length;
    if (length > size + FAR_TOO_LONG) failTooLong('limit');
  };
  try {
    if (compression === '') take(packed);
    else if (compression === 'zstd') unpackZstd(place, packed, size, take);
    else if (compression === 'zlib' || compression === 'gzip') inflate(packed, size, take);
    else
      fail(
        place,
        `its compression is ${describe(compression)}. Save it with zlib, gzip, zstd or none`,
        'unsupported',
      );
  } catch (error) {
    if (error instanceof GridstrikeError) throw error;
    fail(place, `its ${compression} data is damaged (${(error as Error).message})`);
  }
  if (length > size) failTooLong('invalid-file');
  if (length < size)
    fail(place, `its data holds ${Math.floor(length / 4)} cells, but its size needs ${size / 4}`);
  return bytes;
}
