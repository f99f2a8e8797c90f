import { mapRows, shortCost } from '../costs.js';
import type { Level } from '../level.js';

export function writeCsv({ costs, width }: Level): string {
  // Without a comma, a single column of tens would read as rows of digits.
  const end = width === 1 ? ',\n' : '\n';
  return mapRows(costs, width, (row) => Array.from(row, shortCost).join(',') + end).join('');
}
