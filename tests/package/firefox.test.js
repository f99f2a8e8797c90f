import { expect, test } from 'vitest';
import { root } from '../../toolchain/system.js';
import { runTool } from './game.js';

test.each(['readers', 'editor'])(
  'the tests of the %s pass in Firefox',
  { timeout: 600_000 },
  async (name) => {
    const options = ['--config', 'tests/package/firefox.config.js', '--project', name];
    expect((await runTool(root, 'vitest', ['run', ...options])).stdout).toMatch(/Tests.*\d+ passed/);
  },
);
