// Tiled keeps a class's members and their defaults in the project file, and a map holds only what differs. A class
// may as well be a mere label, so a warning is given only where nothing else has settled what the ground is.
import { standardTypeOf } from '../entities/build.js';
import { isRecord } from '../input/json.js';
import { listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import type { Properties } from '../level.js';
import { senseOfName } from './conventions.js';
import { isSettled } from './detect.js';
import type { SurveyedLayer } from './survey.js';

export function warnOfClassDefaults(layers: SurveyedLayer[], { options, warnings }: Reading): void {
  if (options.walls && options.walls.property === undefined) return;
  const names = new Set<string>();
  const note = (properties: Properties, classes: string[] = []): void => {
    for (const name of classes) {
      const isUnderstood = !name || name === properties.type || senseOfName(name) || standardTypeOf(name);
      if (!isUnderstood) names.add(name);
    }
    for (const [name, value] of Object.entries(properties)) if (isRecord(value)) names.add(name);
  };
  for (const { layer, marks, items } of layers) {
    const open = marks.wall ? [] : [...items.values()].filter((item) => !isSettled(item) && !item.cost);
    if (open.length > 0) note(layer.properties, layer.classes);
    // Nearly every object has a class, to say what it is.
    for (const { tile, object } of open) note((object ?? tile!).properties, object ? [] : tile!.names);
  }
  if (names.size === 0) return;
  warnings.add(
    `Any defaults that the Tiled project gives these classes or class properties were not read: ${listOf(names, 8)}. Supply the project file with the map.`,
  );
}
