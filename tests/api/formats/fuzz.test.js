// docs/development.md says how to run it for longer.
import { readLevel, writeLevel } from 'gridstrike/formats';
import { describe, expect, it } from 'vitest';
import { fuzzOnce } from './fuzzer.js';
import { expectRefusal, tmj } from './support.js';
import { expectError } from '../../support/errors.js';

const seconds = Number(process.env.GRIDSTRIKE_FUZZ_SECONDS ?? 0);
const firstSeed = Number(process.env.GRIDSTRIKE_FUZZ_SEED ?? 0);
const QUICK_RUNS = 3000;

it(
  'a damaged file gives a sound level or a GridstrikeError',
  { timeout: 1000 * (60 + seconds) },
  async () => {
    const outcomes = {};
    const slowest = { ms: 0 };
    const end = performance.now() + 1000 * seconds;
    for (
      let seed = firstSeed;
      seconds > 0 ? performance.now() < end : seed < firstSeed + QUICK_RUNS;
      seed++
    ) {
      const start = performance.now();
      const outcome = await fuzzOnce(seed);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      const ms = Math.round(performance.now() - start);
      if (ms > slowest.ms) Object.assign(slowest, { ms, seed });
    }
    if (seconds > 0) console.log(JSON.stringify({ outcomes, slowest }));
    // Damage that always or never breaks the file would test little.
    expect(outcomes.read).toBeGreaterThan(outcomes['invalid-file'] / 5);
    expect(outcomes['invalid-file']).toBeGreaterThan(outcomes.read / 5);
  },
);

describe('what damaged files once got past', () => {
  it('a number too large for JSON to write back', () =>
    expectRefusal(
      readLevel(tmj(1, 1, [], { properties: { speed: 5 } }).replace('5', '1e999')),
      'invalid-file',
      /"speed" is too large/,
    ));

  it('a huge name repeated in a message', async () => {
    const text = JSON.stringify({
      uniqueIdentifer: '',
      width: 1,
      height: 1,
      entities: { ['a'.repeat(1e4)]: 1 },
    });
    await expectRefusal(readLevel(text), 'invalid-file', /^.{20,200}$/);
  });

  it('a Tiled export too large in pixels to be read again', () => {
    const level = { width: 1, height: 1, entities: [{ type: 'goal', x: 1e6, y: 0 }] };
    expectError(() => writeLevel(level, { format: 'tiled' }), 'limit', /entities\[0\]/);
    const edges = [{ from: { x: 10, y: 0 }, to: { x: 11, y: 0 }, blocked: true }];
    const fenced = { width: 12, height: 1, tileSize: { width: 1e6, height: 16 }, edges };
    expectError(() => writeLevel(fenced, { format: 'tiled' }), 'limit', /edges: in pixels/);
  });
});
