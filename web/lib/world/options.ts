// The settings that most units and weapons leave out. The engine holds each as a double, or as NOT_GIVEN.
import * as L from '../../../build/wasm/layout.js';
import { checkInteger, checkNumber, checkOptions, reject } from '../../common/check.js';
import { MAX_COORDINATE } from '../../common/constants.js';

/** A number, or one of some choices, and its place among the doubles of its record. */
class Field {
  constructor(
    readonly at: number,
    readonly check: (name: string, value: unknown) => number,
    readonly choices?: readonly unknown[],
  ) {}
}

/** The first `needed` fields must be given together with any other. */
interface Group {
  fields: Record<string, Field | Group>;
  needed?: number;
}

/** Places and their values, in turns. */
export type CheckedOptions = number[];

const number = (at: number, max: number) => new Field(at, (name, value) => checkNumber(name, value, 0, max));
const whole = (at: number, min: number, max: number) =>
  new Field(at, (name, value) => checkInteger(name, value, min, max));
const positive = (at: number) =>
  new Field(
    at,
    (name, value) => checkNumber(name, value, 0, MAX_COORDINATE) || reject(name, value, 'above 0'),
  );

function choice(at: number, choices: readonly unknown[] = [false, true]): Field {
  const expected = choices.map((one) => (typeof one === 'string' ? `'${one}'` : one)).join(' or ');
  const check = (name: string, value: unknown) =>
    choices.includes(value) ? choices.indexOf(value) : reject(name, value, expected);
  return new Field(at, check, choices);
}

export const UNIT_OPTIONS: Group = {
  fields: {
    maxHealth: number(L.UnitOptions_maxHealth_f64, Infinity),
    tag: whole(L.UnitOptions_tag_f64, 0, 2 ** 32 - 1),
    category: whole(L.UnitOptions_category_f64, 0, L.CATEGORIES - 1),
    visionRadius: number(L.UnitOptions_visionRadius_f64, L.LARGEST_VISION),
    footprint: {
      needed: 2,
      fields: {
        width: whole(L.UnitOptions_width_f64, 1, L.LARGEST_FOOTPRINT),
        height: whole(L.UnitOptions_height_f64, 1, L.LARGEST_FOOTPRINT),
      },
    },
  },
};

export const WEAPON_OPTIONS: Group = {
  fields: {
    retarget: choice(L.WeaponOptions_retarget_f64),
    rangeFrom: choice(L.WeaponOptions_rangeFrom_f64, L.RangeFrom_NAMES),
    needsVision: choice(L.WeaponOptions_needsVision_f64),
    heal: number(L.WeaponOptions_heal_f64, Infinity),
    damageAgainst: {
      fields: { ...Array.from({ length: L.CATEGORIES }, (_, at) => number(at, MAX_COORDINATE)) } as never,
    },
    projectile: {
      needed: 1,
      fields: {
        speed: positive(L.WeaponOptions_projectileSpeed_f64),
        homing: choice(L.WeaponOptions_homing_f64),
        lobbed: choice(L.WeaponOptions_lobbed_f64),
      },
    },
    splash: {
      needed: 1,
      fields: {
        radius: number(L.WeaponOptions_splashRadius_f64, MAX_COORDINATE),
        falloff: number(L.WeaponOptions_falloff_f64, 1),
      },
    },
    effect: {
      needed: 1,
      fields: {
        seconds: number(L.WeaponOptions_effectSeconds_f64, MAX_COORDINATE),
        speed: number(L.WeaponOptions_effectSpeed_f64, L.LARGEST_BOOST),
        damagePerSecond: number(L.WeaponOptions_damagePerSecond_f64, Infinity),
      },
    },
  },
};

/** Checks those of a group's settings that `source` has. `null` clears one, or a whole group. */
export function checkGroup(
  name: string,
  source: object | null,
  group: Group,
  checked: CheckedOptions = [],
): CheckedOptions {
  let needed = source === null ? 0 : (group.needed ?? 0);
  for (const key in group.fields) {
    const value = source && (source as Record<string, unknown>)[key];
    const isNeeded = needed-- > 0;
    if (value === undefined && !isNeeded) continue;
    const field = group.fields[key];
    const path = `${name}.${key}`;
    if (field instanceof Field) {
      // Adding 0 turns -0 into 0, or two equal worlds would hash apart.
      checked.push(field.at, value === null && !isNeeded ? L.NOT_GIVEN : field.check(path, value) + 0);
    } else {
      checkGroup(
        path,
        value === null ? null : checkOptions(path, value, Object.keys(field.fields)),
        field,
        checked,
      );
    }
  }
  return checked;
}

/** The value that was checked for a place, or NOT_GIVEN. */
export function valueAt(checked: CheckedOptions, at: number): number {
  return checked.find((_, i) => i % 2 === 1 && checked[i - 1] === at) ?? L.NOT_GIVEN;
}

/** `first` is the record's place in the heap's doubles. */
export function writeOptions(f64: Float64Array, first: number, checked: CheckedOptions): void {
  for (let i = 0; i < checked.length; i += 2) f64[first + checked[i]] = checked[i + 1];
}

/** The settings that were given, or nothing. */
export function readGroup(f64: Float64Array, first: number, group: Group): object | undefined {
  let given: Record<string, unknown> | undefined;
  for (const key in group.fields) {
    const field = group.fields[key];
    let value: unknown;
    if (!(field instanceof Field)) value = readGroup(f64, first, field);
    else if (f64[first + field.at] !== L.NOT_GIVEN)
      value = field.choices?.[f64[first + field.at]] ?? f64[first + field.at];
    if (value !== undefined) (given ??= {})[key] = value;
  }
  return given;
}
