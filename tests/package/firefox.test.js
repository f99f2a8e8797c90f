import { expect, test } from 'vitest';
import { root } from '../../toolchain/system.js';
import { runTool } from './game.js';

test("the level readers' tests pass in Firefox", { timeout: 600_000 }, async () => {
  const { stdout } = await runTool(root, 'vitest', ['run', '--config', 'tests/package/firefox.config.js']);
  expect(stdout).toMatch(/Tests.*\d+ passed/);
});
