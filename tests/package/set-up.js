// Packs the package and installs the tarball in a copy of game/, outside the checkout.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../toolchain/system.js';
import { installGame, npm, scratchFolder } from './game.js';

export default async function setUp(project) {
  const scratch = scratchFolder();
  const packed = await npm(['pack', '--silent', '--pack-destination', scratch], root);
  const tarball = join(scratch, packed.trim().split('\n').at(-1));
  project.provide('tarball', tarball);
  project.provide('game', await installGame(join(scratch, 'game'), tarball));
  return () => rmSync(scratch, { recursive: true, force: true });
}
