import type { Point } from '../../common/types.js';

const EIGHTHS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** Drops the last bits, in which engines' sines differ, and the sign of a zero. */
export const tidy = (value: number): number => Math.round(value * 1e9) / 1e9 + 0;

/** The unit vector at an angle that turns clockwise on screen from +x. */
export function unitVector(degrees: number): Point {
  const radians = ((degrees % 360) * Math.PI) / 180;
  return { x: tidy(Math.cos(radians)), y: tidy(Math.sin(radians)) };
}

/** A direction at unit length, or in whole numbers along the eight winds, where edges of shapes are then exact. */
export function tidyDirection({ x, y }: Point): Point {
  const length = Math.sqrt(x * x + y * y);
  // Tiled keeps six digits of an angle.
  const wind = EIGHTHS.find(([dx, dy]) => Math.abs(x * dy - y * dx) < 2e-5 * length && x * dx + y * dy > 0);
  return wind ? { x: wind[0], y: wind[1] } : { x: tidy(x / length), y: tidy(y / length) };
}

const COMPASS =
  'right east e,downright southeast se,down south s,downleft southwest sw,left west w,upleft northwest nw,up north n,upright northeast ne';

/** The angle of a word such as 'up' or 'southwest'; otherwise NaN. */
export function degreesOfWord(word: string): number {
  const eighth = COMPASS.split(',').findIndex((words) => words.split(' ').includes(word));
  return eighth < 0 ? NaN : eighth * 45;
}
