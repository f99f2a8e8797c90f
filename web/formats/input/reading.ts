import { describe } from '../../common/check.js';
import { GridstrikeError } from '../../common/error.js';
import type { Properties, PropertyValue, ReadOptions } from '../level.js';
import { parseJson } from './json.js';
import { MAX_UNPACKED_BYTES } from './limits.js';
import { fail, listOf, Warnings } from './problem.js';
import { keyOf } from './values.js';
import { textOf } from './text.js';

/** A few seconds of work; a real map of the largest size needs a fraction of it. */
const MAX_STEPS = 2 ** 27;

/** What messages call the `project` option's file, which has no name. */
export const PROJECT_FILE = 'The project';

/** The path of `reference` as seen from the file `base`, which may be a URL. */
export function joinPath(base: string, reference: string): string {
  const path = reference.replaceAll('\\', '/');
  if (/^(\/|[a-z][a-z\d+.-]*:)/i.test(path)) return path;
  const from = base.replaceAll('\\', '/');
  const [root] = /^(?:[a-z][a-z\d+.-]*:(?:\/\/[^/]*)?)?\/*/i.exec(from)!;
  const folder = (root.includes('://') ? from.split(/[?#]/)[0] : from)
    .slice(root.length)
    .split('/')
    .slice(0, -1);
  const parts: string[] = [];
  for (const part of [...folder, ...path.split('/')]) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return root + parts.join('/');
}

/** One call's options, warnings and allowances, shared by every file that it opens. */
export class Reading {
  readonly file: string;
  readonly options: ReadOptions;
  readonly warnings = new Warnings();
  #bytes = 0;
  #steps = 0;

  constructor(options: ReadOptions) {
    this.file = options.name || 'level';
    this.options = options;
  }

  /** The file's name without its folder and extension. */
  get stem(): string {
    return (this.options.name ?? '')
      .split(/[\\/]/)
      .at(-1)!
      .replace(/\.[^.]*$/, '');
  }

  /** Call before allocating or unpacking. */
  reserve(place: string, bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > MAX_UNPACKED_BYTES)
      fail(place, 'the level unpacks to more than the limit of 256 MB', 'limit');
  }

  /** Call before drawing: a small file can stack enough huge shapes to take hours. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) {
      fail(
        this.file,
        'its shapes or shared properties are repeated too many times. Merge the objects that overlap',
        'limit',
      );
    }
  }

  /** Call before looking through properties and names, which thousands of objects may inherit from one place. */
  spendOnText(properties: Properties, names: readonly string[]): void {
    const lengthOf = (value: PropertyValue): number => {
      if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length : 0;
      return Object.entries(value).reduce(
        (sum, [name, member]) => sum + 32 + name.length + lengthOf(member),
        0,
      );
    };
    this.spend(names.reduce((sum, name) => sum + name.length, lengthOf(properties)) / 16);
  }

  /** The only way that another file is opened. */
  async load(path: string, user: string, what: string): Promise<string> {
    const { resolve } = this.options;
    const needs = `it needs the ${what} "${path.slice(0, 300)}"`;
    if (!resolve) fail(user, `${needs}. Supply it through the resolve option`, 'missing-file');
    let content;
    try {
      content = await resolve(path);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : describe(cause);
      throw new GridstrikeError(
        'missing-file',
        `${user}: ${needs}, which resolve could not supply: ${reason}`,
        { cause },
      );
    }
    if (content === undefined || content === null)
      fail(user, `${needs}, which was not found`, 'missing-file');
    const text = await textOf(path, `What resolve gave for "${path}"`, content, this.warnings);
    this.reserve(path, text.length);
    return text;
  }

  /** The JSON of the `project` option, if it was given. */
  async project(): Promise<unknown> {
    const { project } = this.options;
    if (project === undefined) return undefined;
    return parseJson(PROJECT_FILE, await textOf(PROJECT_FILE, 'options.project', project, this.warnings));
  }

  /** The place of the level that the `level` option asks for. Each level may go by several names. */
  chooseLevel(levels: readonly (readonly string[])[]): number {
    const { level } = this.options;
    const names = (): string => listOf(levels.map(([name]) => name));
    if (levels.length === 0) fail(this.file, 'it holds no levels');
    if (level === undefined) {
      if (levels.length > 1) {
        this.warnings.add(
          `The file holds ${levels.length} levels, and the first was read. Choose with the level option: ${names()}.`,
        );
      }
      return 0;
    }
    let index = typeof level === 'number' ? level : levels.findIndex((aliases) => aliases.includes(level));
    if (index < 0)
      index = levels.findIndex((aliases) => aliases.some((name) => keyOf(name) === keyOf(`${level}`)));
    if (index >= 0 && index < levels.length) return index;
    return fail(
      this.file,
      `options.level is ${describe(level)}, but its levels are ${names()}`,
      'invalid-argument',
    );
  }
}
