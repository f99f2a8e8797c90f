import { BLOCKED, MAX_COORDINATE } from '../../common/constants.js';
import { distinctCosts, mapRows, shortCost } from '../costs.js';
import { FACING_PROPERTIES } from '../entities/build.js';
import { tidy } from '../entities/direction.js';
import { SHAPE_PROPERTIES } from '../entities/shape.js';
import { fail } from '../input/problem.js';
import { keyOf } from '../input/values.js';
import type { Entity, Level, Properties, PropertyValue, Size } from '../level.js';
import { projectionOf, turner, type Projection } from './geometry.js';
import { EXPORT_PROPERTIES } from './read.js';

const MAX_TILES = 65_536;
/** For a level that has no pixels of its own: tiles one pixel wide cannot be edited. */
const DEFAULT_TILE: Size = { width: 32, height: 32 };

function storedProperty(name: string, value: PropertyValue): object {
  if (typeof value === 'boolean') return { name, type: 'bool', value };
  if (typeof value === 'number') return { name, type: value === (value | 0) ? 'int' : 'float', value };
  return { name, type: 'string', value: typeof value === 'string' ? value : JSON.stringify(value) };
}

const storedProperties = (properties: Properties): object[] =>
  Object.entries(properties)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => storedProperty(name, value));

/** An entity's properties, with its shape in place of any that it was first read from. */
function propertiesWithShape({ properties, shape }: Entity): Properties {
  const replaced = [...FACING_PROPERTIES, ...(shape ? SHAPE_PROPERTIES : [])].map(keyOf);
  const kept = Object.fromEntries(
    Object.entries(properties).filter(([name]) => !replaced.includes(keyOf(name))),
  );
  if (!shape) return kept;
  const { kind, ...sizes } = shape;
  return { ...kept, shape: kind, ...sizes };
}

function storedObject(entity: Entity, id: number, { cell, toScreen, toPlane }: Projection): object {
  const angleOf = (x: number, y: number): number => {
    const onScreen = toScreen({ x: x * cell.width, y: y * cell.height });
    return (Math.atan2(onScreen.y, onScreen.x) * 180) / Math.PI;
  };
  const rotation = tidy(angleOf(entity.forward.x, entity.forward.y) - angleOf(1, 0));
  const width = (entity.size?.width ?? 0) * cell.width;
  const height = (entity.size?.height ?? 0) * cell.height;
  const toCentre = toPlane(turner(rotation)(toScreen({ x: width / 2, y: height / 2 })));
  const x = tidy(entity.x * cell.width - toCentre.x);
  const y = tidy(entity.y * cell.height - toCentre.y);
  if (Math.max(Math.abs(x), Math.abs(y), width, height) > MAX_COORDINATE) {
    fail(`level.entities[${id - 1}]`, `in pixels it reaches past the limit of ${MAX_COORDINATE}`, 'limit');
  }
  return {
    id,
    name: entity.name,
    type: entity.type,
    x,
    y,
    width,
    height,
    rotation,
    visible: true,
    ...(!entity.size && { point: true }),
    properties: storedProperties(propertiesWithShape(entity)),
  };
}

/** One tile for each cost: open ground first, then the wall, then the rest from the cheapest. */
function storedTileset(costs: number[], tile: Size): object {
  const columns = Math.min(16, costs.length);
  const rows = Math.ceil(costs.length / columns);
  return {
    firstgid: 1,
    name: 'gridstrike',
    image: 'gridstrike-tiles.png',
    imagewidth: columns * tile.width,
    imageheight: rows * tile.height,
    tilewidth: tile.width,
    tileheight: tile.height,
    tilecount: columns * rows,
    columns,
    margin: 0,
    spacing: 0,
    tiles: costs.map((cost, id) => ({
      id,
      properties: storedProperties(
        cost === BLOCKED ? { collides: true } : { collides: false, cost: shortCost(cost) },
      ),
    })),
  };
}

export function writeTiled(level: Level): string {
  const { width, height, origin, entities } = level;
  const used =
    distinctCosts(level.costs, MAX_TILES) ??
    fail(
      'level.costs',
      `Tiled needs a tile for each cost, and there are more than ${MAX_TILES}. Round them`,
      'limit',
    );
  const costs = [...new Set([1, BLOCKED, ...used])];
  const gids = new Map(costs.map((cost, id) => [cost, id + 1]));
  const pixels = { width: Math.round(level.tileSize.width), height: Math.round(level.tileSize.height) };
  const tile = Math.min(pixels.width, pixels.height) > 1 ? pixels : DEFAULT_TILE;
  const projection = projectionOf(level.orientation === 'isometric', tile);
  const layer = { x: 0, y: 0, opacity: 1, visible: true };
  const map = {
    type: 'map',
    version: '1.10',
    orientation: level.orientation,
    renderorder: 'right-down',
    infinite: false,
    width,
    height,
    tilewidth: tile.width,
    tileheight: tile.height,
    nextlayerid: 3,
    nextobjectid: entities.length + 1,
    layers: [
      { id: 1, type: 'tilelayer', name: 'Terrain', ...layer, width, height, data: [] },
      {
        id: 2,
        type: 'objectgroup',
        name: 'Entities',
        ...layer,
        draworder: 'topdown',
        objects: entities.map((entity, at) => storedObject(entity, at + 1, projection)),
      },
    ],
    tilesets: [storedTileset(costs, tile)],
    properties: storedProperties({
      ...level.properties,
      [EXPORT_PROPERTIES.name]: level.name || null,
      [EXPORT_PROPERTIES.x]: origin.x || null,
      [EXPORT_PROPERTIES.y]: origin.y || null,
    }),
  };
  // The cells go in afterwards, a row to a line, where JSON.stringify would give each cell a line.
  const rows = mapRows(level.costs, width, (row) => Array.from(row, (cost) => gids.get(cost)).join(','));
  return `${JSON.stringify(map, null, 1).replace('"data": []', () => `"data": [\n${rows.join(',\n')}]`)}\n`;
}
