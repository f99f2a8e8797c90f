import { describe } from '../../common/check.js';
import { MAX_COORDINATE, MAX_UNITS } from '../../common/constants.js';
import type { Warnings } from '../input/problem.js';
import { keyOf, toBoolean, toNumber } from '../input/values.js';
import type { Properties, PropertyValue } from '../level.js';
import { maxTrackedOf, PRIORITIES } from './unit.js';

/** An entity's properties, looked up in any letter case and checked, with a warning for each that is wrong. */
export class Settings {
  readonly #properties: Properties;
  readonly #byKey: Map<string, PropertyValue>;
  readonly #owner: string;
  readonly #warnings?: Warnings;

  constructor(properties: Properties, owner: string, warnings?: Warnings) {
    this.#properties = properties;
    this.#byKey = new Map(Object.entries(properties).map(([name, value]) => [keyOf(name), value]));
    this.#owner = owner;
    this.#warnings = warnings;
  }

  /** The value of the first of these names that is set. LDtk leaves null in a field that is not. */
  get(...names: string[]): PropertyValue | undefined {
    return names
      .map((name) => this.#properties[name] ?? this.#byKey.get(keyOf(name)))
      .find((value) => value !== undefined && value !== null && value !== '');
  }

  warn(text: string, kind: string): void {
    this.#warnings?.add(`${this.#owner} ${text}.`, kind);
  }

  /** Reads a value through `convert`, which gives undefined for one that is not `expected`. */
  read<T>(
    names: string[],
    expected: string,
    convert: (value: PropertyValue) => T | undefined,
  ): T | undefined {
    const value = this.get(...names);
    if (value === undefined) return undefined;
    const converted = convert(value);
    if (converted === undefined)
      this.warn(
        `has ${describe(value)} as its ${names[0]}, which must be ${expected}; it was ignored`,
        'setting',
      );
    return converted;
  }

  number(names: string[], min = 0, max = MAX_COORDINATE): number | undefined {
    return this.read(names, `a number from ${min} to ${max}`, (value) => {
      const number = toNumber(value);
      return number >= min && number <= max ? number : undefined;
    });
  }

  /** The properties that have a meaning, under their standard names and with their standard types. */
  standard(radiusIsBody: boolean): Properties {
    const team = (value: PropertyValue): number | undefined => {
      const number = toNumber(value);
      return Number.isInteger(number) && number >= 0 && number <= 31 ? number : undefined;
    };
    const found = {
      team: this.read(['team'], 'a whole number from 0 to 31', team),
      health: this.number(['health', 'hp', 'hitPoints', 'life']),
      speed: this.number(['speed']),
      bodyRadius: this.number(radiusIsBody ? ['bodyRadius', 'radius'] : ['bodyRadius']),
      flying: this.read(['flying'], 'true or false', toBoolean),
      damage: this.number(['damage']),
      cooldown: this.number(['cooldown']),
      priority: this.read(['priority'], PRIORITIES.join(', '), (value) =>
        PRIORITIES.find((known) => typeof value === 'string' && known === keyOf(value)),
      ),
      lineOfSight: this.read(['lineOfSight'], 'true or false', toBoolean),
      maxTracked: this.read(['maxTracked'], `a whole number from 1 to ${MAX_UNITS}, or all`, (value) =>
        typeof value === 'string' && ['all', 'infinity'].includes(keyOf(value))
          ? 'all'
          : maxTrackedOf(toNumber(value)),
      ),
      turnSpeed: this.number(['turnSpeed', 'turnRate']),
      sweep: this.number(['sweep'], -MAX_COORDINATE),
      projectileSpeed: this.number(['projectileSpeed']),
      splashRadius: this.number(['splashRadius']),
      goal: this.get('goal'),
      count: this.number(['count']),
      interval: this.number(['interval']),
    };
    return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined)) as Properties;
  }
}
