import { describe } from '../../common/check.js';
import { isRecord, parseJson } from '../input/json.js';
import { fail } from '../input/problem.js';
import { joinPath, PROJECT_FILE, type Reading } from '../input/reading.js';
import { parseWith } from '../input/values.js';
import { compose } from '../layers/compose.js';
import type { Level } from '../level.js';
import { checkEntityCount } from '../own/schema.js';
import { lookupOf, readLayer } from './layers.js';
import { levelSchema, projectSchema, type Project } from './schema.js';

export interface ProjectLevel {
  /** Its identifier, after its world's where that alone would not tell it apart. */
  name: string;
  world: string;
  entry: Project['levels'][number];
}

export function isLdtkProject(data: unknown): boolean {
  const has = (...names: string[]): boolean => isRecord(data) && names.some((name) => name in data);
  return has('levels', 'worlds') && has('defs', 'jsonVersion', '__header__');
}

export function openProject(data: unknown, file: string): { project: Project; levels: ProjectLevel[] } {
  const project = parseWith(projectSchema, file, data);
  const all = [{ identifier: '', levels: project.levels }, ...project.worlds].flatMap(
    ({ identifier, levels }) => levels.map((entry) => ({ world: identifier, entry })),
  );
  const uses = new Map<string, number>();
  for (const { entry } of all) uses.set(entry.identifier, (uses.get(entry.identifier) ?? 0) + 1);
  const levels = all.map(({ world, entry }) => ({
    name: world && uses.get(entry.identifier)! > 1 ? `${world}/${entry.identifier}` : entry.identifier,
    world,
    entry,
  }));
  return { project, levels };
}

function composeLevel(file: string, data: unknown, project: Project, reading: Reading): Level {
  const level = parseWith(levelSchema, file, data);
  const stored = level.layerInstances;
  checkEntityCount(
    file,
    stored.reduce((sum, layer) => sum + layer.entityInstances.length, 0),
  );
  const lookup = lookupOf(project.defs);
  const size =
    (stored.find((layer) => layer.__type === 'IntGrid') ?? stored.at(-1))?.__gridSize ??
    project.defaultGridSize;
  return compose(
    {
      format: 'ldtk',
      name: level.identifier,
      orientation: 'orthogonal',
      properties: level.fieldInstances,
      bounds: { x: 0, y: 0, width: level.pxWid, height: level.pxHei },
      cellSize: { width: size, height: size },
      // LDtk lists layers from the top down.
      layers: stored.map((layer) => readLayer(file, layer, lookup, reading)).reverse(),
    },
    reading,
  );
}

export async function readProject(data: unknown, reading: Reading): Promise<Level> {
  const { project, levels } = openProject(data, reading.file);
  const aliases = levels.map(({ name, world, entry }) => [
    name,
    `${world}/${entry.identifier}`,
    entry.identifier,
    entry.iid,
  ]);
  const { name, entry } = levels[reading.chooseLevel(aliases)];
  let place = `${reading.file}, level ${describe(name)}`;
  let stored: unknown = entry;
  if (!entry.layerInstances && entry.externalRelPath) {
    place = joinPath(reading.file, entry.externalRelPath);
    stored = parseJson(place, await reading.load(place, reading.file, 'level'));
  }
  return {
    ...composeLevel(place, stored, project, reading),
    name,
    levels: levels.map((level) => level.name),
  };
}

/** A separate level file, opened by itself or with the `project` option. */
export async function readLevelFile(data: unknown, reading: Reading): Promise<Level> {
  const project = await reading.project();
  if (project === undefined) {
    reading.warnings.add(
      'The names of IntGrid values and the tags of tiles are in the .ldtk project, so walls may be missing. Open the two files together.',
    );
  } else if (!isLdtkProject(project))
    fail(PROJECT_FILE, `it is not the LDtk project that ${reading.file} needs`);
  return composeLevel(reading.file, data, parseWith(projectSchema, PROJECT_FILE, project ?? {}), reading);
}
