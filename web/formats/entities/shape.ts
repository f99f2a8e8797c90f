import type { Shape } from '../../common/types.js';
import { keyOf } from '../input/values.js';
import type { PropertyValue, Size } from '../level.js';
import type { Settings } from './settings.js';

const KINDS = new Map<string, Shape['kind']>([
  ['circle', 'circle'],
  ['sector', 'sector'],
  ['cone', 'sector'],
  ['rect', 'rect'],
  ['rectangle', 'rect'],
]);

/** The `shape` of something that has none, though its type or its sizes would give it one. */
export const NO_SHAPE = 'none';

const DEGREES = ['degrees', 'angle', 'arc', 'fov'];

/** Every property that `shapeFrom` reads. */
export const SHAPE_PROPERTIES = [
  'shape',
  'radius',
  'range',
  'warnRadius',
  'minRadius',
  ...DEGREES,
  'length',
  'halfWidth',
  'halfHeight',
  'warnLength',
];

export const kindNamed = (value: PropertyValue | undefined): Shape['kind'] | undefined =>
  typeof value === 'string' ? KINDS.get(keyOf(value)) : undefined;

/** The kind of shape that an entity's sizes imply. */
export function kindImplied(settings: Settings): Shape['kind'] {
  if (settings.get('halfWidth') !== undefined) return 'rect';
  return settings.get('degrees', 'arc', 'fov') === undefined ? 'circle' : 'sector';
}

function radiusOf({ width, height }: Size, settings: Settings): number {
  const radius = Math.max(width, height) / 2;
  // A circle that is drawn by hand is never quite round.
  if (Math.min(width, height) / 2 < 0.9 * radius)
    settings.warn(`is drawn as an oval, so it was given its longer radius, ${radius}`, 'oval');
  return radius;
}

/**
 * `drawn` holds the sizes that the object's outline gives, which count where no property does. `note` ends the
 * warning for a size that neither gives.
 */
export function shapeFrom(
  kind: Shape['kind'],
  settings: Settings,
  radiusNames: string[],
  drawn: { ellipse?: Size; halfWidth?: number },
  note: string,
): Shape {
  const needed = (
    names: string[],
    fallback: number,
    max?: number,
    asDrawn?: () => number | undefined,
  ): number => {
    const value = settings.number(names, 0, max) ?? asDrawn?.();
    if (value === undefined)
      settings.warn(`has no ${names[0]}, so it was given ${fallback}${note}`, 'default size');
    return value ?? fallback;
  };
  if (kind === 'rect') {
    const length = needed(['length', 'range'], 4);
    const halfWidth = needed(['halfWidth'], 0.5, undefined, () => drawn.halfWidth);
    const warnLength = settings.number(['warnLength'], length);
    const halfHeight = settings.number(['halfHeight']);
    return {
      kind,
      length,
      halfWidth,
      ...(halfHeight !== undefined && { halfHeight }),
      ...(warnLength !== undefined && { warnLength }),
    };
  }
  const radius = needed(radiusNames, 5, undefined, () => drawn.ellipse && radiusOf(drawn.ellipse, settings));
  const warnRadius = settings.number(['warnRadius'], radius);
  const minRadius = settings.number(['minRadius'], 0, radius);
  const rings = {
    radius,
    ...(warnRadius !== undefined && { warnRadius }),
    ...(minRadius !== undefined && { minRadius }),
  };
  return kind === 'circle' ? { kind, ...rings } : { kind, ...rings, degrees: needed(DEGREES, 90, 360) };
}
