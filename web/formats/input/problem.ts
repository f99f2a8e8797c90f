import { describe } from '../../common/check.js';
import { GridstrikeError, type ErrorCode } from '../../common/error.js';

/** Throws "`place`: `cause`.", where a place begins with the file's name. */
export function fail(place: string, cause: string, code: ErrorCode = 'invalid-file'): never {
  throw new GridstrikeError(code, `${place}: ${cause}.`);
}

export function placeInText(file: string, text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return `${file}, line ${line}, column ${offset - lineStart + 1}`;
}

/** Names or values for a message; a long list is cut short. */
export function listOf(items: Iterable<unknown>, most = 24): string {
  const all = [...new Set(items)];
  const shown = all.slice(0, most).map(describe).join(', ');
  return all.length > most ? `${shown} and ${all.length - most} more` : shown || 'none';
}

/** Collects warnings, keeping the first few of each kind so that a large map cannot bury the rest. */
export class Warnings {
  readonly #kinds = new Map<string, { texts: Set<string>; more: number }>();

  add(text: string, kind = text): void {
    const entry = this.#kinds.get(kind) ?? { texts: new Set(), more: 0 };
    this.#kinds.set(kind, entry);
    if (entry.texts.size < 5) entry.texts.add(text);
    else if (!entry.texts.has(text)) entry.more++;
  }

  toArray(): string[] {
    return [...this.#kinds.values()].flatMap(({ texts, more }) =>
      [...texts].map((text, at) => (more > 0 && at === 4 ? `${text} (And ${more} more like this.)` : text)),
    );
  }
}
