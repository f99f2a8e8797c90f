import { describe } from '../common/check.js';
import { isRecord, parseJson } from './input/json.js';
import { fail, listOf } from './input/problem.js';
import { Reading } from './input/reading.js';
import { textOf } from './input/text.js';
import { isLdtkProject, openProject, readLevelFile, readProject } from './ldtk/read.js';
import { readSimplified } from './ldtk/simplified.js';
import type { FileContent, Level, ReadOptions } from './level.js';
import { checkReadOptions } from './options.js';
import { readOwn } from './own/read.js';
import { FORMAT_NAME } from './own/schema.js';
import { readSpriteFusion } from './sprite-fusion.js';
import { parseDelimited } from './tables/delimited.js';
import { readMatrix } from './tables/matrix.js';
import {
  isMovingAiMap,
  isScenarioFile,
  parseScenarios,
  readMovingAiMap,
  readScenario,
  scenarioName,
  type Scenario,
} from './tables/moving-ai.js';
import { readNumbers } from './tables/numbers.js';
import { isCrowdedPicture, isPicture, readDigits, readPicture } from './tables/picture.js';
import { filledOf, typedLinesOf } from './tables/table.js';
import { fromXml } from './tiled/from-xml.js';
import { isProject } from './tiled/project.js';
import { readTiled } from './tiled/read.js';

/** A recognised file. Only those that can hold several levels name them without being read. */
interface Source {
  read(reading: Reading): Level | Promise<Level>;
  levels?(): string[];
}

function failUnknown({ file }: Reading, found = 'it is not a level'): never {
  const known =
    'Tiled, LDtk, Sprite Fusion, Moving AI and gridstrike files, JSON matrices, CSV, and pictures of "#" and "."';
  return fail(file, `${found}. These can be read: ${known}`);
}

function refuseTiledPart(data: Record<string, unknown>, { file }: Reading): void {
  const { type, maps } = data;
  if (isProject(data))
    fail(file, 'it is a Tiled project, not a map. Open one of its maps together with it', 'unsupported');
  if (type === 'tileset' || type === 'template')
    fail(file, `it is a Tiled ${type}, not a map. Open the map that uses it`, 'unsupported');
  if (type !== 'world') return;
  const names = Array.isArray(maps)
    ? `: ${listOf(maps.filter(isRecord).map(({ fileName }) => fileName))}`
    : '';
  fail(file, `it is a Tiled world. Open one of its maps${names}`, 'unsupported');
}

function recogniseJson(data: unknown, opened: Reading): Source {
  if (isRecord(data)) {
    const has = (...names: string[]): boolean => names.some((name) => name in data);
    if (typeof data.format === 'string' && data.format.trim().toLowerCase() === FORMAT_NAME)
      return { read: (reading) => readOwn(data, reading) };
    refuseTiledPart(data, opened);
    if (has('layerInstances', 'pxWid')) return { read: (reading) => readLevelFile(data, reading) };
    if (isLdtkProject(data)) {
      return {
        read: (reading) => readProject(data, reading),
        levels: () => openProject(data, opened.file).levels.map(({ name }) => name),
      };
    }
    if (has('uniqueIdentifer', 'neighbourLevels') || (has('identifier') && has('entities') && has('layers')))
      return { read: (reading) => readSimplified(data, reading) };
    if (has('layers') && has('mapWidth', 'mapHeight', 'tileSize'))
      return { read: (reading) => readSpriteFusion(data, reading) };
    if (data.type === 'map' || (has('layers') && has('tilewidth', 'tilesets', 'orientation')))
      return { read: (reading) => readTiled(data, reading) };
  }
  return {
    read: (reading) => readMatrix(data, reading) ?? failUnknown(reading, 'it is JSON, but not a level'),
  };
}

function readPlainText(text: string, reading: Reading): Level {
  const { file, warnings } = reading;
  if (isMovingAiMap(text)) return readMovingAiMap(file, text, reading);
  const typed = typedLinesOf(file, text);
  const lines = filledOf(typed);
  if (isPicture(lines, reading)) return readPicture(typed, reading);
  const digits = /\.[ct]sv$/i.test(file) ? undefined : readDigits(lines, reading);
  if (digits) return digits;
  const table = parseDelimited(file, text, warnings);
  if (table) return readNumbers(table, 'csv', reading);
  return isCrowdedPicture(lines) ? readPicture(typed, reading) : failUnknown(reading);
}

async function recognise(content: FileContent, opened: Reading): Promise<Source> {
  const { file } = opened;
  const text = await textOf(file, 'content', content, opened.warnings);
  const first = /\S/.exec(text)?.[0];
  if (first === '{' || first === '[') return recogniseJson(parseJson(file, text), opened);
  if (first === '<') {
    const data = fromXml(file, text);
    refuseTiledPart(data, opened);
    if (data.type !== 'map')
      failUnknown(opened, `it is XML with the root ${describe(data.type)}, not a Tiled map`);
    return { read: (reading) => readTiled(data, reading) };
  }
  if (!isScenarioFile(text)) return { read: (reading) => readPlainText(text, reading) };
  return {
    read: (reading) => readScenario(text, reading),
    levels: () => parseScenarios(file, text).map(scenarioName),
  };
}

/** Reads a level, recognising its format from the content. Other files are opened only through `resolve`. */
export async function readLevel(content: FileContent, options: ReadOptions = {}): Promise<Level> {
  const reading = new Reading(checkReadOptions(options));
  const source = await recognise(content, reading);
  const level = await source.read(reading);
  if (!source.levels) reading.chooseLevel([[level.name]]);
  return { ...level, warnings: reading.warnings.toArray() };
}

/** The names of a file's levels, for the `level` option. An LDtk project's separate files are not opened. */
export async function listLevels(content: FileContent, options: ReadOptions = {}): Promise<string[]> {
  const reading = new Reading(checkReadOptions(options));
  const source = await recognise(content, reading);
  return source.levels?.() ?? (await source.read(reading)).levels;
}

/** Every search in a Moving AI scenario file. */
export async function readScenarios(
  content: FileContent,
  options: Pick<ReadOptions, 'name'> = {},
): Promise<Scenario[]> {
  const { file, warnings } = new Reading(checkReadOptions(options));
  return parseScenarios(file, await textOf(file, 'content', content, warnings));
}
