import type { Point } from 'gridstrike';

/** A rectangle of cells. */
export interface Area extends Point {
  width: number;
  height: number;
}

export const cellAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

export const centreOf = ({ x, y }: Point): Point => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

export const contains = (map: { width: number; height: number }, { x, y }: Point): boolean =>
  x >= 0 && y >= 0 && x < map.width && y < map.height;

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

/** The cells that a bucket fill from `start` reaches, as runs along rows. */
export function floodFrom(map: { width: number; height: number; costs: Float32Array }, start: Point): Area[] {
  if (!contains(map, start)) return [];
  const { width, height, costs } = map;
  const seeds = [Math.floor(start.y) * width + Math.floor(start.x)];
  const cost = costs[seeds[0]];
  const taken = new Uint8Array(costs.length);
  const runs: Area[] = [];
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (taken[seed]) continue;
    const y = Math.floor(seed / width);
    let [first, end] = [seed, seed];
    while (first > y * width && costs[first - 1] === cost) first--;
    while (end < (y + 1) * width && costs[end] === cost) end++;
    taken.fill(1, first, end);
    runs.push({ x: first - y * width, y, width: end - first, height: 1 });
    for (const offset of [y > 0 ? -width : 0, y < height - 1 ? width : 0]) {
      for (let cell = first + offset; offset !== 0 && cell < end + offset; cell++) {
        const startsRun = cell === first + offset || costs[cell - 1] !== cost;
        if (costs[cell] === cost && startsRun && !taken[cell]) seeds.push(cell);
      }
    }
  }
  return runs;
}
