import { GridstrikeError } from 'gridstrike';
import { createPool } from 'gridstrike/worker';
import { expect, onTestFinished } from 'vitest';

export async function poolFor(grid, workers = 2) {
  const pool = await createPool(grid, { workers });
  onTestFinished(() => pool.dispose());
  return pool;
}

export async function expectRejection(promise, code, message = /./) {
  await expect(promise).rejects.toBeInstanceOf(GridstrikeError);
  await expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}
