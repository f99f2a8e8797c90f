import { MAX_CELLS, MAX_COORDINATE, MAX_SIDE } from './constants.js';
import { GridstrikeError, type ErrorCode } from './error.js';

/** A short rendering of any value for a message. It never throws and never runs the value's own code. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return isList(value) ? `an array of ${value.length}` : 'an object';
}

/** Throws "`name` is `value`, but must be `expected`". */
export function reject(name: string, value: unknown, expected: string, code?: ErrorCode): never {
  throw new GridstrikeError(
    code ?? 'invalid-argument',
    `${name} is ${describe(value)}, but must be ${expected}.`,
  );
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function checkList(name: string, value: unknown): ArrayLike<unknown> {
  return isList(value) ? value : reject(name, value, 'an array or a typed array');
}

export function checkObject<T>(name: string, value: T, expected = 'an object'): T & object {
  return typeof value === 'object' && value !== null ? value : reject(name, value, expected);
}

export function checkNumber(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return reject(
    name,
    value,
    max >= Number.MAX_VALUE
      ? `a ${max === Infinity ? '' : 'finite '}number of at least ${min}`
      : `a number from ${min} to ${max}`,
  );
}

export function checkInteger(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  return reject(name, value, `a whole number ${range}`);
}

/** A position or, with a `min` of 0, a size. */
export function checkCoordinate(name: string, value: unknown, min = -MAX_COORDINATE): number {
  if (typeof value === 'number' && value >= min && value <= MAX_COORDINATE) return value;
  const tooLarge = Number.isFinite(value) && Math.abs(value as number) > MAX_COORDINATE;
  return reject(name, value, `a number from ${min} to ${MAX_COORDINATE}`, tooLarge ? 'limit' : undefined);
}

export function checkBoolean(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : reject(name, value, 'true or false');
}

/** Returns the value's place among the choices, which is how the engine numbers them. */
export function checkChoice(name: string, value: unknown, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : reject(name, value, `one of '${choices.join("', '")}'`);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions<T>(name: string, options: T, known: readonly string[]): T & object {
  const object = checkObject(name, options);
  if (isList(object)) reject(name, object, 'an object');
  for (const key in object) {
    if (!known.includes(key)) {
      const message = `${name} has no setting ${describe(key)}. Use ${known.join(', ')}.`;
      throw new GridstrikeError('invalid-argument', message);
    }
  }
  return object;
}

export function checkGridSize(width: number, height: number): void {
  for (const [name, side] of [
    ['width', width],
    ['height', height],
  ] as const) {
    if (checkInteger(name, side, 1, Infinity) > MAX_SIDE) reject(name, side, `at most ${MAX_SIDE}`, 'limit');
  }
  if (width * height > MAX_CELLS) reject('width × height', width * height, `at most ${MAX_CELLS}`, 'limit');
}
