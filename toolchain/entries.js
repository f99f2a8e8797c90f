import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './system.js';

/** @type {{ exports: Record<string, unknown> }} */
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** The package's entry points: `name` in dist/, and `folder` in web/. */
export const entries = Object.keys(manifest.exports)
  .filter((path) => typeof manifest.exports[path] === 'object')
  .map((path) =>
    path === '.' ? { name: 'index', folder: 'lib' } : { name: path.slice(2), folder: path.slice(2) },
  )
  .map((entry) => ({ ...entry, source: join(root, 'web', entry.folder, 'index.ts') }))
  .filter(({ source }) => existsSync(source));
