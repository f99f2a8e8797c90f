import type { Point } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { stepsBetween } from '../../common/topology.js';

/** A rectangle of cells. */
export interface Area extends Point {
  width: number;
  height: number;
}

export const cellAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

export const centreOf = ({ x, y }: Point): Point => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

export const contains = (map: { width: number; height: number }, { x, y }: Point): boolean =>
  x >= 0 && y >= 0 && x < map.width && y < map.height;

export const isSameCell = (a: Point, b: Point): boolean =>
  Math.floor(a.x) === Math.floor(b.x) && Math.floor(a.y) === Math.floor(b.y);

/** The part of an area that is on a map, if any. */
export function clipped(area: Area, map: { width: number; height: number }): Area | undefined {
  const [x, y] = [Math.max(0, area.x), Math.max(0, area.y)];
  const width = Math.min(map.width, area.x + area.width) - x;
  const height = Math.min(map.height, area.y + area.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export const cellsOf = ({ x, y, width, height }: Area): Point[] =>
  Array.from({ length: width * height }, (_, at) => ({ x: x + (at % width), y: y + Math.floor(at / width) }));

export function areaBetween(from: Point, to: Point): Area {
  const [a, b] = [cellAt(from), cellAt(to)];
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
}

export function unite(a: Area | undefined, b: Area): Area {
  if (!a) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

export function brushAt(point: Point, size: number): Area {
  const { x, y } = cellAt(point);
  return { x: x - ((size - 1) >> 1), y: y - ((size - 1) >> 1), width: size, height: size };
}

/** A brush's dabs along a line. They join edge to edge, so a painted wall has no diagonal gaps. */
export function lineBetween(from: Point, to: Point, size: number): Area[] {
  const at = cellAt(from);
  const end = cellAt(to);
  const across = Math.abs(end.x - at.x);
  const down = Math.abs(end.y - at.y);
  const dabs = [brushAt(at, size)];
  for (let x = 0, y = 0; x < across || y < down; dabs.push(brushAt(at, size))) {
    if ((x + 0.5) * down < (y + 0.5) * across) {
      at.x += Math.sign(end.x - at.x);
      x++;
    } else {
      at.y += Math.sign(end.y - at.y);
      y++;
    }
  }
  return dabs;
}

/** The cells of one cost and terrain that a bucket fill from `start` reaches, as runs along rows. */
export function floodFrom(level: Level, start: Point): Area[] {
  if (!contains(level, start)) return [];
  const { width, height, costs, terrain, topology = 'square' } = level;
  const origin = Math.floor(start.y) * width + Math.floor(start.x);
  const taken = new Uint8Array(costs.length);
  const isAlike = (cell: number) =>
    !taken[cell] && costs[cell] === costs[origin] && terrain?.cells[cell] === terrain?.cells[origin];
  const runs: Area[] = [];
  for (const seeds = [origin]; seeds.length > 0;) {
    const seed = seeds.pop()!;
    if (taken[seed]) continue;
    const y = Math.floor(seed / width);
    let [left, right] = [seed % width, seed % width];
    while (left > 0 && isAlike(y * width + left - 1)) left--;
    while (right < width - 1 && isAlike(y * width + right + 1)) right++;
    taken.fill(1, y * width + left, y * width + right + 1);
    runs.push({ x: left, y, width: right - left + 1, height: 1 });
    for (const row of [y - 1, y + 1].filter((row) => row >= 0 && row < height)) {
      // On hexes a run also touches a cell beyond one of its ends.
      const beyond = (x: number, by: number) =>
        +(stepsBetween(topology, { x, y }, { x: x + by, y: row }) === 1);
      const first = row * width + Math.max(0, left - beyond(left, -1));
      const last = row * width + Math.min(width - 1, right + beyond(right, 1));
      for (let cell = first; cell <= last; cell++)
        if (isAlike(cell) && (cell === first || !isAlike(cell - 1))) seeds.push(cell);
    }
  }
  return runs;
}
