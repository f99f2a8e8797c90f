import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinStreams } from '../../../web/lib/engine/streams.js';
import { splitStreams } from '../../../toolchain/streams.js';

const survives = (bytes) => Buffer.compare(joinStreams(splitStreams(bytes)), bytes) === 0;

test('the engine is the same after its bytes are split into streams and joined', () => {
  expect(survives(readFileSync(new URL('../../../build/wasm/gridstrike.wasm', import.meta.url)))).toBe(true);
});

test('so are any other bytes', () => {
  fc.assert(fc.property(fc.uint8Array({ maxLength: 500, size: 'max' }), survives));
});
