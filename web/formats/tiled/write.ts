import { BLOCKED, MAX_COORDINATE } from '../../common/constants.js';
import { layoutOf, sideBetween, type Layout } from '../../common/layout.js';
import { shiftsColumns } from '../../common/topology.js';
import type { Edge } from '../../common/types.js';
import { distinctCosts, mapRows, shortCost } from '../costs.js';
import { tidy } from '../entities/direction.js';
import { fail } from '../input/problem.js';
import type { Entity, Level, Properties, PropertyValue, Size } from '../level.js';
import { EXPORT_PROPERTIES, FENCES_PROPERTY } from './exported.js';
import { projectionOf, turner, type Projection } from './geometry.js';
import { withNote } from './notes.js';
import { hexProjectionOf, hexSizeOf } from './orientation.js';
import { linksOf, numberEntities, shownProperties, type Numbering } from './write-entities.js';

const MAX_TILES = 65_536;
/** For a level that has no pixels of its own: tiles one pixel wide cannot be edited. */
const DEFAULT_TILE: Size = { width: 32, height: 32 };
/** Hexes of that size are nearly regular if they are this much across their flat sides. */
const DEFAULT_FLATS = 28;

function typeOf(value: PropertyValue): string {
  if (typeof value === 'number') return value === (value | 0) ? 'int' : 'float';
  return typeof value === 'boolean' ? 'bool' : 'string';
}

/** `links` names those that hold the id of an object. */
const storedProperties = (properties: Properties, links: string[] = []): object[] =>
  Object.entries(properties).map(([name, value]) => ({
    name,
    type: links.includes(name) ? 'object' : typeOf(value),
    value,
  }));

/** Rounding could put a point of a hex's outline in a neighbour, whose numbers are quite different. */
const offBorder = (position: number): number =>
  Math.floor(position) + Math.max(1e-4, Math.min(1 - 1e-4, position - Math.floor(position)));

/** Past this limit the export could not be read again. */
function checkPixels(where: string, pixels: number[]): void {
  if (pixels.some((value) => Math.abs(value) > MAX_COORDINATE))
    fail(where, `in pixels it reaches past the limit of ${MAX_COORDINATE}`, 'limit');
}

function storedObject(
  entity: Entity,
  at: number,
  numbering: Numbering,
  { cell, toScreen, toPlane, hexes }: Projection,
  layout: Layout,
): object {
  const angleOf = (x: number, y: number): number => {
    const onScreen = toScreen({ x: x * cell.width, y: y * cell.height });
    return (Math.atan2(onScreen.y, onScreen.x) * 180) / Math.PI;
  };
  const rotation = tidy(angleOf(entity.forward.x, entity.forward.y) - angleOf(1, 0));
  const width = (entity.size?.width ?? 0) * cell.width;
  const height = (entity.size?.height ?? 0) * cell.height;
  const toCentre = toPlane(turner(rotation)(toScreen({ x: width / 2, y: height / 2 })));
  const centre = layout.toPlane(hexes ? { x: offBorder(entity.x), y: offBorder(entity.y) } : entity);
  const x = tidy(centre.x - toCentre.x);
  const y = tidy(centre.y - toCentre.y);
  checkPixels(`level.entities[${at}]`, [x, y, width, height]);
  const id = numbering.ids[at];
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
    properties: storedProperties(shownProperties(entity, id, numbering), linksOf(entity)),
  };
}

function storedEdge({ from, to, blocked, opaque, oneWay }: Edge, id: number, layout: Layout): object {
  const { start, end } = sideBetween(layout, from, to)!;
  checkPixels('level.edges', [start.x, start.y, end.x, end.y]);
  return {
    id,
    x: start.x,
    y: start.y,
    visible: true,
    polyline: [
      { x: 0, y: 0 },
      { x: end.x - start.x, y: end.y - start.y },
    ],
    properties: storedProperties({ blocked, opaque, oneWay }),
  };
}

function storedTileset(tiles: Properties[], tile: Size): object {
  const columns = Math.min(16, tiles.length);
  const rows = Math.ceil(tiles.length / columns);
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
    tiles: tiles.map((properties, id) => ({ id, properties: storedProperties(properties) })),
  };
}

/** The size of a tile, how the map is projected, and the fields of the map that say so. */
function storedGrid({ tileSize, orientation, topology, hexSide }: Level): {
  tile: Size;
  projection: Projection;
  fields: object;
} {
  const pixels = { width: Math.round(tileSize.width), height: Math.round(tileSize.height) };
  const hasPixels = Math.min(pixels.width, pixels.height) > 1;
  if (!topology) {
    const tile = hasPixels ? pixels : DEFAULT_TILE;
    return { tile, projection: projectionOf(orientation === 'isometric', tile), fields: { orientation } };
  }
  const [staggeraxis, along, across] = shiftsColumns(topology)
    ? (['x', 'height', 'width'] as const)
    : (['y', 'width', 'height'] as const);
  const tile = hasPixels ? pixels : { ...DEFAULT_TILE, [along]: DEFAULT_FLATS };
  const side = Math.round((hasPixels ? hexSide : undefined) ?? tile[across] / 2);
  const staggerindex = topology.includes('odd') ? 'odd' : 'even';
  return {
    tile,
    projection: hexProjectionOf({ topology, size: hexSizeOf(topology, tile, side) }),
    fields: { orientation: 'hexagonal', staggeraxis, staggerindex, hexsidelength: side },
  };
}

export function writeTiled(level: Level): string {
  const { width, height, origin, entities, terrain, edges } = level;
  const used =
    distinctCosts(level.costs, MAX_TILES) ??
    fail(
      'level.costs',
      `Tiled needs a tile for each cost, and there are more than ${MAX_TILES}. Round them`,
      'limit',
    );
  // A tile for open ground, then the wall, the other costs from the cheapest, and each terrain.
  const costs = [...new Set([1, BLOCKED, ...used])];
  const gids = new Map(costs.map((cost, id) => [cost, id + 1]));
  const tiles: Properties[] = [
    ...costs.map((cost): Properties =>
      cost === BLOCKED ? { collides: true } : { collides: false, cost: shortCost(cost) },
    ),
    ...(terrain?.names ?? []).map((name) => ({ terrain: name })),
  ];
  const { tile, projection, fields } = storedGrid(level);
  const layout = layoutOf(level.topology ?? 'square', projection.hexes?.size ?? projection.cell);
  const numbering = numberEntities(entities);
  const layer = { x: 0, y: 0, opacity: 1, visible: true };
  const tileLayer = (name: string): object => ({
    type: 'tilelayer',
    name,
    ...layer,
    width,
    height,
    data: [],
  });
  const objectLayer = (name: string, objects: object[]): object => ({
    type: 'objectgroup',
    name,
    ...layer,
    draworder: 'topdown',
    objects,
  });
  const layers = [
    tileLayer('Terrain'),
    terrain && tileLayer('Terrain names'),
    objectLayer(
      'Entities',
      entities.map((entity, at) => storedObject(entity, at, numbering, projection, layout)),
    ),
    edges && {
      ...objectLayer(
        'Edges',
        edges.map((edge, at) => storedEdge(edge, numbering.next + at, layout)),
      ),
      properties: storedProperties({ [FENCES_PROPERTY]: true }),
    },
  ].filter(Boolean);
  const map = {
    type: 'map',
    version: '1.10',
    ...fields,
    renderorder: 'right-down',
    infinite: false,
    width,
    height,
    tilewidth: tile.width,
    tileheight: tile.height,
    nextlayerid: layers.length + 1,
    nextobjectid: numbering.next + (edges?.length ?? 0),
    layers: layers.map((stored, at) => ({ id: at + 1, ...stored })),
    tilesets: [storedTileset(tiles, tile)],
    properties: storedProperties({
      ...withNote(level.properties, { extra: level.extra }),
      ...(level.name && { [EXPORT_PROPERTIES.name]: level.name }),
      ...(origin.x && { [EXPORT_PROPERTIES.x]: origin.x }),
      ...(origin.y && { [EXPORT_PROPERTIES.y]: origin.y }),
    }),
  };
  // The cells go in afterwards, a row to a line, where JSON.stringify would give each cell a line.
  const grids = [
    mapRows(level.costs, width, (row) => Array.from(row, (cost) => gids.get(cost)).join(',')),
    terrain &&
      mapRows(terrain.cells, width, (row) =>
        Array.from(row, (value) => value && costs.length + value).join(','),
      ),
  ];
  return `${JSON.stringify(map, null, 1).replaceAll('"data": []', () => `"data": [\n${grids.shift()!.join(',\n')}]`)}\n`;
}
