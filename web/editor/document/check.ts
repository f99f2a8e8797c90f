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

/** Everything but the cells, as text to compare. The order in which fields were set makes no difference. */
export const fingerprintOf = (value: object): string =>
  JSON.stringify({ ...value, costs: undefined }, (_, member) =>
    member?.constructor === Object
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );

export const isSameLevel = (a: Level, b: Level): boolean =>
  fingerprintOf(a) === fingerprintOf(b) && a.costs.every((cost, cell) => cost === b.costs[cell]);
