import { checkChoice, checkOptions } from '../common/check.js';
import { createLevel } from './create.js';
import { checkTextSize } from './input/text.js';
import type { LevelInput, WriteOptions } from './level.js';
import { writeOwn } from './own/write.js';
import { writeCsv } from './tables/write-csv.js';
import { writeTiled } from './tiled/write.js';

const WRITERS = { gridstrike: writeOwn, tiled: writeTiled, csv: writeCsv };

/** A level as the text of a file. */
export function writeLevel(level: LevelInput, options: WriteOptions = {}): string {
  const { format = 'gridstrike' } = checkOptions('options', options, ['format']);
  const writer = Object.values(WRITERS)[checkChoice('options.format', format, Object.keys(WRITERS))];
  const text = writer(createLevel(level));
  // A file that could not be opened again is no use to anyone.
  checkTextSize(`The level as ${format}`, text);
  return text;
}
