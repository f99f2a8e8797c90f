import { describe } from '../../common/check.js';
import { fail, listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { keyOf, toBoolean } from '../input/values.js';
import type { Properties, WallChoice } from '../level.js';
import { flatten } from './conventions.js';
import { isGround } from './detect.js';
import type { Item, SurveyedLayer } from './survey.js';

/** The layers that go by a name: exactly if any do, and otherwise in any letter case. */
function layersCalled(name: string, layers: SurveyedLayer[], file: string): SurveyedLayer[] {
  for (const spell of [(text: string): string => text, keyOf]) {
    const found = layers.filter(({ layer: { path } }) =>
      path.some((part, at) => [part, path.slice(0, at + 1).join('/')].map(spell).includes(spell(name))),
    );
    if (found.length > 0) return found;
  }
  const known = listOf(layers.map(({ info }) => info.path));
  return fail(file, `walls.layers names ${describe(name)}, but its layers are ${known}`, 'invalid-argument');
}

function truthOf(properties: Properties, name: string): boolean | undefined {
  const found = flatten(properties).find(([property]) => keyOf(property) === keyOf(name));
  return found && toBoolean(found[1]);
}

function hasValue({ tile, object }: Item, values: Set<string>): boolean {
  const names = [
    ...(tile ? [String(tile.id), ...tile.names] : []),
    ...(object ? [object.type, ...(object.tags ?? [])] : []),
  ];
  return names.some((name) => values.has(keyOf(name)));
}

/** Marks the items that the `walls` option chooses, and returns that choice in words. */
export function chooseWalls(
  all: SurveyedLayer[],
  { layers, property, values }: WallChoice,
  reading: Reading,
): string {
  const chosen = layers ? new Set(layers.flatMap((name) => layersCalled(name, all, reading.file))) : all;
  const wanted =
    values && new Set(values.map((value) => (typeof value === 'number' ? String(value) : keyOf(value))));
  let found = false;
  for (const { layer, items } of chosen) {
    // Tile ids and IntGrid values overlap, and a bare number in a file that has both means the value.
    if (wanted && !layers && layer.kind === 'tiles' && all.some(({ info }) => info.kind === 'values')) {
      if (values.every((value) => typeof value === 'number')) continue;
    }
    for (const item of items.values()) {
      const own = (item.object ?? item.tile!).properties;
      if (property !== undefined && !(truthOf(own, property) ?? truthOf(layer.properties, property)))
        continue;
      if (wanted ? !hasValue(item, wanted) : property === undefined && !isGround(item)) continue;
      item.blocks = found = true;
    }
  }
  const words = [
    layers && `in the layers ${listOf(layers)}`,
    property !== undefined && `with the property ${describe(property)}`,
    values && `with the values ${listOf(values)}`,
  ];
  const choice = `everything ${words.filter(Boolean).join(' and ')}, as the walls option asks`;
  if (!found && layers?.length !== 0 && values?.length !== 0) {
    reading.warnings.add(
      `Nothing matches the walls option. The layers are: ${listOf(all.map(({ info }) => info.path))}.`,
    );
  }
  return choice;
}
