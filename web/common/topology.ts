import type { Point, Topology } from './types.js';

/** In the engine's order. */
export const TOPOLOGIES: readonly Topology[] = [
  'square',
  'hex-odd-r',
  'hex-even-r',
  'hex-odd-q',
  'hex-even-q',
];

/** Whether a layout of hexes shifts its columns down, and not its rows to the right. */
export const shiftsColumns = (topology: Topology): boolean => topology.endsWith('q');

/** Whether a row or column of hexes, by its number, is one of those that are shifted by half a cell. */
export const isShifted = (topology: Topology, line: number): boolean =>
  (line & 1) === +topology.includes('odd');

/** From one hex to another, in half cells along the shifted lines and in whole lines across them. */
export function hexOffset(topology: Topology, from: Point, to: Point): { along: number; across: number } {
  const [along, across] = shiftsColumns(topology) ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const halves = (cell: Point): number => 2 * cell[along] + +isShifted(topology, cell[across]);
  return { along: halves(to) - halves(from), across: to[across] - from[across] };
}

/** The fewest steps across sides from one cell to another, on open ground. */
export function stepsBetween(topology: Topology, from: Point, to: Point): number {
  if (topology === 'square') return Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
  const { along, across } = hexOffset(topology, from, to);
  return Math.max(Math.abs(across), (Math.abs(along) + Math.abs(across)) / 2);
}
