export const formatNumber = (value: number, digits = 1): string =>
  value.toLocaleString('en', { maximumFractionDigits: digits });

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

const MAX_NAMED = 4;

export function listed(names: readonly string[]): string {
  const rest = names.length > MAX_NAMED ? [`${formatNumber(names.length - MAX_NAMED)} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MAX_NAMED), ...rest]);
}
