// Finds the rows of a picture among what only lays it out: captions, separators, indents and blank lines.
import { describe } from '../../common/check.js';
import { MAX_SIDE } from '../../common/constants.js';
import { checkMapSize } from '../input/limits.js';
import { fail, type Warnings } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { lastIndexWhere, toNumber } from '../input/values.js';
import { filledOf, MAX_FIELDS, warnOfSkipped, type Line } from './table.js';

/** What a picture's characters stand for. Any other is floor that was drawn. */
export interface Symbols {
  walls: readonly string[];
  markers: readonly string[];
}

export const startOf = (text: string): string => text.slice(0, 4 * MAX_SIDE);

/** The one character that a sheet's cell stands for, if any. A spreadsheet may write the digit 3 as 3.0. */
function symbolIn(cell: string): string | undefined {
  if (/^[\w#.]?$/.test(cell)) return cell || ' ';
  const number = String(toNumber(cell));
  const symbol = number.length === 1 ? number : cell.replace(/[\s,;|]/g, '') || ' ';
  return symbol.length === 1 ? symbol : undefined;
}

/** A sheet's lines with a character to a cell, and a space for an empty one. Undefined for any other picture. */
function fromSheet(lines: Line[], { walls }: Symbols, warnings: Warnings): Line[] | undefined {
  const isCells = ({ text }: Line): boolean => !/[^\s,;|"]{2}/.test(text);
  const isPacked = (line: Line): boolean => !isCells(line) && !/\p{L}{2}/u.test(line.text);
  const cellsOf = ({ text }: Line, separator: string): string[] =>
    text
      .replaceAll('"', '')
      .split(separator, MAX_FIELDS)
      .map((field) => field.trim());
  // A wall in a cell of its own tells a row with a remark in it from a caption.
  const isRow = (line: Line, separator: string): boolean =>
    isCells(line) || cellsOf(line, separator).some((cell) => walls.includes(cell));
  const loose = filledOf(lines).filter((line) => !isPacked(line));
  const [{ separator, rows } = { separator: '', rows: 0 }] = [...',;|\t']
    .filter((mark) => !walls.includes(mark))
    .map((mark) => ({
      separator: mark,
      rows: loose.filter((line) => line.text.trim().includes(mark) && isRow(line, mark)).length,
    }))
    .sort((a, b) => b.rows - a.rows);
  if (rows === 0 || 2 * lines.filter(isPacked).length > loose.filter((line) => isRow(line, separator)).length)
    return undefined;
  return lines.map((line) => {
    if (!isRow(line, separator)) return line;
    const symbols = cellsOf(line, separator).map((cell, at) => {
      const symbol = symbolIn(cell);
      if (symbol === undefined) {
        warnings.add(
          `Line ${line.number}, column ${at + 1}: ${describe(cell)} is more than one character, and was read as open ground.`,
          'long cell',
        );
      }
      return symbol ?? ' ';
    });
    return { ...line, text: symbols.join('') };
  });
}

/** A row that a spreadsheet saved as one cell may have quotes around it, and empty cells after it. */
function fromOneCell({ text, number }: Line): Line {
  let end = text.length;
  while (end > 0 && ',;\t '.includes(text[end - 1])) end--;
  const cell = text.slice(0, end).replace(/^(\s*)"(.*)"$/, '$1$2');
  return { text: cell.length === end && !/[,;\t]/.test(text.slice(end)) ? text : cell, number };
}

/** A title or a comment: it has a word in it, or none of the marks of a map. */
function isCaption(text: string, { walls }: Symbols, width: number): boolean {
  const marks = ['.', '#', ...walls.filter((wall) => !/\p{L}/u.test(wall))];
  if (!marks.some((mark) => text.includes(mark)))
    return text.length !== width || /\p{L}{2}/u.test(text.replace(/(.)\1+/g, '$1'));
  if (text.length !== width && /([A-Z])(?!\1)[A-Z]{2}/.test(text.replace(/[XSGEHP]{3,}/g, ''))) return true;
  return /(\p{L})(?!\1)\p{Ll}{2}/u.test(text.replace(/x/g, '#')) || /^\s*(\/\/|sep=)/.test(text);
}

const drawsFloor = (text: string, { walls, markers }: Symbols): boolean =>
  [...startOf(text)].some((one) => one !== ' ' && !walls.includes(one) && !markers.includes(one));

/** The lines that hold something, from the first row to the last. */
function withoutCaptions(all: Line[], symbols: Symbols, isSheet: boolean, { warnings }: Reading): Line[] {
  const lines = all.filter(({ text }) => /\S/.test(text));
  const cellsOf = ({ text }: Line): string => startOf(isSheet ? text : text.trimEnd());
  const usualWidth = lines.length > 0 ? cellsOf(lines[lines.length >> 1]).length : 0;
  const isRow = (line: Line): boolean =>
    !isCaption(cellsOf(line), symbols, usualWidth) ||
    // Where floor is blank, a row may be of any length, and of letters alone.
    (!drawsFloor(line.text.trim(), symbols) && !/^[A-Z]{2,}$/.test(line.text.replaceAll('X', '#').trim()));
  const [first, last] = [lines.findIndex(isRow), lastIndexWhere(lines, isRow)];
  lines.forEach((line, at) => (at < first || at > last) && warnOfSkipped(line, 'a caption', warnings));
  return lines.slice(first, last + 1);
}

/** The first column that holds something, and the one after the last. */
function spanOf(drawn: Line[]): [number, number] {
  return [Math.min(...drawn.map(({ text }) => text.search(/\S/))), Math.max(...lengthsOf(filledOf(drawn)))];
}

const lengthsOf = (lines: Line[]): number[] => [...new Set(lines.map(({ text }) => text.length))];

/** Refuses rows of different lengths. */
export function checkRows(file: string, rows: Line[]): number {
  checkMapSize(file, Math.max(0, ...lengthsOf(rows)), rows.length);
  const [{ text, number }] = rows;
  const odd = rows.find((row) => row.text.length !== text.length);
  if (!odd) return text.length;
  return fail(
    `${file}, line ${odd.number}`,
    `it has ${odd.text.length} cells, but line ${number} has ${text.length}`,
  );
}

/** Where spaces are floor, editors trim them from the ends of lines, so that a row may be short or empty. */
function withBlankFloor(all: Line[], drawn: Line[], isSheet: boolean, { file, warnings }: Reading): Line[] {
  const isPadded = isSheet || (lengthsOf(drawn).length === 1 && lengthsOf(filledOf(drawn)).length > 1);
  const [indent, reach] = spanOf(drawn);
  const [left, right] = isPadded ? [0, Math.max(...lengthsOf(drawn))] : [indent, reach];
  if (indent > 0 || Math.min(...lengthsOf(drawn)) > reach) {
    const outcome = isPadded ? 'were read as open ground' : 'were skipped as a margin';
    warnings.add(`The columns at the side that are blank in every row ${outcome}.`);
  }
  const texts = new Map(all.map(({ number, text }) => [number, text]));
  const [top, bottom] = [drawn[0].number, drawn.at(-1)!.number];
  // Blank rows reach to the end of the file. Those that lead to a caption only set it apart.
  const outermost = (from: number, step: number): number => {
    let number = from;
    while (texts.get(number + step) === ' '.repeat(right)) number += step;
    return texts.get(number + step)?.trim() ? from : number;
  };
  const [first, last] = [outermost(top, -1), outermost(bottom, 1)];
  checkMapSize(file, right - left, last - first + 1);
  return Array.from({ length: last - first + 1 }, (_, y) => {
    const [number, text = ''] = [first + y, texts.get(first + y)];
    const isSure = /\S/.test(text) || (text.length === right && number > top && number < bottom);
    if (!isSure) warnOfBlankRow(number, warnings);
    return { text: text.slice(left, right).padEnd(right - left), number };
  });
}

function warnOfBlankRow(number: number, warnings: Warnings): void {
  warnings.add(`Line ${number} is blank, and was read as a row of open ground.`, 'blank row');
}

/** Where floor is drawn, a blank line is only spacing, unless it is as long as a row. */
function withDrawnFloor(all: Line[], drawn: Line[], reading: Reading): Line[] {
  const [indent, reach] = spanOf(drawn);
  const inside = all.filter(({ number }) => number >= drawn[0].number && number <= drawn.at(-1)!.number);
  return inside.flatMap(({ text, number }) => {
    if (/\S/.test(text)) return { text: text.trimEnd().slice(indent), number };
    if (text.length !== reach) return [];
    warnOfBlankRow(number, reading.warnings);
    return { text: text.slice(indent), number };
  });
}

/** A picture's rows, all of one length, with a character for each cell. `lines` are as they were typed. */
export function rowsOf(lines: Line[], symbols: Symbols, reading: Reading): Line[] {
  const sheet = fromSheet(lines, symbols, reading.warnings);
  const all = sheet ?? lines.map(fromOneCell);
  const drawn = withoutCaptions(all, symbols, !!sheet, reading);
  if (drawn.length === 0) fail(reading.file, 'it has captions, but no rows of cells');
  const hasFloor = drawn.some(({ text }) => drawsFloor(text.trim(), symbols));
  const span = spanOf(drawn);
  const hasBlanks = drawn.some(({ text }) => (sheet ? text.slice(...span) : text.trim()).includes(' '));
  let rows: Line[];
  if (hasFloor && !sheet && drawn.every(({ text }) => !/\S\S|\S\s\s+\S/.test(startOf(text))))
    rows = drawn.map(({ text, number }) => ({ text: text.replace(/\s/g, ''), number }));
  else if (!hasFloor || hasBlanks) rows = withBlankFloor(all, drawn, !!sheet, reading);
  else rows = withDrawnFloor(all, drawn, reading);
  checkRows(reading.file, rows);
  return rows;
}
