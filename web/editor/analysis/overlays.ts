import * as draw from 'gridstrike/draw';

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
 * What an overlay shows. `max` is the top of its scale, and `victim` is whom a coverage threatens.
 * @internal
 */
export type Layer = { max?: number; victim?: string } & (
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
