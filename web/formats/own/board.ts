// Checks what version 2 adds to a level, in a file or in a caller's object.
import * as v from 'valibot';
import { describe, isList } from '../../common/check.js';
import { MAX_NAME_LENGTH, MAX_TERRAINS } from '../../common/constants.js';
import type { ErrorCode } from '../../common/error.js';
import { shiftsColumns, stepsBetween, TOPOLOGIES } from '../../common/topology.js';
import type { Edge, Point, TerrainMap, Topology } from '../../common/types.js';
import { EdgeList } from '../edges.js';
import { checkEdgeCount } from '../input/limits.js';
import { fail } from '../input/problem.js';
import { extent, flag, label, parseWith, rawList, toNumber, whole } from '../input/values.js';
import type { Level, Size } from '../level.js';

export const BOARD_FIELDS = ['topology', 'hexSide', 'terrain', 'edges'] as const;

type Board = Pick<Level, (typeof BOARD_FIELDS)[number]>;
type Tiles = Pick<Level, 'tileSize' | 'orientation'>;

const hexesSchema = v.object({
  topology: v.nullish(v.picklist(TOPOLOGIES), 'square'),
  hexSide: v.nullish(extent),
});
const listsSchema = v.object({
  terrain: v.nullish(v.looseObject({ names: rawList })),
  edges: v.nullish(rawList, []),
});
const cell = v.object({ x: whole, y: whole });
const edgeSchema = v.object({
  from: cell,
  to: cell,
  blocked: v.nullish(flag, false),
  opaque: v.nullish(flag),
  oneWay: v.nullish(flag, false),
});

export function parseHexes(
  place: string,
  data: object,
  { tileSize, orientation }: Tiles,
  code: ErrorCode,
): Pick<Board, 'topology' | 'hexSide'> {
  const { topology, hexSide } = parseWith(hexesSchema, place, data, code);
  if (topology === 'square') return {};
  if (orientation !== 'orthogonal') fail(place, 'orientation is "isometric", which hexes cannot be', code);
  if (typeof hexSide !== 'number') return { topology };
  const across = shiftsColumns(topology) ? 'width' : 'height';
  if (hexSide > tileSize[across])
    fail(place, `hexSide is ${hexSide}, but must be at most tileSize.${across}, ${tileSize[across]}`, code);
  return { topology, hexSide };
}

function parseNames(place: string, given: unknown[], code: ErrorCode): string[] {
  if (given.length > MAX_TERRAINS)
    fail(place, `it has ${given.length} names, and the limit is ${MAX_TERRAINS}`, 'limit');
  const names = Array.from(given, (name, at) => parseWith(label, `${place}.names[${at}]`, name, code));
  names.forEach((name, at) => {
    const where = `${place}.names[${at}]`;
    if (name.length > MAX_NAME_LENGTH)
      fail(where, `it has ${name.length} characters, and the limit is ${MAX_NAME_LENGTH}`, 'limit');
    if (name === '') fail(where, 'it is empty', code);
    if (names.indexOf(name) < at) fail(where, `${describe(name)} is there twice`, code);
  });
  return names;
}

function parseTerrain(
  place: string,
  names: string[],
  given: unknown,
  { width, height }: Size,
  code: ErrorCode,
): TerrainMap | undefined {
  const cells = new Uint8Array(width * height);
  if (!isList(given) || given.length !== cells.length)
    fail(place, `cells is ${describe(given)}, but must be ${cells.length} long (width × height)`, code);
  let isUsed = false;
  for (let at = 0; at < cells.length; at++) {
    const value = toNumber(given[at]);
    cells[at] = value;
    if (cells[at] !== value || value > names.length) {
      const cause = `${describe(given[at])} must be 0 for none, or 1 + a place among its ${names.length} names`;
      fail(`${place}, cell (${at % width}, ${Math.floor(at / width)})`, cause, code);
    }
    isUsed ||= value > 0;
  }
  return isUsed ? { names, cells } : undefined;
}

/** As with `setEdge`, a later edge replaces an earlier one on the same side. */
function parseEdges(
  place: string,
  items: unknown[],
  size: Size,
  topology: Topology,
  code: ErrorCode,
): Edge[] | undefined {
  checkEdgeCount(place, items.length);
  const edges = new EdgeList(size);
  const title = ({ x, y }: Point): string => `(${x}, ${y})`;
  for (const [at, item] of items.entries()) {
    const where = `${place}, edges[${at}]`;
    const { from, to, blocked, opaque, oneWay } = parseWith(edgeSchema, where, item, code);
    const outside = [from, to].find((end) => !edges.holds(end));
    if (outside)
      fail(where, `${title(outside)} is not a cell of the ${size.width} × ${size.height} level`, code);
    if (stepsBetween(topology, from, to) !== 1)
      fail(where, `${title(from)} and ${title(to)} share no side`, code);
    edges.set(from, to, { blocked, opaque: opaque ?? blocked, oneWay });
  }
  return edges.toArray();
}

/** Leaves out whatever is unused. Files and objects hold the terrain's cells differently, and `cellsOf` finds them. */
export function parseBoard(
  place: string,
  data: object,
  level: Size & Tiles,
  code: ErrorCode,
  cellsOf: (terrain: Record<string, unknown>, place: string) => unknown,
): Board {
  const hexes = parseHexes(place, data, level, code);
  const lists = parseWith(listsSchema, place, data, code);
  const where = `${place}, terrain`;
  const terrain =
    lists.terrain &&
    parseTerrain(
      where,
      parseNames(where, lists.terrain.names, code),
      cellsOf(lists.terrain, where),
      level,
      code,
    );
  const edges = parseEdges(place, lists.edges, level, hexes.topology ?? 'square', code);
  return { ...hexes, ...(terrain && { terrain }), ...(edges && { edges }) };
}
