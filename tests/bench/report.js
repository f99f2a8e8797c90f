const targets = [];

export const formatNumber = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

export const formatTime = (ms) => (ms < 1 ? `${formatNumber(ms * 1000)} µs` : `${formatNumber(ms)} ms`);

export const formatRatio = (ratio) => `${formatNumber(ratio)}×`;

/** Prints rows, which are objects with the same keys, as a Markdown table. */
export function printTable(title, rows) {
  const columns = Object.keys(rows[0]);
  const cells = [columns, ...rows.map((row) => columns.map((column) => String(row[column])))];
  const widths = columns.map((_, index) => Math.max(...cells.map((row) => row[index].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const lines = cells.map((row) => `| ${row.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}

/** Records a figure and its bound, `{ atLeast }` or `{ atMost }`, for the closing table. */
export function target(name, value, { atLeast, atMost, unit = '×' }) {
  const met = atLeast === undefined ? value <= atMost : value >= atLeast;
  targets.push({
    work: name,
    measured: `${formatNumber(value)}${unit}`,
    target: atLeast === undefined ? `≤ ${atMost}${unit}` : `≥ ${atLeast}${unit}`,
    result: met ? 'met' : 'MISSED',
  });
}

export function printTargets() {
  if (targets.length > 0) printTable('Targets', targets);
}
