import { BLOCKED } from '../../common/constants.js';
import { distinctCosts, mapRows, shortCost } from '../costs.js';
import type { Entity, Level } from '../level.js';
import { FORMAT_NAME, unknownFields, VERSION } from './schema.js';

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

/** One row or entity to a line, so that the file is readable and its changes compare well. */
function printField([name, value]: [string, unknown]): string {
  const inLines = (name === 'rows' || name === 'entities') && (value as unknown[]).length > 0;
  const text = inLines
    ? `[\n    ${(value as unknown[]).map((item) => JSON.stringify(item)).join(',\n    ')}\n  ]`
    : JSON.stringify(value);
  return `  ${JSON.stringify(name)}: ${text}`;
}

export function writeOwn(level: Level): string {
  const { name, width, height, costs, origin, tileSize, orientation, properties } = level;
  const symbols = chooseSymbols(costs);
  const fields = {
    format: FORMAT_NAME,
    version: VERSION,
    name,
    width,
    height,
    origin,
    tileSize,
    orientation,
    properties,
    ...(symbols && {
      legend: Object.fromEntries([...symbols].map(([cost, symbol]) => [symbol, shortCost(cost)])),
    }),
    rows: mapRows(costs, width, (row) =>
      symbols ? Array.from(row, (cost) => symbols.get(cost)).join('') : Array.from(row, shortCost),
    ),
    entities: level.entities.map(storedEntity),
    ...unknownFields(level.extra ?? {}, false),
  };
  return `{\n${Object.entries(fields).map(printField).join(',\n')}\n}\n`;
}
