import { describe } from '../../common/check.js';
import { MAX_NAME_LENGTH, MAX_TERRAINS } from '../../common/constants.js';
import type { TerrainMap } from '../../common/types.js';
import { standardTypeOf } from '../entities/build.js';
import type { Warnings } from '../input/problem.js';
import { senseOfName } from './conventions.js';
import { isGround } from './detect.js';
import type { Item, SurveyedLayer } from './survey.js';

function nameOf({ layer, marks }: SurveyedLayer, item: Item): string | undefined {
  if (layer.kind !== 'values') return isGround(item) ? (item.marks.terrain ?? marks.terrain) : undefined;
  // A value called "wall" or "spawn" is one, and stands on whatever lies under it.
  const name = item.tile!.names.at(0);
  return name && !senseOfName(name) && !standardTypeOf(name) ? name : undefined;
}

/**
 * Numbers the terrain of every item, and returns the names. A map that is past a limit still opens, since its game
 * may have no use for terrain.
 */
export function detectTerrain(layers: SurveyedLayer[], warnings: Warnings): string[] {
  const numbers = new Map<string, number>();
  for (const surveyed of layers) {
    for (const item of surveyed.items.values()) {
      const name = nameOf(surveyed, item);
      if (name === undefined) continue;
      if (name.length <= MAX_NAME_LENGTH && numbers.size < MAX_TERRAINS && !numbers.has(name))
        numbers.set(name, numbers.size + 1);
      item.terrain = numbers.get(name);
      if (item.terrain) continue;
      warnings.add(
        `The terrain ${describe(name)} was left out. The limit is ${MAX_TERRAINS} terrains, with names of ${MAX_NAME_LENGTH} characters.`,
        'terrain limit',
      );
    }
  }
  return [...numbers.keys()];
}

/** Drops the names that no cell ended up with. */
export function terrainFrom(names: string[], cells: Uint8Array): TerrainMap | undefined {
  const numbers = new Uint8Array(names.length + 1);
  for (let cell = 0; cell < cells.length; cell++) numbers[cells[cell]] = 1;
  const used = names.filter((_, at) => numbers[at + 1]);
  numbers.set([0, ...names.map((name) => used.indexOf(name) + 1)]);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = numbers[cells[cell]];
  return used.length > 0 ? { names: used, cells } : undefined;
}
