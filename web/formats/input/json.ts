import { describe } from '../../common/check.js';
import { failTooDeep, MAX_DEPTH } from './limits.js';
import { fail, placeInText } from './problem.js';

/** The offset of the quote that closes the string opened at `start`, or the end of the text. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}

/** A member's list adds no depth, so that a group of layers counts once, as it does in XML. */
function checkDepth(file: string, text: string): void {
  const marks = /["[\]{}]/g;
  const open: { mark: string; depth: number }[] = [];
  while (marks.test(text)) {
    const at = marks.lastIndex - 1;
    const mark = text[at];
    if (mark === '"') marks.lastIndex = endOfString(text, at) + 1;
    else if (mark === ']' || mark === '}') open.pop();
    else {
      const outer = open.at(-1);
      const depth = (outer?.depth ?? 0) + (mark === '[' && outer?.mark === '{' ? 0 : 1);
      if (depth > MAX_DEPTH) failTooDeep(placeInText(file, text, at));
      open.push({ mark, depth });
    }
  }
}

const SPACE = /[ \t\n\r]*/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/**
 * Walks text that JSON.parse refused, because engines do not all say where. Throws at the first mistake, unless
 * the only ones are trailing commas; then it returns the text without them.
 */
function withoutTrailingCommas(file: string, text: string): string {
  const pieces: string[] = [];
  let pieceStart = 0;
  let at = 0;
  const skip = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const next = (): string | undefined => (skip(SPACE), text[at]);
  const expected = (what: string): never => {
    const found =
      at < text.length ? describe(text.slice(at, at + 12)) : 'the end of the file; is it cut short?';
    return fail(placeInText(file, text, at), `the JSON is broken: expected ${what}, but found ${found}`);
  };
  const string = (): void => {
    if (next() !== '"') expected('a name in double quotes');
    const end = endOfString(text, at) + 1;
    try {
      JSON.parse(text.slice(at, end));
    } catch {
      expected('text that ends on its line, with each backslash doubled');
    }
    at = end;
  };
  const value = (): void => {
    const first = next();
    if (first === '"') return string();
    if (first !== '[' && first !== '{') return void (skip(LITERAL) || expected('a value'));
    const closer = first === '[' ? ']' : '}';
    for (at++; next() !== closer;) {
      if (first === '{') {
        string();
        if (next() !== ':') expected('":"');
        at++;
      }
      value();
      if (next() === closer) break;
      if (text[at] !== ',') expected(`"," or "${closer}"`);
      const comma = at++;
      if (next() !== closer) continue;
      pieces.push(text.slice(pieceStart, comma));
      pieceStart = comma + 1;
    }
    at++;
  };
  value();
  if (next() !== undefined) expected('the end of the file');
  return pieces.join('') + text.slice(pieceStart);
}

/** JSON.parse turns 1e999 into Infinity, which could not be written back. */
function checkFinite(file: string, value: unknown, key: string): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    fail(file, `the number at ${describe(key)} is too large`);
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) for (const name in value) checkFinite(file, value[name as keyof object], name);
  else
    for (let at = 0; at < value.length; at++)
      if (!Number.isFinite(value[at])) checkFinite(file, value[at], key);
}

export function parseJson(file: string, text: string): unknown {
  checkDepth(file, text);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    data = JSON.parse(withoutTrailingCommas(file, text));
  }
  checkFinite(file, data, '');
  return data;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
