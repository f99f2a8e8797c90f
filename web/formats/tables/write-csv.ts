import { mapRows, shortCost } from '../costs.js';
import type { Level } from '../level.js';

export function writeCsv({ costs, width }: Level): string {
  // Without a comma, a single column of tens would read as rows of digits.
  const end = width === 1 ? ',\n' : '\n';
  // Whole numbers with no 1 among them could pass for the tile ids of Tiled's CSV export, where -1 is open.
  const point = costs.includes(1) ? '' : '.0';
  const spell = (cost: number): string => `${shortCost(cost)}${Number.isInteger(cost) ? point : ''}`;
  return mapRows(costs, width, (row) => Array.from(row, spell).join(',') + end).join('');
}
