// Starts the snapshot fuzzer's corpus, from the built package: node tests/fuzz/seeds.js <folder>
import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init } from 'gridstrike';
import { skirmish } from '../support/skirmish.js';

const corpus = process.argv[2];
mkdirSync(corpus, { recursive: true });

// Chance would never turn a snapshot into one of an earlier version, which has a reader of its own.
const fixtures = join(import.meta.dirname, '../fixtures');
for (const path of readdirSync(fixtures, { recursive: true })) {
  if (path.endsWith('.bin')) cpSync(join(fixtures, path), join(corpus, path.replace(/[\\/]/g, '-')));
}

await init();
for (let seed = 0; seed < 48; seed++) {
  const world = skirmish(seed, 2 + (seed % 16), { width: 9, height: 6, most: 3 + (seed % 6) });
  writeFileSync(join(corpus, `fight-${seed}`), world.snapshot());
  world.dispose();
}
