import { Gunzip, gunzipSync, Unzlib, unzlibSync } from 'fflate';
import { describe } from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import { fail } from '../input/problem.js';
import { unpackZstd } from './zstd.js';

/** Deflate expands about a thousandfold at most, so a slice of this size cannot run far past its bounds. */
const SLICE = 4096;
const FAR_TOO_LONG = 2 ** 20;

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let start = 0; start < bytes.length; start += 2048) {
    for (let at = start, end = Math.min(start + 2048, bytes.length); at < end; at++) high += low += bytes[at];
    low %= 65521;
    high %= 65521;
  }
  return (high << 16) | low;
}

function inflate(packed: Uint8Array, gzip: boolean, size: number, take: (piece: Uint8Array) => void): void {
  // A stream costs more to set up than the small chunks of an infinite map cost to unpack.
  if (packed.length <= SLICE && size <= SLICE) {
    return take((gzip ? gunzipSync : unzlibSync)(packed, { out: new Uint8Array(size + 1) }));
  }
  const stream = gzip ? new Gunzip(take) : new Unzlib(take);
  for (let at = 0; at < packed.length; at += SLICE) {
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
}

/** fflate does not look at checksums, and damaged data often unpacks to the right length. */
function checksumHolds(packed: Uint8Array, gzip: boolean, bytes: Uint8Array): boolean {
  const trailer = new DataView(packed.buffer, packed.byteOffset + packed.length - 8);
  return gzip ? trailer.getInt32(0, true) === crc32(bytes) : trailer.getInt32(4) === adler32(bytes);
}

/** Unpacks exactly `size` bytes, and stops as soon as there are more. */
export function unpack(place: string, packed: Uint8Array, compression: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const take = (piece: Uint8Array): void => {
    if (length + piece.length > size) {
      const code = piece.length > FAR_TOO_LONG ? 'limit' : 'invalid-file';
      fail(place, `its data holds more than the ${size / 4} cells of its size`, code);
    }
    bytes.set(piece, length);
    length += piece.length;
  };
  try {
    if (compression === '') take(packed);
    else if (compression === 'zstd') unpackZstd(place, packed, size, take);
    else if (compression === 'zlib' || compression === 'gzip') {
      // Some exporters name one and write the other, and Tiled opens those.
      const gzip = packed[0] === 0x1f;
      inflate(packed, gzip, size, take);
      if (length === size && !checksumHolds(packed, gzip, bytes)) throw new Error('wrong checksum');
    } else
      fail(
        place,
        `its compression is ${describe(compression)}. Save it with zlib, gzip, zstd or none`,
        'unsupported',
      );
  } catch (error) {
    if (error instanceof GridstrikeError) throw error;
    fail(place, `its ${compression} data is damaged (${(error as Error).message})`);
  }
  if (length < size)
    fail(place, `its data holds ${Math.floor(length / 4)} cells, but its size needs ${size / 4}`);
  return bytes;
}
