import { sameCell } from './map.js';

/**
 * The cells whose inside the segment between two points passes through, and the pairs of cells beside each grid
 * corner that it passes exactly through. It tests every cell in turn. Exact for multiples of 1/1024.
 */
export function crossedBy(a, b) {
  const side = (x, y) => Math.sign((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x));
  const [left, right, top, bottom] = [
    Math.min(a.x, b.x),
    Math.max(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(a.y, b.y),
  ];
  const cells = [];
  const corners = [];
  for (let y = Math.floor(top); y <= bottom; y++) {
    for (let x = Math.floor(left); x <= right; x++) {
      const sides = [side(x, y), side(x + 1, y), side(x, y + 1), side(x + 1, y + 1)];
      if (sameCell(a, b) || (sides.includes(1) && sides.includes(-1))) cells.push({ x, y });
      if (sides[0] === 0 && x > left && y > top) {
        const falling = (b.x - a.x) * (b.y - a.y) > 0;
        corners.push(
          falling
            ? [
                { x: x - 1, y },
                { x, y: y - 1 },
              ]
            : [
                { x: x - 1, y: y - 1 },
                { x, y },
              ],
        );
      }
    }
  }
  return { cells, corners };
}

export const centreOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

export function isSegmentClear(map, a, b, ignored = []) {
  const { cells, corners } = crossedBy(a, b);
  const opaque = ({ x, y }) => map.isOpaque(x, y);
  return (
    !cells.some((cell) => opaque(cell) && !ignored.some((end) => sameCell(end, cell))) &&
    !corners.some((pair) => pair.every(opaque))
  );
}

export const sees = (map, a, b) => isSegmentClear(map, centreOf(a), centreOf(b), [a, b]);
