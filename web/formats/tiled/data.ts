import { describe } from '../../common/check.js';
import { cellsFromList, cellsFromText } from '../input/cells.js';
import { fail } from '../input/problem.js';
import type { Size } from '../level.js';
import type { TiledLayer } from './schema.js';
import { unpack } from './unpack.js';

function fromBase64(place: string, text: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(text.replace(/\s+/g, ''));
  } catch {
    fail(place, 'its data is not valid base64');
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** The tiles of a layer, or of one of its chunks. */
export function decodeCells(
  place: string,
  layer: TiledLayer,
  data: string | unknown[],
  { width, height }: Size,
): Uint32Array {
  if (typeof data !== 'string') return cellsFromList(place, data, width, height);
  const encoding = layer.encoding.trim().toLowerCase();
  if (encoding === '' || encoding === 'csv') return cellsFromText(place, data, width, height);
  if (encoding !== 'base64')
    fail(place, `its encoding is ${describe(encoding)}. Save it as CSV or Base64`, 'unsupported');
  // Tiled's bytes are little-endian, as is every platform that runs WebAssembly games.
  return new Uint32Array(
    unpack(place, fromBase64(place, data), layer.compression.trim().toLowerCase(), 4 * width * height).buffer,
  );
}
