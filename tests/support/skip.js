import { isCI } from '../../toolchain/system.js';

const given = new Set();

/** Skips a test that cannot run on this machine, and says why. In CI it fails. */
export function skipUnless(context, canRun, reason) {
  if (canRun) return;
  if (isCI) throw new Error(reason);
  // The default reporter leaves a skipped test's note out.
  if (!given.has(reason)) console.warn(`Skipped. ${reason}`);
  given.add(reason);
  context.skip(reason);
}
