import { buildEntity, standardTypeOf, warnOfStrays } from '../entities/build.js';
import { resolveReferences, type Placed } from '../entities/references.js';
import { meaningOf } from '../entities/roles.js';
import { checkMapSize } from '../input/limits.js';
import { listOf } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { keyOf } from '../input/values.js';
import type { Level, Size } from '../level.js';
import { checkEntityCount } from '../own/schema.js';
import { Board } from './board.js';
import { chooseWalls } from './choose.js';
import { warnOfClassDefaults } from './classes.js';
import { senseOfName } from './conventions.js';
import { detectCosts, detectWalls, isSettled } from './detect.js';
import { Painter, shapesGround } from './paint.js';
import type { Box, Scene, SceneObject } from './scene.js';
import { survey, type SurveyedLayer } from './survey.js';
import { detectTerrain } from './terrain.js';

/** Decides the walls and costs of every item, and returns the rule in words. */
function applyRules(layers: SurveyedLayer[], reading: Reading): string {
  const { walls } = reading.options;
  const reasons = walls ? [chooseWalls(layers, walls, reading)] : detectWalls(layers, reading.warnings);
  const costs = detectCosts(layers, !!walls, reading.warnings);
  if (!walls && !layers.some(({ items }) => [...items.values()].some(isSettled))) {
    const names = listOf(layers.map(({ info }) => info.path));
    reading.warnings.add(
      `No walls were recognised. Choose them with the walls option, from the layers: ${names}.`,
    );
  }
  const shown = reasons.length > 8 ? [...reasons.slice(0, 8), `${reasons.length - 8} more`] : reasons;
  const wallRule = shown.length > 0 ? `Walls: ${shown.join('; ')}.` : 'No convention for walls applies.';
  return costs.length > 0 ? `${wallRule} Costs: the property ${listOf(costs)}.` : wallRule;
}

/** grid-engine has two more rules of movement, which a single grid of costs does not follow. */
function warnOfGridEngine(layers: SurveyedLayer[], cells: number, reading: Reading): void {
  const storeys = layers.filter(({ layer }) =>
    Object.keys(layer.properties).some((name) => keyOf(name) === 'gecharlayer'),
  );
  if (storeys.length > 1) {
    const names = listOf(storeys.map(({ info }) => info.path));
    reading.warnings.add(
      `Storeys (ge_charLayer on ${names}) are not supported and were merged. To read one, set walls.layers and walls.property.`,
    );
  }
  const usesIt = layers.some(({ items }) =>
    [...items.values()].some(({ marks }) => keyOf(marks.wall?.property ?? '') === 'gecollide'),
  );
  if (usesIt && layers.every(({ info }) => info.filled < cells)) {
    reading.warnings.add(
      'Any cell with no tile in any layer is open here, though grid-engine blocks it by default.',
    );
  }
}

/** The finest grid among the layers that shape the ground, so that no wall falls between cells. */
function cellSizeOf(scene: Scene, layers: SurveyedLayer[], { options }: Reading): Size {
  const named = options.walls?.layers?.map(keyOf) ?? [];
  let finest: Size | undefined;
  for (const { layer, info, items } of layers) {
    if (
      layer.kind === 'objects' ||
      !([...items.values()].some(shapesGround) || named.includes(keyOf(info.name)))
    )
      continue;
    if (!finest || layer.cellSize.width < finest.width) finest = layer.cellSize;
  }
  return finest ?? scene.cellSize;
}

function frameOf({ x, y, width, height }: Box, cell: Size): Box {
  // Dividing pixels by a fractional size must not add a row.
  const first = (edge: number): number => Math.floor(edge + 1e-6);
  const last = (edge: number): number => Math.ceil(edge - 1e-6);
  const corner = { x: first(x / cell.width), y: first(y / cell.height) };
  return {
    ...corner,
    width: last((x + width) / cell.width) - corner.x,
    height: last((y + height) / cell.height) - corner.y,
  };
}

/** A layer's objects, less those that only draw walls, and its tiles that stand for something. */
function* objectsOf({ layer, info, items }: SurveyedLayer, board: Board): Generator<SceneObject> {
  if (layer.kind === 'objects') {
    const layerType =
      standardTypeOf(info.name.replace(/e?s$/i, '')) ?? standardTypeOf(info.name.replace(/s$/i, ''));
    for (const item of items.values()) {
      const object = item.object!;
      // As one word, "Wall 3" is still only a wall, and "SecretWall" is something more.
      const label = keyOf(object.type || object.name);
      if (shapesGround(item) && (label === '' || senseOfName(label))) continue;
      yield layerType && !object.type && !meaningOf(object) ? { ...object, type: layerType } : object;
    }
    return;
  }
  const markers = new Map(
    [...items].filter(([, { tile }]) => tile!.isEntity || tile!.names.some(standardTypeOf)),
  );
  const { cellSize: size, offset } = layer;
  for (const { x, y, width, cells } of markers.size > 0 ? layer.chunks : []) {
    for (let at = 0; at < cells.length; at++) {
      const tile = markers.get(cells[at])?.tile;
      if (!tile) continue;
      const centre = board.drawn({
        x: offset.x + (x + (at % width) + 0.5) * size.width,
        y: offset.y + (y + Math.floor(at / width) + 0.5) * size.height,
      });
      const type = tile.names.find(standardTypeOf) ?? tile.names[0] ?? '';
      yield { type, name: '', properties: tile.properties, centre, size, forward: { x: 1, y: 0 } };
    }
  }
}

export function compose(scene: Scene, reading: Reading): Level {
  const layers = survey(scene, reading);
  const rule = applyRules(layers, reading);
  const cell = cellSizeOf(scene, layers, reading);
  const frame = frameOf(scene.bounds, cell);
  checkMapSize(reading.file, frame.width, frame.height);
  warnOfGridEngine(layers, frame.width * frame.height, reading);
  if (scene.lacksDefaults) warnOfClassDefaults(layers, reading);

  const board = new Board(frame, cell, scene.hexes);
  const painter = new Painter(reading, board, detectTerrain(layers, reading.warnings));
  const placed: Placed[] = [];
  for (const layer of layers) {
    painter.paint(layer);
    for (const object of objectsOf(layer, board)) {
      const entity = buildEntity(object, board.toCells(object.centre), cell, scene, reading);
      checkEntityCount(reading.file, placed.push({ entity, id: object.id, links: object.links }));
    }
  }
  resolveReferences(placed);
  const level: Level = {
    name: scene.name,
    width: frame.width,
    height: frame.height,
    ...painter.finish(scene),
    origin: { x: frame.x, y: frame.y },
    tileSize: { ...(scene.tileSize ?? cell) },
    ...(scene.hexes && { topology: board.topology, hexSide: scene.hexes.size.side }),
    orientation: scene.orientation,
    entities: placed.map(({ entity }) => entity),
    properties: scene.properties,
    format: scene.format,
    rule,
    warnings: [],
    layers: layers.map(({ info }) => info),
    levels: [scene.name],
  };
  warnOfStrays(level, reading.warnings);
  return level;
}
