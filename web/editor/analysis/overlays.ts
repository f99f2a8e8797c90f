import type { Point } from 'gridstrike';
import * as draw from 'gridstrike/draw';
import { contains } from '../document/cells.js';
import { counted, formatNumber } from '../words.js';

export type OverlayName = 'none' | 'attackers' | 'damage' | 'blocking' | 'unreachable' | 'fitting' | 'flow';

/** @internal */
export const OVERLAYS: Record<OverlayName, string> = {
  none: 'None',
  attackers: 'Attackers in range',
  damage: 'Damage a second',
  blocking: 'Where a tower would block',
  unreachable: 'Unreachable ground',
  fitting: 'Where a body fits',
  flow: 'Flow field',
};

/**
 * What an overlay shows. `max` is the top of its scale, and `about` names the walker that it is for.
 * @internal
 */
export type Layer = { max?: number; about?: string } & (
  | { name: 'attackers' | 'damage'; data: draw.CoverageView }
  | { name: 'blocking' | 'unreachable' | 'fitting'; data: draw.MaskView }
  | { name: 'flow'; data: draw.FlowView }
);

/** @internal */
export function drawLayer(
  context: draw.Context,
  { name, data, max }: Layer,
  options: draw.DrawOptions,
): void {
  if (name === 'flow') draw.drawFlowField(context, data, { ...options, max });
  else if (name === 'attackers' || name === 'damage')
    draw.drawCoverage(context, data, { ...options, max, show: name });
  else if (name === 'blocking') draw.drawBlocking(context, data, options);
  else if (name === 'unreachable') draw.drawUnreachable(context, data, options);
  else if (name === 'fitting') draw.drawFitting(context, data, options);
}

const MARKS = {
  blocking: ['blocks no route', 'blocks a route'],
  unreachable: ['', 'unreachable'],
  fitting: ['the body does not fit', 'the body fits'],
};

/**
 * What an overlay has at a cell, in words.
 * @internal
 */
export function valueOfLayer({ name, data }: Layer, at: Point): string {
  if (!contains(data, at)) return '';
  const cell = Math.floor(at.y) * data.width + Math.floor(at.x);
  if (name === 'attackers') return counted(data.attackers[cell], 'attacker');
  if (name === 'damage') return `${formatNumber(data.damage[cell], 2)} damage a second`;
  if (name !== 'flow') return MARKS[name][(data as draw.MaskView).cells[cell]];
  return data.distance[cell] < Infinity ? `${formatNumber(data.distance[cell], 2)} to the goal` : 'no route';
}
