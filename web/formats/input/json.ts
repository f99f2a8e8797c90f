import { createScanner, parse, printParseErrorCode, stripComments, visit } from 'jsonc-parser';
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

/** Python and JavaScript write infinity as a bare word, which JSON does not have. */
function quoteInfinities(text: string): string {
  const scanner = createScanner(text, true);
  const pieces: string[] = [];
  let done = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [at, word] = [scanner.getTokenOffset(), scanner.getTokenValue()];
    if (text[at] === '"' || text[at - 1] === '-' || (word !== 'inf' && word !== 'Infinity')) continue;
    pieces.push(text.slice(done, at), '"inf"'.padEnd(word.length));
    done = at + word.length;
  }
  return pieces.join('') + text.slice(done);
}

const AS_TYPED = { allowTrailingComma: true };

/** Reads what JSON.parse refused: it takes no comments or trailing commas, and engines do not all say where it stopped. */
function parseAsTyped(file: string, typed: string): unknown {
  const text = /inf/i.test(typed) ? quoteInfinities(typed) : typed;
  // A quote in a comment would have hidden brackets.
  if (/\/[/*]/.test(text)) checkDepth(file, stripComments(text, ' '));
  const onError = (code: Parameters<typeof printParseErrorCode>[0], at: number): never => {
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const found =
      at < text.length ? describe(text.slice(at, at + 12)) : 'the end of the file; is it cut short?';
    return fail(placeInText(file, text, at), `the JSON is broken: ${cause} at ${found}`);
  };
  // `parse` would go on after a mistake, and keep a record of every other.
  visit(text, { onError }, AS_TYPED);
  return parse(text, [], AS_TYPED);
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
    data = parseAsTyped(file, text);
  }
  checkFinite(file, data, '');
  return data;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
