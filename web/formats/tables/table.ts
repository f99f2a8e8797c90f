import { describe } from '../../common/check.js';
import { MAX_SIDE } from '../../common/constants.js';
import { fail, type Warnings } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import type { Level, Size } from '../level.js';

/** No spreadsheet pads a row further. */
export const MAX_FIELDS = 2 * MAX_SIDE + 1;

/** Numbers in rows, whose meaning is still to be decided. */
export interface Table extends Size {
  values: Float64Array;
  /** Some number is written with decimals, as 3.0 is. */
  hasDecimals?: boolean;
  placeOf(x: number, y: number): string;
}

export interface Line {
  text: string;
  /** From 1. */
  number: number;
}

/** The lines that are not empty. Stops where there are too many for a map, even with some titles among them. */
export function typedLinesOf(file: string, text: string, most = 2 * MAX_SIDE): Line[] {
  const lines: Line[] = [];
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    if (end > start && lines.push({ text: text.slice(start, end), number }) > most)
      fail(file, `it has more than ${most} lines, which is past the limit`, 'limit');
    start = end + 1;
  }
  return lines;
}

/** Without the spaces at their ends, and without those that hold nothing else. */
export const filledOf = (lines: Line[]): Line[] =>
  lines.map(({ text, number }) => ({ text: text.trimEnd(), number })).filter(({ text }) => text !== '');

export const linesOf = (file: string, text: string, most?: number): Line[] =>
  filledOf(typedLinesOf(file, text, most));

export function warnOfSkipped({ text, number }: Line, what: string, warnings: Warnings): void {
  // This line is a spreadsheet's own, and nobody's content.
  if (/^\s*"?sep=/i.test(text)) return;
  warnings.add(`Line ${number}, ${describe(text.trim())}, was skipped as ${what}.`, 'skipped');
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
