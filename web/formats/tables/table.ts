import { MAX_SIDE } from '../../common/constants.js';
import { fail } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import type { Level, Size } from '../level.js';

/** Numbers in rows, whose meaning is still to be decided. */
export interface Table extends Size {
  values: Float64Array;
  placeOf(x: number, y: number): string;
}

export interface Line {
  text: string;
  /** From 1. */
  number: number;
}

/** The lines that are not blank. Stops where there are too many for a map, even with some titles among them. */
export function linesOf(file: string, text: string, most = 2 * MAX_SIDE): Line[] {
  const lines: Line[] = [];
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end).trimEnd();
    if (line !== '' && lines.push({ text: line, number }) > most)
      fail(file, `it has more than ${most} lines, which is past the limit`, 'limit');
    start = end + 1;
  }
  return lines;
}

/** A level from a format that has only cells: no pixels, layers or properties. */
export function plainLevel(
  reading: Reading,
  fields: Pick<Level, 'format' | 'width' | 'height' | 'costs' | 'rule'> & Partial<Level>,
): Level {
  return {
    name: reading.stem,
    origin: { x: 0, y: 0 },
    tileSize: { width: 1, height: 1 },
    orientation: 'orthogonal',
    entities: [],
    properties: {},
    warnings: [],
    layers: [],
    levels: [reading.stem],
    ...fields,
  };
}

/** The values that the `walls` option chooses, in a format where it can choose nothing else. */
export function wallValuesOf({
  options: { walls },
  file,
}: Reading): readonly (number | string)[] | undefined {
  if (walls?.layers || walls?.property !== undefined) {
    fail(file, 'it has no layers or properties, so choose its walls with walls.values', 'invalid-argument');
  }
  return walls?.values;
}
