// A map holds only the properties that differ from their class's, and may hold an enum as a bare number. The rest
// is in the project file.
import * as v from 'valibot';
import { isRecord } from '../input/json.js';
import { failTooDeep, MAX_DEPTH } from '../input/limits.js';
import { fail, listOf } from '../input/problem.js';
import { PROJECT_FILE, type Reading } from '../input/reading.js';
import { flag, keyOf, label, parseWith, toBoolean, toNumber } from '../input/values.js';
import type { Properties, PropertyValue } from '../level.js';
import { properties, storedProperties, type StoredProperties, type StoredProperty } from './schema.js';

/** Leaves room for a quarter of a million values that are classes. */
const CLASS_STEPS = 512;

const typeSchema = v.object({
  name: label,
  type: label,
  members: properties,
  useAs: v.nullish(v.array(label)),
  values: v.nullish(v.array(label), []),
  valuesAsFlags: v.nullish(flag, false),
});
const projectSchema = v.object({ propertyTypes: v.nullish(v.array(typeSchema), []), objectTypesFile: label });

type CustomType = v.InferOutput<typeof typeSchema>;
type Use = 'map' | 'layer' | 'object' | 'tile' | 'tileset';

export const isProject = (data: unknown): boolean =>
  isRecord(data) && ['propertyTypes', 'automappingRulesFile', 'extensionsPath'].some((name) => name in data);

/** An enum's number as it would have been saved as text. */
function enumText({ values, valuesAsFlags }: CustomType, number: number): string | undefined {
  if (!valuesAsFlags) return values[number];
  return values
    .slice(0, 32)
    .filter((_, bit) => (number >>> bit) & 1)
    .join();
}

/** Turns stored properties into values, with the classes and enums of the project if there is one. */
export class Project {
  readonly isSupplied: boolean;
  readonly #reading: Reading;
  readonly #types: Map<string, CustomType>;
  /** Properties that are numbers of an enum which the project does not explain. */
  readonly #unnamed = new Set<string>();

  private constructor(reading: Reading, types?: CustomType[]) {
    this.isSupplied = !!types;
    this.#reading = reading;
    this.#types = new Map(types?.map((type) => [type.name, type]));
  }

  static async open(reading: Reading): Promise<Project> {
    const supplied = await reading.project();
    if (supplied === undefined) return new Project(reading);
    // The Custom Types Editor exports the bare list.
    const data = Array.isArray(supplied) ? { propertyTypes: supplied } : supplied;
    if (!isProject(data)) fail(PROJECT_FILE, `it is not the Tiled project that ${reading.file} needs`);
    const { propertyTypes, objectTypesFile } = parseWith(projectSchema, PROJECT_FILE, data);
    if (objectTypesFile)
      reading.warnings.add(
        `The project's object types, in ${listOf([objectTypesFile])}, were not read. Save the project with Tiled 1.9 or later.`,
      );
    return new Project(reading, propertyTypes);
  }

  /** The members of a class, if it may serve as any of `uses`. */
  defaultsOf(name: string, ...uses: Use[]): StoredProperties {
    const { members = {}, useAs } = this.#types.get(name) ?? {};
    return !useAs || uses.some((use) => useAs.includes(use)) ? members : {};
  }

  /** Later sets outrank earlier ones, member by member. `links` gathers the ids that each property refers to. */
  resolve(sets: StoredProperties[], links?: Map<string, number[]>): Properties {
    return this.#resolve(sets, 0, (owner, id) => links?.get(owner)?.push(id) ?? links?.set(owner, [id]));
  }

  warnOfEnums(): void {
    if (this.#unnamed.size === 0) return;
    const cause = this.isSupplied
      ? 'The project lacks their names'
      : 'Supply the Tiled project for their names';
    this.#reading.warnings.add(
      `These properties are enums that were saved by number, and were read as plain numbers: ${listOf(this.#unnamed, 8)}. ${cause}.`,
    );
  }

  #resolve(sets: StoredProperties[], depth: number, onLink: (owner: string, id: number) => void): Properties {
    const versions = new Map<string, StoredProperty[]>();
    for (const [name, stored] of sets.flatMap((set) => Object.entries(set)))
      versions.set(name, [...(versions.get(name) ?? []), stored]);
    return Object.fromEntries(
      Array.from(versions, ([name, all]) => [
        name,
        this.#valueOf(name, all, depth, (id) => onLink(name, id)),
      ]),
    );
  }

  #valueOf(
    name: string,
    versions: StoredProperty[],
    depth: number,
    onLink: (id: number) => void,
  ): PropertyValue {
    // Classes can hold each other in a ring, or double at every step.
    if (depth > MAX_DEPTH) failTooDeep(`${this.#reading.file}, the property ${listOf([name])}`);
    this.#reading.spend(16 * versions.length);
    const { value = null } = versions.at(-1)!;
    // In JSON the members of a class have bare values, and only the project knows their types.
    const typed = versions.filter(({ type }) => type).at(-1);
    const type = typed?.type;
    const typeName = typed?.propertytype ?? typed?.propertyType;
    const custom = this.#types.get(typeName as string);
    const isClass = (stored: StoredProperty): boolean => stored.type === 'members' || isRecord(stored.value);
    if (isClass(versions.at(-1)!)) {
      this.#reading.spend(CLASS_STEPS);
      const members = versions.filter(isClass).map((stored) => storedProperties(stored.value));
      return this.#resolve([custom?.members ?? {}, ...members], depth + 1, (_, id) => onLink(id));
    }
    if (type === 'list' && Array.isArray(value))
      return value.filter(isRecord).map((item) => this.#valueOf(name, [item], depth + 1, onLink));
    if (type === 'bool') return toBoolean(value) ?? (value as PropertyValue);
    const number = type === 'int' || type === 'float' || type === 'object' ? toNumber(value) : NaN;
    if (!Number.isFinite(number)) return value as PropertyValue;
    if (type === 'object' && number > 0) onLink(number);
    // A team is a number, whatever the project calls it.
    if (!typeName || keyOf(name) === 'team') return number;
    const text = custom && enumText(custom, number);
    if (text === undefined) this.#unnamed.add(name);
    return text ?? number;
  }
}
