// What a point sees, as a polygon: shadowcasting with exact slopes, an eighth of a turn at a time.
import { checkList, checkObject, reject } from '../common/check.js';
import { BLOCKED } from '../common/constants.js';
import type { Point, Topology } from '../common/types.js';
import type { EdgeSource } from './edges.js';
import type { Bounds, Context } from './frame.js';
import { checkCells } from './raster.js';

/** A `Grid`, or a level. */
export type SightSource = EdgeSource &
  ({ isOpaque(x: number, y: number): boolean } | { costs: ArrayLike<number> });

/** Whether sight ends on leaving a cell for one beside it. So it enters a wall, as the engine's does. */
type Stops = (from: Point, to: Point) => boolean;

/** The engine moves an eye that is on a grid line this far into its cell. */
const HAIR = 2 ** -16;

/** In order round the eye: whether y is the long axis, and the signs of x and y. */
const OCTANTS = [
  [false, 1, 1],
  [true, 1, 1],
  [true, -1, 1],
  [false, -1, 1],
  [false, -1, -1],
  [true, -1, -1],
  [true, 1, -1],
  [false, 1, -1],
] as const;

export function checkSight(map: SightSource, eye: Point, drawnAs: Topology = 'square'): void {
  const { width, height, topology = 'square' } = checkObject('sight', map, 'a Grid or a level');
  for (const each of [topology, drawnAs])
    if (each !== 'square') reject('topology', each, "'square' with sight. On hexes, draw grid.cellsIn");
  if (!('isOpaque' in map)) checkCells('sight.costs', map.costs, map);
  if (!(eye.x >= 0 && eye.x < width)) reject('attacker.x', eye.x, 'on the map', 'out-of-bounds');
  if (!(eye.y >= 0 && eye.y < height)) reject('attacker.y', eye.y, 'on the map', 'out-of-bounds');
}

function stopsOf(map: SightSource, eye: Point, reach: number, own: Bounds): Stops {
  const { width, height } = map;
  const [x, y] = [eye.x, eye.y].map((at) => Math.max(0, Math.floor(at - reach)));
  const side = Math.ceil(2 * reach) + 2;
  const area = { x, y, width: Math.min(side, width - x), height: Math.min(side, height - y) };
  const edges = map.edges ?? map.getEdges?.(area) ?? [];
  checkList('sight.edges', edges);
  const keyOf = (a: Point, b: Point) => (a.y + b.y) * 2 * width + a.x + b.x;
  const screens = new Set(
    edges.filter(({ blocked, opaque = blocked }) => opaque).map(({ from, to }) => keyOf(from, to)),
  );
  const isOpaque = ({ x, y }: Point) =>
    (x < own.left || x >= own.right || y < own.top || y >= own.bottom) &&
    ('isOpaque' in map ? map.isOpaque(x, y) : map.costs[y * width + x] === BLOCKED);
  return (from, to) =>
    to.x < 0 || to.y < 0 || to.x >= width || to.y >= height || screens.has(keyOf(from, to)) || isOpaque(from);
}

/** The far outline of one octant, from its long axis to its diagonal. It is mirrored so that both axes grow. */
function outlineOf([steep, signX, signY]: (typeof OCTANTS)[number], eye: Point, reach: number, stops: Stops) {
  const unfold = (u: number, v: number) => ({ x: signX * (steep ? v : u), y: signY * (steep ? u : v) });
  const [eyeU, eyeV] = steep ? [signY * eye.y, signX * eye.x] : [signX * eye.x, signY * eye.y];
  const cellAt = (column: number, row: number) => {
    const { x, y } = unfold(column + 0.5, row + 0.5);
    return { x: x - 0.5, y: y - 0.5 };
  };

  const ends: [low: number, high: number, lowDepth: number, highDepth: number][] = [];
  let beams = [[0, 1]];
  for (let column = Math.floor(eyeU); beams.length > 0; column++) {
    const [near, far] = [Math.max(0, column - eyeU), column + 1 - eyeU];
    const next: typeof beams = [];
    for (const [start, end] of beams) {
      // Rays enter the column in row `from`, and leave it in that row or the next.
      for (let low = start, from = Math.floor(eyeV + low * near), to = from; low < end;) {
        const [entry, exit] = [(from + 1 - eyeV) / near, (to + 1 - eyeV) / far];
        const high = Math.min(end, entry, exit);
        if (high > low) {
          const [rise, last] = [to - eyeV, next.at(-1)];
          if (to > from && stops(cellAt(column, from), cellAt(column, to)))
            ends.push([low, high, rise / low, rise / high]);
          else if (far > reach || stops(cellAt(column, to), cellAt(column + 1, to)))
            ends.push([low, high, far, far]);
          else if (last?.[1] === low) last[1] = high;
          else next.push([low, high]);
          low = high;
        }
        if (to === from) to++;
        else from++;
      }
    }
    beams = next;
  }
  const pointAt = (slope: number, depth: number) => unfold(eyeU + depth, eyeV + slope * depth);
  return ends
    .sort(([a], [b]) => a - b)
    .flatMap(([low, high, lowDepth, highDepth]) => [pointAt(low, lowDepth), pointAt(high, highDepth)]);
}

/** Clips to what `eye` sees, out to at least `reach`. No cell within `own` stops it. */
export function clipToSight(
  context: Context,
  map: SightSource,
  eye: Point,
  reach: number,
  own: Bounds,
): void {
  const stops = stopsOf(map, eye, reach, own);
  const [x, y] = [eye.x, eye.y].map((at) => (Number.isInteger(at) ? at + HAIR : at));
  context.beginPath();
  OCTANTS.forEach((octant, index) => {
    const outline = outlineOf(octant, { x, y }, reach, stops);
    for (const { x, y } of index % 2 ? outline.reverse() : outline) context.lineTo(x, y);
  });
  context.clip();
}
