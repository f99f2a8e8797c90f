import { BLOCKED } from '../../common/constants.js';
import { listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { cellNumber } from '../input/values.js';
import type { Entity, Level } from '../level.js';
import { checkEntityCount } from '../own/schema.js';
import { checkRows, rowsOf, startOf } from './drawing.js';
import { readNumbers } from './numbers.js';
import { plainLevel, wallValuesOf, warnOfSkipped, type Line } from './table.js';

const WALLS = ['#', 'X', 'x', '█'];
const MARKERS = new Map([
  ['S', 'spawn'],
  ['G', 'goal'],
  ['E', 'goal'],
  ['H', 'hero'],
  ['P', 'hero'],
  ['@', 'hero'],
]);

const WORD = /\p{L}\p{Ll}{2}/u;
const MOST_CAPTIONS = 5;

/** Rows of digits with nothing between them, such as 0110. */
export function readDigits(lines: Line[], reading: Reading): Level | undefined {
  const isDigits = ({ text }: Line): boolean => /^\s*\d+$/.test(text);
  const start = lines.findIndex(isDigits);
  const rows = lines.slice(start).map(({ text, number }) => ({ text: text.trim(), number }));
  if (start < 0 || !rows.every(isDigits) || rows[0].text.length < 2) return undefined;
  if (lines.slice(0, start).some(({ text }) => !/\p{L}{2}/u.test(text))) return undefined;
  for (const line of lines.slice(0, start)) warnOfSkipped(line, 'a caption', reading.warnings);
  const width = checkRows(reading.file, rows);
  const values = new Float64Array(width * rows.length);
  rows.forEach(({ text }, y) => {
    for (let x = 0; x < width; x++) values[y * width + x] = text.charCodeAt(x) - 48;
  });
  const placeOf = (x: number, y: number): string =>
    `${reading.file}, line ${rows[y].number}, column ${x + 1}`;
  return readNumbers({ width, height: rows.length, values, placeOf }, 'text', reading);
}

/** Whether `#`, `.` and the like make up most of a sample of the text, as they do not in prose or numbers. */
export function isPicture(lines: Line[], reading: Reading): boolean {
  const marks = [
    '.',
    ...WALLS,
    ...(reading.options.walls?.values ?? []).filter(
      (value) => typeof value === 'string' && !/\d/.test(value),
    ),
  ];
  // Some programs write whole numbers as "1. 2.", and headings as "x0,x1".
  const numeric = lines.filter(({ text }) => {
    const fields = text
      .slice(0, 200)
      .split(/[\s,;|"]+/)
      .filter(Boolean);
    return fields.length > 1 && fields.every((field) => !Number.isNaN(cellNumber(field)));
  });
  const drawn = lines.filter(({ text }) => {
    const symbols = [
      ...startOf(text)
        .replace(/[\s,;|"]/g, '')
        .slice(0, 200),
    ];
    return (
      symbols.length > 0 && 2 * symbols.filter((symbol) => marks.includes(symbol)).length >= symbols.length
    );
  });
  const wordy = lines.filter(({ text }) => WORD.test(text.slice(0, 200)));
  const filled = lines.filter(({ text }) => /[^\s,;|"]/.test(text));
  return (
    drawn.length > numeric.length && 2 * drawn.length >= filled.length - Math.min(wordy.length, MOST_CAPTIONS)
  );
}

/**
 * Whether the text is a picture with too many markers for `isPicture`, such as S.G. Every row must have ground or a
 * wall, and nothing unknown. Ask this last, since a table's headings can look the same.
 */
export function isCrowdedPicture(lines: Line[]): boolean {
  const marks = ['.', ...WALLS];
  const known = new Set([...marks, ...MARKERS.keys(), ...'123456789 \t,;|"']);
  const rows = lines.map(({ text }) => startOf(text)).filter((text) => !WORD.test(text));
  return (
    lines.length - rows.length <= MOST_CAPTIONS &&
    rows.some((row) => [...MARKERS.keys()].some((marker) => row.includes(marker))) &&
    rows.every((row) => marks.some((mark) => row.includes(mark)) && [...row].every((one) => known.has(one)))
  );
}

/** `lines` are as they were typed, since spaces may be floor. */
export function readPicture(lines: Line[], reading: Reading): Level {
  const { file, warnings } = reading;
  const chosen = wallValuesOf(reading)?.map(String);
  const walls = chosen ?? WALLS;
  const rows = rowsOf(lines, { walls, markers: [...MARKERS.keys()] }, reading);
  const width = rows[0].text.length;

  const costs = new Float32Array(width * rows.length).fill(1);
  const entities: Entity[] = [];
  const unknown = new Set<string>();
  const wallSet = new Set(walls);
  rows.forEach(({ text }, y) => {
    for (let x = 0; x < text.length; x++) {
      const symbol = text[x];
      if (wallSet.has(symbol)) costs[y * width + x] = BLOCKED;
      else if (symbol === '.' || symbol === ' ') continue;
      else if (symbol >= '1' && symbol <= '9') costs[y * width + x] = Number(symbol);
      else if (MARKERS.has(symbol)) {
        const entity = {
          type: MARKERS.get(symbol)!,
          name: '',
          x: x + 0.5,
          y: y + 0.5,
          forward: { x: 1, y: 0 },
          properties: {},
        };
        checkEntityCount(file, entities.push(entity));
      } else unknown.add(symbol);
    }
  });
  if (unknown.size > 0 && !chosen)
    warnings.add(
      `These characters were read as open ground: ${listOf(unknown)}. List any that are walls in walls.values.`,
    );
  const rule = `Walls: the characters ${listOf(walls)}. A digit is a cost, and every other cell costs 1.`;
  return plainLevel(reading, { format: 'text', width, height: rows.length, costs, entities, rule });
}
