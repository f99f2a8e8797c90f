import { createLevel, type Level, type LevelInput } from 'gridstrike/formats';
import { checkList } from '../../common/check.js';

/** A checked copy of a host's level, with what `readLevel` said about reading it. */
export function checkedLevel(input: LevelInput): Level {
  const level = createLevel(input);
  const {
    format = level.format,
    rule = level.rule,
    warnings = [],
    layers = [],
    levels = level.levels,
  } = input;
  for (const [name, list] of Object.entries({ warnings, layers, levels })) checkList(`level.${name}`, list);
  return { ...level, ...structuredClone({ format, rule, warnings, layers, levels }) };
}

/** Everything but the cells and edges, as text to compare. The order in which fields were set makes no difference. */
export const fingerprintOf = (value: object): string =>
  JSON.stringify({ ...value, costs: undefined, terrain: undefined, edges: undefined }, (_, member) =>
    member?.constructor === Object
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );

const isSameList = (a: ArrayLike<unknown> = [], b: ArrayLike<unknown> = []): boolean =>
  a.length === b.length && Array.prototype.every.call(a, (item, at) => item === b[at]);

/** Whether two levels differ, if at all, only in what can change under a grid that was made from one. */
export const isSameBoard = (a: Level, b: Level): boolean =>
  a.width === b.width &&
  a.height === b.height &&
  a.topology === b.topology &&
  isSameList(a.terrain?.names, b.terrain?.names) &&
  isSameList(a.terrain?.cells, b.terrain?.cells) &&
  JSON.stringify(a.edges) === JSON.stringify(b.edges);

export const isSameLevel = (a: Level, b: Level): boolean =>
  fingerprintOf(a) === fingerprintOf(b) && isSameBoard(a, b) && isSameList(a.costs, b.costs);
