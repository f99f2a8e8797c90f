import { BLOCKED } from '../../common/constants.js';
import type { Edge, TerrainMap } from '../../common/types.js';
import { distinctCosts, mapRows, shortCost } from '../costs.js';
import type { Entity, Level } from '../level.js';
import { FORMAT_NAME, partFields, TERRAIN_SYMBOLS, unknownFields } from './schema.js';

const SPARE_SYMBOLS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&'()*+,-/:;<=>?@[]^_`{|}~";

/** A character for each cost, chosen so that the rows read as a picture. A cost from 2 to 9 is its digit. */
function chooseSymbols(costs: Float32Array): Map<number, string> | undefined {
  let spare = 0;
  const symbolOf = (cost: number): string => {
    if (cost === BLOCKED || cost === 1) return cost === 1 ? '.' : '#';
    return Number.isInteger(cost) && cost <= 9 ? String(cost) : SPARE_SYMBOLS[spare++];
  };
  const distinct = distinctCosts(costs, SPARE_SYMBOLS.length);
  return distinct && new Map(distinct.map((cost) => [cost, symbolOf(cost)]));
}

function storedEntity({ name, properties, extra, type, ...rest }: Entity): object {
  return {
    type,
    ...(name !== '' && { name }),
    ...rest,
    ...(Object.keys(properties).length > 0 && { properties }),
    ...unknownFields(extra ?? {}, true),
  };
}

const storedEdge = ({ from, to, blocked, opaque, oneWay }: Edge): object => ({
  from,
  to,
  ...(blocked && { blocked }),
  ...(opaque !== blocked && { opaque }),
  ...(oneWay && { oneWay }),
});

/** A field's value that is already text. */
class Printed {
  constructor(readonly text: string) {}
}

/** One item to a line, so that the file is readable and its changes compare well. */
function inLines(items: unknown[]): Printed {
  const lines = items.map((item) => JSON.stringify(item)).join(',\n    ');
  return new Printed(lines ? `[\n    ${lines}\n  ]` : '[]');
}

function storedTerrain({ names, cells }: TerrainMap, width: number): Printed {
  const rows = mapRows(cells, width, (row) =>
    names.length < TERRAIN_SYMBOLS.length
      ? Array.from(row, (value) => TERRAIN_SYMBOLS[value]).join('')
      : [...row],
  );
  return new Printed(`{"names": ${JSON.stringify(names)}, "rows": ${inLines(rows).text}}`);
}

const printField = ([name, value]: [string, unknown]): string =>
  `  ${JSON.stringify(name)}: ${value instanceof Printed ? value.text : JSON.stringify(value)}`;

export function writeOwn(level: Level): string {
  const { name, width, height, costs, origin, tileSize, orientation, properties } = level;
  const { topology, hexSide, terrain, edges } = level;
  const symbols = chooseSymbols(costs);
  // Earlier releases can open whatever needs nothing new.
  const version = (topology ?? terrain ?? edges) ? 2 : 1;
  const extra = unknownFields(level.extra ?? {}, false);
  const { taken, free } = version === 1 ? { taken: {}, free: extra } : partFields(extra);
  const fields = {
    format: FORMAT_NAME,
    version,
    name,
    width,
    height,
    origin,
    tileSize,
    orientation,
    ...(topology && { topology }),
    ...(hexSide !== undefined && { hexSide }),
    properties,
    ...(symbols && {
      legend: Object.fromEntries([...symbols].map(([cost, symbol]) => [symbol, shortCost(cost)])),
    }),
    rows: inLines(
      mapRows(costs, width, (row) =>
        symbols ? Array.from(row, (cost) => symbols.get(cost)).join('') : Array.from(row, shortCost),
      ),
    ),
    ...(terrain && { terrain: storedTerrain(terrain, width) }),
    ...(edges && { edges: inLines(edges.map(storedEdge)) }),
    entities: inLines(level.entities.map(storedEntity)),
    ...(Object.keys(taken).length > 0 && { extra: taken }),
    ...free,
  };
  return `{\n${Object.entries(fields).map(printField).join(',\n')}\n}\n`;
}
