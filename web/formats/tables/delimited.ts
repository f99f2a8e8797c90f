import Papa from 'papaparse';
import { describe } from '../../common/check.js';
import { checkMapSize } from '../input/limits.js';
import { fail, type Warnings } from '../input/problem.js';
import { cellNumber, lastIndexWhere } from '../input/values.js';
import { linesOf, MAX_FIELDS, warnOfSkipped, type Line, type Table } from './table.js';

/** In order of trust: a comma may be a decimal one, and a space may be padding. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];

/** A row that opens with a spreadsheet's error, such as #N/A or ###, is not a comment. */
const COMMENT = /^\s*(#(?!N\/A|[A-Z/0]+[!?]|#*\s*[,;\t])|\/\/|"?[sS]ep=)/;

interface Row {
  line: Line;
  /** NaN where a field is not a number. Empty fields at the end are left out. */
  numbers: Float64Array;
  /** How many fields are numbers, and how many are words. */
  counted: number;
  words: number;
}

function fieldsOf(text: string, separator: string): string[] {
  let fields: string[];
  if (separator === ' ')
    fields = text
      .trim()
      .split(/\s+/, MAX_FIELDS)
      .map((field) => field.replaceAll('"', ''));
  else if (!text.includes('"')) fields = text.split(separator, MAX_FIELDS);
  else {
    // The parser takes a quote as one only at the very start of a field.
    const tight = text
      .split(separator, MAX_FIELDS)
      .map((field) => field.trim())
      .join(separator);
    fields = Papa.parse<string[]>(tight, { delimiter: separator, newline: '\n' }).data[0] ?? [];
  }
  while (fields.at(-1)?.trim() === '') fields.pop();
  return fields;
}

/** A map repeats a few spellings, so each is converted once. */
function rowReader(separator: string): (line: Line) => Row {
  const known = new Map<string, number>();
  return (line) => {
    const fields = fieldsOf(line.text, separator);
    const row = { line, numbers: new Float64Array(fields.length), counted: 0, words: 0 };
    for (let at = 0; at < fields.length; at++) {
      const field = fields[at];
      let value = known.get(field);
      if (value === undefined) {
        // Spreadsheets mark a number that is stored as text with ' or ="…".
        value = cellNumber(field.replace(/^\s*(?:'|="(?=.*"$))|"$/g, ''));
        if (known.size < 4096) known.set(field, value);
      }
      row.numbers[at] = value;
      if (!Number.isNaN(value)) row.counted++;
      else if (field.trim() !== '') row.words++;
    }
    return row;
  };
}

/**
 * The separator that makes the most numbers and the fewest words of a sample of lines. Papa Parse's own guess takes
 * the one that makes the most fields, and so splits `1,5;2,5` at its decimal commas.
 */
function separatorOf(lines: Line[]): string | undefined {
  const sample = lines.filter((_, at) => at % Math.ceil(lines.length / 16) === 0 || at === lines.length - 1);
  let best: { separator: string; share: number } | undefined;
  for (const separator of SEPARATORS) {
    const rows = sample.map(rowReader(separator)).filter(({ counted }) => counted > 0);
    if (!rows.some(({ line }) => line.text.includes(separator)) && separator !== ' ') continue;
    const share =
      rows.reduce((sum, { counted, words }) => sum + counted / (counted + words), 0) / sample.length;
    // One bad cell must not hand the table to a less trusted separator.
    if (share > (best ? best.share + 0.1 : 0)) best = { separator, share };
  }
  return best?.separator;
}

const countsUp = (numbers: ArrayLike<number>): boolean =>
  numbers.length > 1 &&
  numbers[0] <= 1 &&
  Array.from(numbers).every((value, at) => value === numbers[0] + at);

/** Drops titles above the table and notes below it. A row with a mistake in it is kept, to be reported. */
function bodyOf(rows: Row[], warnings: Warnings): Row[] {
  const width = rows.find(({ counted, words }) => counted > words)?.numbers.length;
  const isData = ({ counted, words, numbers }: Row): boolean =>
    counted > words || (counted > 0 && numbers.length === width);
  const [start, end] = [Math.max(0, rows.findIndex(isData)), lastIndexWhere(rows, isData) + 1];
  const body = rows.slice(start, end);
  for (const { line } of rows.slice(0, start)) warnOfSkipped(line, 'a title or a heading', warnings);
  for (const { line } of rows.slice(end)) warnOfSkipped(line, 'a note', warnings);
  // A first line of two numbers may give the size of the rest.
  const [first, second] = body;
  const size = second && [second.numbers.length, body.length - 1];
  const givesSize =
    size && size[0] !== 2 && [size.join(), `${size[1]},${size[0]}`].includes(first.numbers.join());
  if (!givesSize) return body;
  warnOfSkipped(first.line, 'the size of the map', warnings);
  return body.slice(1);
}

/** The rows without numbered headings, and how many columns at the left are not part of the map. */
function withoutMargins(body: Row[], warnings: Warnings): { rows: Row[]; left: number } {
  let left = body.reduce(
    (least, { numbers }) =>
      Math.min(
        least,
        numbers.findIndex((value) => !Number.isNaN(value)),
      ),
    Infinity,
  );
  if (body.some(({ words }) => words > 0)) left = 0;
  if (left > 0) warnings.add('The columns at the left that are blank in every row were skipped as a margin.');
  const [head, ...rest] = body;
  if (
    Number.isNaN(head.numbers[left]) &&
    countsUp(head.numbers.subarray(left + 1)) &&
    countsUp(rest.map(({ numbers }) => numbers[left]))
  ) {
    warnOfSkipped(head.line, 'the numbers of the columns, as was the number before each row', warnings);
    return { rows: rest, left: left + 1 };
  }
  if (head.numbers.length - left > 3 && countsUp(head.numbers.subarray(left))) {
    warnings.add(
      `Line ${head.line.number} counts up like column headings, but was read as cells. If it is a heading, remove it.`,
    );
  }
  return { rows: body, left };
}

/** A table of numbers as people and spreadsheets save one; undefined if the text is something else. */
export function parseDelimited(file: string, text: string, warnings: Warnings): Table | undefined {
  const typed = linesOf(file, text);
  const lines = typed.filter((line) => !COMMENT.test(line.text));
  const separator = separatorOf(lines);
  if (separator === undefined) return undefined;
  const readRow = rowReader(separator);
  const all: Row[] = [];
  const empty: Line[] = [];
  let dataRows = 0;
  for (const line of lines) {
    const row = readRow(line);
    if (row.numbers.length > 0) all.push(row);
    else empty.push(line);
    // With room for headings, this stops a huge table early.
    if (row.counted > row.words) checkMapSize(file, Math.max(1, row.counted - 1), Math.max(1, dataRows++));
  }
  if (dataRows === 0) return undefined;
  for (const line of typed) if (COMMENT.test(line.text)) warnOfSkipped(line, 'a comment', warnings);
  const { rows, left } = withoutMargins(bodyOf(all, warnings), warnings);
  for (const line of empty)
    if (line.number > rows[0].line.number && line.number < rows.at(-1)!.line.number)
      warnOfSkipped(line, 'a row with no numbers', warnings);
  const width = rows[0].numbers.length - left;
  checkMapSize(file, width, rows.length);
  const placeOf = (x: number, y: number): string =>
    `${file}, line ${rows[y].line.number}, column ${left + x + 1}`;
  const values = new Float64Array(width * rows.length);
  rows.forEach(({ line, numbers }, y) => {
    const cells = numbers.subarray(left);
    const wrong = cells.includes(NaN) ? cells.findIndex(Number.isNaN) : -1;
    if (wrong >= 0) {
      const field = fieldsOf(line.text, separator)[left + wrong].trim();
      fail(
        placeOf(wrong, y),
        field === '' ? 'the cell is empty, but must hold a number' : `${describe(field)} is not a number`,
      );
    }
    if (cells.length !== width)
      fail(
        `${file}, line ${line.number}`,
        `it has ${cells.length} cells, but line ${rows[0].line.number} has ${width}`,
      );
    values.set(cells, y * width);
  });
  const hasDecimals = rows.some(({ line }) => line.text.includes('.'));
  return { width, height: rows.length, values, hasDecimals, placeOf };
}
