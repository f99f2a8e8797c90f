import { checkOptions } from '../common/check.js';
import { isRecord, parseJson } from './input/json.js';
import { fail } from './input/problem.js';
import { textOf } from './input/text.js';
import type { FileContent, Level, ReadOptions } from './level.js';
import { readOwn } from './own/read.js';
import { FORMAT_NAME } from './own/schema.js';

/** Reads a level, recognising its format from the content. */
export async function readLevel(content: FileContent, options: ReadOptions = {}): Promise<Level> {
  const { name = 'level' } = checkOptions('options', options, [
    'name',
    'resolve',
    'level',
    'walls',
    'numbers',
  ]);
  const data = parseJson(name, await textOf(name, 'content', content));
  return isRecord(data) && data.format === FORMAT_NAME
    ? readOwn(name, data)
    : fail(name, 'it is not a level');
}
