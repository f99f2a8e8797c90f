import { readFileSync } from 'node:fs';
import { readLevel, writeLevel } from 'gridstrike/formats';
import { expect, it } from 'vitest';

it('writes back what it read', async () => {
  const text = readFileSync(new URL('fixtures/version-1.level.json', import.meta.url), 'utf8');
  expect(JSON.parse(writeLevel(await readLevel(text)))).toEqual(JSON.parse(text));
});
