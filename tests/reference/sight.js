import { gapBetween, hexesApart, neighborsOf } from './board.js';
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

export const cellOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/** Each item of a list with the next. */
export const pairsOf = (items) => items.slice(1).map((item, index) => [items[index], item]);

/** The ways from a square to one beside it, or round the corner to one that it touches, as lists of cells. */
const waysBetween = (a, b) =>
  a.x === b.x || a.y === b.y
    ? [[a, b]]
    : [
        [a, { x: b.x, y: a.y }, b],
        [a, { x: a.x, y: b.y }, b],
      ];

/** Squares that a segment crosses, in the order in which it does. */
export function inOrderAlong(cells, a, b) {
  const progress = ({ x, y }) => x * Math.sign(b.x - a.x) + y * Math.sign(b.y - a.y);
  return cells.toSorted((first, second) => progress(first) - progress(second));
}

/** Whether sight passes along cells that each share a side with the next. The two ends never block. */
const isClearThrough = (map, cells) =>
  !cells.slice(1, -1).some(({ x, y }) => map.isOpaque(x, y)) &&
  !pairsOf(cells).some((side) => map.edge(...side)?.opaque);

/** Whether sight gets from a square into one that it touches. */
export const passesBetween = (map, a, b) => waysBetween(a, b).some((way) => isClearThrough(map, way));

export function isSegmentClear(map, a, b, ignored = []) {
  const { cells, corners } = crossedBy(a, b);
  const opaque = ({ x, y }) => map.isOpaque(x, y);
  return (
    !cells.some((cell) => opaque(cell) && !ignored.some((end) => sameCell(end, cell))) &&
    !corners.some((pair) => pair.every(opaque)) &&
    pairsOf(inOrderAlong(cells, a, b)).every((pair) => passesBetween(map, ...pair))
  );
}

/** A hex's corners about its centre, in half cells along its line and thirds of a line across. */
const HEX_CORNERS = [-1, 1].flatMap((sign) => [
  [0, 2 * sign],
  [1, sign],
  [-1, sign],
]);

/** The hexes, in order, on the line between two centres when it is moved a hair to the side `hair`, 1 or -1. */
function hexesAlong(map, a, b, hair) {
  const place = (cell) => {
    const { halves, lines } = hexesApart(map.topology, a, cell);
    return [halves, 3 * lines];
  };
  const [du, dv] = place(b);
  const crossed = [];
  for (const cell of map.cells()) {
    const [u, v] = place(cell);
    // A unit along is √3 times as long as one across.
    const progress = 3 * u * du + v * dv;
    if (progress < 0 || progress > 3 * du * du + dv * dv) continue;
    const beyond = HEX_CORNERS.filter(([cu, cv]) => hair * (du * (v + cv) - dv * (u + cu)) > 0).length;
    if (beyond > 0 && beyond < 6) crossed.push({ cell, progress });
  }
  return crossed.sort((first, second) => first.progress - second.progress).map(({ cell }) => cell);
}

export function sees(map, a, b) {
  if (map.topology === 'square') return isSegmentClear(map, centreOf(a), centreOf(b), [a, b]);
  // Along the rim one of the two lines may leave the grid, where there is nothing to see through.
  const isWhole = (cells) => pairsOf(cells).every((pair) => gapBetween(map.topology, ...pair) === 1);
  return [1, -1]
    .map((hair) => hexesAlong(map, a, b, hair))
    .some((cells) => isWhole(cells) && isClearThrough(map, cells));
}

/** Whether a position sees the centre of a cell. On hexes it stands at the centre of its own. */
export const seesFrom = (map, position, cell) =>
  map.topology === 'square'
    ? isSegmentClear(map, position, centreOf(cell), [cellOf(position), cell])
    : sees(map, cellOf(position), cell);

/** `open` is the map as the eye sees through it. */
export function fieldOfView(map, eye, radius = Infinity, open = map) {
  const isSeen = (cell) =>
    !open.isOpaque(cell.x, cell.y) && gapBetween(map.topology, eye, cell) <= radius && sees(open, eye, cell);
  const seen = map.cells().map(isSeen);
  const isShownWall = (cell) =>
    map.isOpaque(cell.x, cell.y) && neighborsOf(map, cell, 'always').some((near) => seen[map.indexOf(near)]);
  return map.cells().filter((cell, index) => seen[index] || isShownWall(cell));
}
