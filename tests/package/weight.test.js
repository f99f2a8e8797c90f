import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { filesOf, weigh } from '../support/weight.js';

const dist = join(inject('game'), 'node_modules/gridstrike/dist');
const textOf = (entry) =>
  filesOf(dist, entry)
    .map((file) => readFileSync(join(dist, file), 'utf8'))
    .join();

// How gzip's header reads in base64.
const INLINED_ENGINE = /H4sIAAAA[\w+/]{1000}/;

test.each([
  ['index.js', 200],
  ['paths.js', 90],
])('%s with its wasm is at most %i KB gzipped', (entry, kilobytes) => {
  expect(weigh(dist, filesOf(dist, entry)).gzip).toBeLessThanOrEqual(1000 * kilobytes);
});

test.each(['index.js', 'paths.js'])('%s holds one engine, and nothing of the other entries', (entry) => {
  expect(textOf(entry).split(INLINED_ENGINE)).toHaveLength(2);
  expect(textOf(entry)).not.toMatch(/customElements|Comlink|tileset|strokeStyle/);
});

test.each(['slim.js', 'worker.js', 'draw.js', 'formats.js'])(
  '%s does not bring the inlined engine',
  (entry) => {
    expect(textOf(entry)).not.toMatch(INLINED_ENGINE);
  },
);
