import { BLOCKED, GridstrikeError, readLevel } from 'gridstrike/formats';
import { expect } from 'vitest';
import { FIXTURES } from './fixture-files.js';

export function fixture(name) {
  if (!Object.hasOwn(FIXTURES, name)) throw new Error(`There is no fixture ${name}.`);
  return FIXTURES[name];
}

export const openFixture = (name, options) =>
  readLevel(fixture(name), { name, resolve: fixture, ...options });

/** A level's cells as rows joined by "/": "#" is a wall, "." costs 1, and other costs are written out. */
export function picture({ costs, width, height }) {
  const symbol = (cost) => (cost === BLOCKED ? '#' : cost === 1 ? '.' : String(Number(cost.toPrecision(6))));
  return Array.from({ length: height }, (_, y) =>
    Array.from(costs.subarray(y * width, (y + 1) * width), symbol).join(''),
  ).join('/');
}

/** Rows of terrain names, with "-" for none. */
export function terrainOf({ terrain, width, height }) {
  const nameAt = (cell) => terrain?.names[terrain.cells[cell] - 1] ?? '-';
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => nameAt(y * width + x)).join(' '),
  ).join('/');
}

/** Each edge as its two cells, with its kind between them. */
export const edgesOf = ({ edges = [] }) =>
  edges.map(({ from, to, blocked, opaque, oneWay }) => {
    const kind = oneWay ? (opaque ? 'drop' : 'ledge') : blocked ? (opaque ? 'wall' : 'window') : 'curtain';
    return `${from.x},${from.y} ${kind} ${to.x},${to.y}`;
  });

/** The fields of a level that a file keeps. */
export function stored(level) {
  const { name, width, height, costs, origin, tileSize, orientation, entities, properties, extra } = level;
  return {
    name,
    width,
    height,
    costs: costs.join(),
    topology: level.topology,
    hexSide: level.hexSide,
    terrain: level.terrain,
    edges: level.edges,
    origin,
    tileSize,
    orientation,
    entities,
    properties,
    extra,
  };
}

/** Positions and directions pass through pixels and angles on their way to Tiled. */
export function expectSameEntities(actual, expected, digits = 6) {
  const near = ({ x, y }) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });
  expect(actual).toEqual(
    expected.map((entity) => ({ ...entity, ...near(entity), forward: near(entity.forward) })),
  );
}

export async function expectRefusal(promise, code, message = /./) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(GridstrikeError);
  expect(error.code, error.message).toBe(code);
  expect(error.message).toMatch(message);
}

/** A Tiled XML map of 16-pixel tiles around `body`. */
export function tmx(width, height, body, attributes = {}) {
  const all = { orientation: 'orthogonal', width, height, tilewidth: 16, tileheight: 16, ...attributes };
  const text = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${text.join(' ')}>\n${body}\n</map>\n`;
}

export const tmxLayer = (name, csv, inside = '', attributes = '') =>
  `<layer name="${name}" ${attributes}>${inside}<data encoding="csv">${csv}</data></layer>`;

export function tmxProperties(properties) {
  const typeOf = (value) => ({ boolean: 'bool', number: 'float', string: 'string' })[typeof value];
  const items = Object.entries(properties).map(
    ([name, value]) => `<property name="${name}" type="${typeOf(value)}" value="${value}"/>`,
  );
  return `<properties>${items.join('')}</properties>`;
}

/** A tileset whose tiles, from gid 1, have these properties. */
export const tmxTileset = (...tiles) =>
  `<tileset firstgid="1" tilewidth="16" tileheight="16">${tiles.map((properties, id) => `<tile id="${id}">${tmxProperties(properties)}</tile>`).join('')}</tileset>`;

export const tmj = (width, height, layers, rest = {}) =>
  JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width,
    height,
    tilewidth: 16,
    tileheight: 16,
    layers,
    ...rest,
  });
