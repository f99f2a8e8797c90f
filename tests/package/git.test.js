import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../toolchain/system.js';
import { installGame, PLAYED_WITH_EVERYTHING, runIn, runNode, scratchFolder } from './game.js';

test.skipIf(!existsSync(join(root, '.git')))(
  'an install from a git URL builds the package',
  async () => {
    const scratch = scratchFolder();
    onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));

    // A repository of the files as they are now, since the checkout's last commit may be behind them.
    const repository = join(scratch, 'repository');
    const { stdout } = await runIn(root, 'git', [
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
    ]);
    for (const file of stdout.split('\0')) {
      if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
    }
    const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Snapshot']]) {
      await runIn(repository, 'git', [...settings.flatMap((setting) => ['-c', setting]), ...args]);
    }

    const game = await installGame(join(scratch, 'game'), `git+${pathToFileURL(repository)}`);
    expect(await runNode(game, 'node.js')).toEqual(PLAYED_WITH_EVERYTHING);
  },
  900_000,
);
