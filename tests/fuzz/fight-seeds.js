// Adds snapshots of fights to the fuzzer's corpus, from the built package: node tests/fuzz/fight-seeds.js <folder>
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init } from 'gridstrike';
import { skirmish } from '../support/skirmish.js';

await init();
for (let seed = 0; seed < 48; seed++) {
  const world = skirmish(seed, 2 + (seed % 16), { width: 9, height: 6, most: 3 + (seed % 6) });
  writeFileSync(join(process.argv[2], `fight-${seed}`), world.snapshot());
  world.dispose();
}
