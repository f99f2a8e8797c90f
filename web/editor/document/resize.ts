import { createLevel, type Level } from 'gridstrike/formats';

/** The level at another size, from its top-left corner. Entities left outside are kept, and take no part. */
export function resized(level: Level, width: number, height: number): Level {
  const { costs } = createLevel({ width, height });
  for (let y = 0; y < Math.min(height, level.height); y++) {
    const row = y * level.width;
    costs.set(level.costs.subarray(row, row + Math.min(width, level.width)), y * width);
  }
  return { ...level, width, height, costs };
}
