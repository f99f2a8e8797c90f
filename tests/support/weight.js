import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

/** The files that a page downloads for an entry of a built package. */
export function filesOf(dist, entry) {
  const options = { absWorkingDir: dist, bundle: true, format: 'esm', write: false, metafile: true };
  return Object.keys(buildSync({ ...options, entryPoints: [entry] }).metafile.inputs);
}

/** The bytes of these files, each compressed by itself as a server would. */
export function weigh(dist, files) {
  const contents = files.map((file) => readFileSync(join(dist, file)));
  const total = (compress) => contents.reduce((sum, bytes) => sum + compress(bytes).length, 0);
  return { raw: total((bytes) => bytes), gzip: total(gzipSync), brotli: total(brotliCompressSync) };
}
