// Tiled's properties cannot hold every value, and the reader's conventions would take some the wrong way. An export
// shows what is safe to show, and keeps the rest in a note, which is itself a property.
import * as v from 'valibot';
import { describe } from '../../common/check.js';
import { parseJson } from '../input/json.js';
import { parseWith, rawRecord } from '../input/values.js';
import type { Properties, PropertyValue } from '../level.js';

const NOTE_PROPERTY = 'gridstrikeNote';
const OWN_PROPERTY = /^gridstrike[A-Z]/;

const names = v.optional(v.array(v.string()), []);
const noteSchema = v.object({
  /** Lists and objects, which are shown as JSON text. */
  json: names,
  /** Shown for the reader's sake, and not the owner's own. */
  added: names,
  withheld: v.optional(rawRecord, {}),
  extra: v.optional(rawRecord),
});

export interface Disguise {
  /** What the reader must find, in place of any property of the same name. */
  stated?: Properties;
  misleads?(name: string, value: PropertyValue): boolean;
  extra?: Properties;
}

/** The properties to show for an owner's own. */
export function withNote(own: Properties, { stated = {}, misleads, extra = {} }: Disguise = {}): Properties {
  const shown: [string, PropertyValue][] = [];
  const withheld: [string, PropertyValue][] = [];
  const json: string[] = [];
  for (const [name, value] of Object.entries(own)) {
    if (stated[name] === value) continue;
    if (value === null || OWN_PROPERTY.test(name) || Object.hasOwn(stated, name) || misleads?.(name, value))
      withheld.push([name, value]);
    else if (typeof value !== 'object') shown.push([name, value]);
    else {
      json.push(name);
      shown.push([name, JSON.stringify(value)]);
    }
  }
  const added = Object.keys(stated).filter((name) => own[name] !== stated[name] && !OWN_PROPERTY.test(name));
  const parts = Object.entries({ json, added, withheld: Object.fromEntries(withheld), extra }).filter(
    ([, part]) => Object.keys(part).length > 0,
  );
  if (parts.length > 0) shown.push([NOTE_PROPERTY, JSON.stringify(Object.fromEntries(parts))]);
  return { ...stated, ...Object.fromEntries(shown) };
}

/** Undoes `withNote`. What a designer has set in Tiled since outranks what was withheld. */
export function fromNote(place: string, shown: Properties): { properties: Properties; extra?: Properties } {
  const { [NOTE_PROPERTY]: text, ...rest } = shown;
  if (typeof text !== 'string') return { properties: shown };
  const notePlace = `${place}, ${NOTE_PROPERTY}`;
  const { json, added, withheld, extra } = parseWith(noteSchema, notePlace, parseJson(notePlace, text));
  const [isJson, isAdded] = [new Set(json), new Set(added)];
  const kept = Object.entries(rest)
    .filter(([name]) => !isAdded.has(name))
    .map(([name, value]) => [
      name,
      isJson.has(name) && typeof value === 'string' ? parseJson(`${place}, ${describe(name)}`, value) : value,
    ]);
  return { properties: { ...withheld, ...Object.fromEntries(kept) }, extra: extra as Properties | undefined };
}
