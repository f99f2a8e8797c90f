import { expect, onTestFinished, test } from 'vitest';
import { readSamples } from './fixtures/read-samples.js';

const EXPECTED = ['tiled', 'tiled', 'ldtk', 'sprite-fusion', 'csv', 'gridstrike'];

test('every reader runs in a page, and gives the same levels in a worker', async () => {
  const levels = await readSamples();
  expect(levels.map(({ format }) => format)).toEqual(EXPECTED);
  for (const { costs } of levels) expect(costs).toContain(-1);

  const worker = new Worker(new URL('./fixtures/formats-worker.js', import.meta.url), { type: 'module' });
  onTestFinished(() => worker.terminate());
  const { data } = await new Promise((resolve, reject) =>
    Object.assign(worker, { onmessage: resolve, onerror: reject }),
  );
  expect(data).toEqual(levels);
});
