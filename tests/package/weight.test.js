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

test('the core entry with its wasm is at most 200 KB gzipped', () => {
  expect(weigh(dist, filesOf(dist, 'index.js')).gzip).toBeLessThanOrEqual(200_000);
});

test('the core holds the engine, and nothing of the other entries', () => {
  expect(textOf('index.js')).toMatch(INLINED_ENGINE);
  expect(textOf('index.js')).not.toMatch(/customElements|Comlink|tileset|strokeStyle/);
});

test.each(['slim.js', 'worker.js', 'draw.js', 'formats.js'])(
  '%s does not bring the inlined engine',
  (entry) => {
    expect(textOf(entry)).not.toMatch(INLINED_ENGINE);
  },
);
