import { isShifted, shiftsColumns } from './topology.js';
import type { Point, Topology } from './types.js';

/** The box around a cell and, for a hex, the length of the two sides that run along the box. */
export interface CellSize {
  width: number;
  height: number;
  side?: number;
}

/**
 * Where cells lie in a plane, whose origin is the top left of the box around them all. A position's whole parts
 * name its cell, and its fractions say how far across and down that cell it is.
 */
export interface Layout {
  /** From one column to the next, and from one row. */
  pitch: Point;
  /** A length of one cell along each axis. The two are equal unless cells are squashed. */
  unit: CellSize;
  /** About a cell's centre, clockwise. */
  corners: Point[];
  toPlane(position: Point): Point;
  toGrid(point: Point): Point;
}

/** Between rows of regular hexes whose centres are 1 apart. */
const ROW_PITCH = Math.sqrt(3) / 2;

const transposed = ({ x, y }: Point): Point => ({ x: y, y: x });

function squares({ width, height }: CellSize): Layout {
  const [x, y] = [width / 2, height / 2];
  return {
    pitch: { x: width, y: height },
    unit: { width, height },
    corners: [
      { x, y: -y },
      { x, y },
      { x: -x, y },
      { x: -x, y: -y },
    ],
    toPlane: ({ x, y }) => ({ x: x * width, y: y * height }),
    toGrid: ({ x, y }) => ({ x: x / width, y: y / height }),
  };
}

function shiftedRows(topology: Topology, width: number, height: number, side = height / 2): Layout {
  const pitch = (height + side) / 2;
  const shiftOf = (row: number): number => +isShifted(topology, row) / 2;
  /** How far a hex's outline is from the top of its box, and from the bottom. */
  const insetAt = (column: number): number => (height - side) * Math.abs(column - Math.floor(column) - 0.5);
  const right = [
    { x: 0, y: -height / 2 },
    { x: width / 2, y: -side / 2 },
    { x: width / 2, y: side / 2 },
  ];
  return {
    pitch: { x: width, y: pitch },
    unit: { width, height: pitch / ROW_PITCH },
    corners: [...right, ...right.map(({ x, y }) => ({ x: -x, y: -y }))],
    toPlane({ x, y }) {
      const row = Math.floor(y);
      const inset = insetAt(x);
      return { x: (x + shiftOf(row)) * width, y: row * pitch + inset + (y - row) * (height - 2 * inset) };
    },
    toGrid({ x, y }) {
      let row = Math.floor(y / pitch);
      if (y - row * pitch < insetAt(x / width - shiftOf(row))) row--;
      const column = x / width - shiftOf(row);
      const inset = insetAt(column);
      const down = (y - row * pitch - inset) / (height - 2 * inset) || 0;
      return { x: column, y: row + Math.max(0, Math.min(down, 1 - 1e-8)) };
    },
  };
}

/** A number is the distance between the centres of neighbours, for cells that are not squashed. */
export function layoutOf(topology: Topology, size: CellSize | number = 1): Layout {
  const regular = typeof size === 'number';
  if (topology === 'square') return squares(regular ? { width: size, height: size } : size);
  const turned = shiftsColumns(topology);
  const rows = regular
    ? shiftedRows(topology, size, size / ROW_PITCH)
    : shiftedRows(topology, size[turned ? 'height' : 'width'], size[turned ? 'width' : 'height'], size.side);
  if (!turned) return rows;
  return {
    pitch: transposed(rows.pitch),
    unit: { width: rows.unit.height, height: rows.unit.width },
    corners: rows.corners.map(transposed).reverse(),
    toPlane: (position) => transposed(rows.toPlane(transposed(position))),
    toGrid: (point) => transposed(rows.toGrid(transposed(point))),
  };
}

export const centreIn = (layout: Layout, x: number, y: number): Point =>
  layout.toPlane({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

export function cellIn(layout: Layout, point: Point): Point {
  const { x, y } = layout.toGrid(point);
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The sides of the cell with this centre. Each runs with the cell on its left, and `beyond` on its right. */
export function sidesAround(
  { corners }: Layout,
  { x, y }: Point,
): { start: Point; end: Point; beyond: Point }[] {
  return corners.map((end, at) => {
    const start = corners[(at + 1) % corners.length];
    return {
      start: { x: x + start.x, y: y + start.y },
      end: { x: x + end.x, y: y + end.y },
      beyond: { x: x + start.x + end.x, y: y + start.y + end.y },
    };
  });
}

/** The side that two cells share, running with `from` on its left. */
export function sideBetween(
  layout: Layout,
  from: Point,
  to: Point,
): { start: Point; end: Point } | undefined {
  return sidesAround(layout, centreIn(layout, from.x, from.y)).find(({ beyond }) => {
    const { x, y } = cellIn(layout, beyond);
    return x === Math.floor(to.x) && y === Math.floor(to.y);
  });
}
