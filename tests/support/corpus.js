import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Public maps and levels that are not ours to commit. Tests that need them skip when they are absent. */
export const corpusFolder =
  process.env.GRIDSTRIKE_CORPUS ?? fileURLToPath(new URL('../../../shared/corpus', import.meta.url));

export const hasCorpus = existsSync(corpusFolder);
