// Finds walls and costs by convention. What the designer stated outranks what a name suggests.
import { describe } from '../../common/check.js';
import { BLOCKED } from '../../common/constants.js';
import { isActor } from '../entities/build.js';
import { listOf, type Warnings } from '../input/problem.js';
import { keyOf } from '../input/values.js';
import { OPEN_PROPERTY, senseOfName, wordsOf } from './conventions.js';
import type { Item, SurveyedLayer } from './survey.js';

const layerName = ({ info }: SurveyedLayer): string => `layer ${describe(info.path)}`;

/** A spawn that was left in a collision layer is still a spawn, and a tower's `cost` is its price. */
export const isGround = ({ object }: Item): boolean =>
  !object || (!!object.outline && !object.isBaked && !isActor(object));

/** Whether anything has said what an item does to those who walk into it. */
export const isSettled = ({ marks, blocks, shapesBlock }: Item): boolean =>
  !!(marks.wall || marks.closedSides || blocks || shapesBlock);

const wallNameOf = ({ object, tile }: Item): string | undefined =>
  (object ? [object.type || object.name, ...(object.tags ?? [])] : tile!.names).find(senseOfName);

/** The nearest name or class that says something: the layer's own, then its groups'. */
function senseOfLayer({ layer }: SurveyedLayer): 'collision' | 'wall' | undefined {
  const { path, classes = [] } = layer;
  const own = senseOfName(classes.at(-1) ?? '') ?? senseOfName(path.at(-1)!);
  return (
    own ??
    ([...path, ...classes].some((group) => senseOfName(group) === 'collision') ? 'collision' : undefined)
  );
}

const hasWallValues = ({ layer }: SurveyedLayer): boolean =>
  layer.kind === 'values' && !!layer.valueNames?.some(senseOfName);

/** Applies what tiles and objects say of themselves. */
function markItems(surveyed: SurveyedLayer, reasons: Set<string>, warnings: Warnings): void {
  for (const item of surveyed.items.values()) {
    const owner = item.object ? 'object' : 'tile';
    const { wall } = item.marks;
    if (wall) {
      reasons.add(`the ${owner} property ${describe(wall.property)}`);
      item.shapesBlock = wall.blocks && !!item.tile?.shapes;
      item.blocks = wall.blocks && !(item.object && item.shapesBlock);
    } else if (isGround(item) && surveyed.marks.wall?.blocks !== false) {
      const name = item.marks.closedSides ? undefined : wallNameOf(item);
      item.shapesBlock = !!item.tile?.shapes;
      item.blocks = !item.shapesBlock && name !== undefined;
      const kind = surveyed.layer.kind === 'values' ? 'IntGrid value' : `${owner}s called`;
      if (item.shapesBlock) reasons.add('the collision shapes of tiles');
      else if (item.blocks) reasons.add(`the ${kind} ${describe(name)}`);
      // A "StoneWall" is a wall, but a "WallSwitch" may not be.
      if (item.blocks && item.object && !senseOfName(wordsOf(name!).at(-1)!) && !senseOfLayer(surveyed))
        warnings.add(
          `Objects called ${describe(name)} were read as walls. If they are not, set collides to false.`,
          'partly',
        );
    }
  }
}

function markNamedLayer(surveyed: SurveyedLayer, warnings: Warnings): void {
  const items = [...surveyed.items.values()].filter(isGround);
  for (const item of items) {
    if (item.marks.wall?.blocks === false) {
      const property = describe(item.marks.wall.property);
      warnings.add(
        `Parts of ${layerName(surveyed)} were left open, because their property ${property} says so.`,
        'open',
      );
    } else if (!item.shapesBlock && !item.marks.closedSides) item.blocks = true;
  }
  if (surveyed.layer.kind === 'values' && items.length > 1) {
    const values = listOf(items.map(({ tile }) => tile!.names[0] ?? tile!.id));
    warnings.add(
      `Every value of ${layerName(surveyed)} was read as a wall. To narrow that, set walls.values from: ${values}.`,
    );
  }
}

function warnOfOpenParts(surveyed: SurveyedLayer, warnings: Warnings): void {
  const open = [...surveyed.items.values()].filter((item) => isGround(item) && !isSettled(item));
  if (open.length === 0) return;
  const what = listOf(
    open.map(({ tile, object }) => (object ? object.name || 'an object' : (tile!.names[0] ?? tile!.id))),
    8,
  );
  warnings.add(
    `In ${layerName(surveyed)}, these were left open because walls are marked another way: ${what}. To block them, use the walls option.`,
    'left open',
  );
}

function warnOfActors(surveyed: SurveyedLayer, warnings: Warnings): void {
  for (const { object, marks } of surveyed.items.values()) {
    if (!object?.outline || object.type || marks.wall || !isActor(object)) continue;
    warnings.add(
      `The shape ${describe(object.name)} in ${layerName(surveyed)} was read as an entity, not a wall. To block it, set collides to true.`,
      'actor',
    );
  }
}

/** Some designers mark only the ground, and mean every other tile to be a wall. */
function warnOfUnmarked(layers: SurveyedLayer[], warnings: Warnings): void {
  const tiles = layers.flatMap(({ items }) => [...items.values()]).filter(({ object }) => !object);
  const marks = tiles.flatMap(({ marks: { wall } }) =>
    wall && OPEN_PROPERTY.test(keyOf(wall.property)) ? [wall] : [],
  );
  if (marks.length === 0 || marks.some(({ blocks }) => blocks)) return;
  if (tiles.every(isSettled)) return;
  warnings.add(
    `Tiles without the property ${describe(marks[0].property)} were left open. Set it to false on walls.`,
  );
}

/** Beside a layer that is plainly for collisions, one called "Obstacles" or "Solid" may be only their picture. */
function warnOfPictures(walled: SurveyedLayer[], warnings: Warnings): void {
  const isPlain = ({ layer: { kind, path, classes = [] }, marks }: SurveyedLayer): boolean =>
    kind === 'values' ||
    !!marks.wall ||
    classes.some(senseOfName) ||
    path.some((name) => /colli/i.test(name));
  const showsTiles = ({ items }: SurveyedLayer): boolean =>
    [...items.values()].some(({ tile, blocks, marks }) => tile && blocks && !marks.wall);
  const filled = walled.filter(({ info }) => info.filled > 0);
  const plain = filled.filter(isPlain);
  const doubtful = filled.filter((each) => !isPlain(each) && showsTiles(each));
  if (plain.length === 0 || doubtful.length === 0) return;
  const namesOf = (layers: SurveyedLayer[]): string =>
    listOf(
      layers.map(({ info }) => info.path),
      8,
    );
  warnings.add(
    `Walls were read from ${namesOf(doubtful)} as well as from ${namesOf(plain)}. If a layer is only art, leave it out of walls.layers.`,
  );
}

/** Marks the items that are walls, and returns the conventions that applied. */
export function detectWalls(layers: SurveyedLayer[], warnings: Warnings): string[] {
  const reasons = new Set<string>();
  const walled: SurveyedLayer[] = [];
  // Beside a layer made for collisions, one called "Walls" is usually only their picture.
  const hasCollisionLayer = layers.some(
    (each) =>
      each.info.filled > 0 &&
      (each.marks.wall?.blocks ?? (hasWallValues(each) || senseOfLayer(each) === 'collision')),
  );
  for (const surveyed of layers) {
    markItems(surveyed, reasons, warnings);
    const items = [...surveyed.items.values()];
    const { wall } = surveyed.marks;
    const sense = senseOfLayer(surveyed);
    if (wall?.blocks ?? sense) warnOfActors(surveyed, warnings);
    if (wall?.blocks) {
      reasons.add(`${layerName(surveyed)}, by its property ${describe(wall.property)}`);
      for (const item of items.filter(isGround)) item.blocks = true;
      walled.push(surveyed);
    } else if (hasWallValues(surveyed)) {
      walled.push(surveyed);
      if (items.length === 0) reasons.add(`${layerName(surveyed)}, which is empty`);
      if (sense) warnOfOpenParts(surveyed, warnings);
    } else if (sense && !wall) {
      const marksItsOwn =
        surveyed.layer.kind !== 'objects' && items.some((item) => item.blocks || item.shapesBlock);
      if (sense === 'wall' && (hasCollisionLayer || marksItsOwn)) warnOfOpenParts(surveyed, warnings);
      else if (items.length === 0 || items.some(isGround)) {
        reasons.add(`${layerName(surveyed)}, by its name`);
        markNamedLayer(surveyed, warnings);
        walled.push(surveyed);
      }
    }
  }
  warnOfPictures(walled, warnings);
  warnOfUnmarked(layers, warnings);
  return [...reasons];
}

/** Gives items their costs, and returns the properties that these came from. */
export function detectCosts(layers: SurveyedLayer[], wallsChosen: boolean, warnings: Warnings): string[] {
  const properties = new Set<string>();
  for (const surveyed of layers) {
    for (const item of surveyed.items.values()) {
      const cost = item.marks.cost ?? surveyed.marks.cost;
      if (!cost || !isGround(item) || (wallsChosen && cost.value === BLOCKED)) continue;
      if (cost.value === BLOCKED) item.blocks = true;
      else item.cost = cost;
      properties.add(cost.property);
      if (item.object?.type && item.marks.cost) {
        const type = describe(item.object.type);
        warnings.add(
          `The ${describe(cost.property)} of ${type} objects was read as the cost of crossing them.`,
          'price',
        );
      }
    }
  }
  return [...properties];
}
