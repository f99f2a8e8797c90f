import { MAX_CELLS, MAX_SIDE } from '../../common/constants.js';
import { fail } from './problem.js';

export const MAX_FILE_BYTES = 64 * 2 ** 20;
export const MAX_UNPACKED_BYTES = 256 * 2 ** 20;
export const MAX_DEPTH = 64;
const MAX_EDGES = 1_000_000;

export function checkFileSize(file: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) fail(file, `it has ${bytes} bytes, and the limit is 64 MB. Split it`, 'limit');
}

export function checkMapSize(place: string, width: number, height: number): void {
  const size = `${width} × ${height} cells`;
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_CELLS) {
    fail(place, `it has ${size}, and the limit is ${MAX_SIDE} a side and ${MAX_CELLS} in all`, 'limit');
  }
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    fail(place, `it has ${size}, but each side must be a whole number of at least 1`);
  }
}

export function checkEdgeCount(place: string, edges: number): void {
  if (edges > MAX_EDGES) fail(place, `it has more than ${MAX_EDGES} edges, which is the limit`, 'limit');
}

export function failTooDeep(place: string): never {
  return fail(place, `it is nested more than ${MAX_DEPTH} deep, which is the limit`, 'limit');
}
