import * as v from 'valibot';
import { describe } from '../../common/check.js';
import { MAX_COORDINATE } from '../../common/constants.js';
import type { ErrorCode } from '../../common/error.js';
import { isRecord } from './json.js';
import { fail } from './problem.js';

/** A name as conventions compare it: 'Warn_Radius' and 'warnRadius' are the same. */
export const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** As `findLastIndex`, which Chrome 96 lacks. */
export function lastIndexWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let at = items.length - 1;
  while (at >= 0 && !test(items[at])) at--;
  return at;
}

/** The number that a value is or spells, with a decimal point or comma; otherwise NaN. */
export function toNumber(value: unknown): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : NaN;
  const text = value.normalize('NFKC').trim().replace('\u2212', '-');
  return /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i.test(text)
    ? Number(text.replace(',', '.'))
    : NaN;
}

/** The same for a cell or a cost, which may also be spelled as infinity. A number that overflows is NaN. */
export function cellNumber(cell: unknown): number {
  const number = toNumber(cell);
  if (Number.isFinite(number)) return number;
  return typeof cell === 'string' && /^\+?(inf|infinity|∞)$/i.test(cell.trim()) ? Infinity : NaN;
}

/** The truth that a value is or spells; otherwise undefined. */
export function toBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'object') return undefined;
  const text = String(value).trim().toLowerCase();
  if (['true', 'yes', 'y', 'on', '1'].includes(text)) return true;
  return ['false', 'no', 'n', 'off', '0'].includes(text) ? false : undefined;
}

const OVER_LIMIT = `between -${MAX_COORDINATE} and ${MAX_COORDINATE}, which is the limit`;

/** Any finite number, perhaps stored as text. */
export const numeric = v.pipe(
  v.custom<number | string>((value) => Number.isFinite(toNumber(value)), 'a number'),
  v.transform((value): number => toNumber(value)),
);
export const whole = v.pipe(numeric, v.integer('a whole number'));
export const count = v.pipe(whole, v.minValue(0, 'at least 0'));
export const coordinate = v.pipe(
  numeric,
  v.check((value) => Math.abs(value) <= MAX_COORDINATE, OVER_LIMIT),
);
export const extent = v.pipe(coordinate, v.minValue(0, 'at least 0'));
export const pixelSize = v.pipe(coordinate, v.minValue(0.001, 'above 0'));
export const flag = v.pipe(
  v.custom<unknown>((value) => toBoolean(value) !== undefined, 'true or false'),
  v.transform((value) => toBoolean(value) === true),
);
export const label = v.nullish(
  v.pipe(
    v.union([v.string(), v.number()], 'text'),
    v.transform((value) => String(value)),
  ),
  '',
);
/** A list whose items are left to a faster check than a schema. */
export const rawList = v.custom<unknown[]>(Array.isArray, 'a list');
export const rawRecord = v.custom<Record<string, unknown>>(isRecord, 'an object');

/** Checks and converts `data`, or throws with the path to the first value that is wrong. */
export function parseWith<Schema extends v.GenericSchema>(
  schema: Schema,
  place: string,
  data: unknown,
  code: ErrorCode = 'invalid-file',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true, message: '' });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = (issue.path ?? [])
    .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 40)}`))
    .join('');
  const subject = path.replace(/^\./, '') || 'it';
  if (issue.input === undefined) return fail(place, `${subject} is missing`, code);
  const wanted = issue.message || { Object: 'an object', Array: 'a list' }[issue.expected!] || issue.expected;
  return fail(
    place,
    `${subject} is ${describe(issue.input)}, but must be ${wanted}`,
    wanted === OVER_LIMIT ? 'limit' : code,
  );
}
