import fc from 'fast-check';
import { circle, rect, sector } from 'gridstrike';
import { EXACT_DEGREES } from '../../reference/shapes.js';

/** Float32 values spread evenly, where fast-check's own crowd around zero. */
export const real = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 2 ** 24 })).map((n) => Math.fround(min + ((max - min) * n) / 2 ** 24));

export const whole = (min, max) => fc.integer({ min, max });

/** Shapes of every kind, with and without a warning zone and a hole. */
export function shapes(size, degrees = fc.oneof(real(0, 360), fc.constantFrom(...EXACT_DEGREES))) {
  return fc
    .tuple(whole(0, 2), fc.tuple(size, size, size), size, degrees, fc.boolean(), fc.boolean())
    .map(([kind, sizes, halfWidth, opening, warns, hollow]) => {
      const [least, reach, most] = sizes.toSorted((a, b) => a - b);
      if (kind === 2) return rect({ length: reach, halfWidth, warnLength: warns ? most : undefined });
      const ring = {
        radius: reach,
        warnRadius: warns ? most : undefined,
        minRadius: hollow ? least : undefined,
      };
      return kind === 0 ? circle(ring) : sector({ ...ring, degrees: opening });
    });
}

export const directions = (part) => fc.record({ x: part, y: part }).filter(({ x, y }) => x !== 0 || y !== 0);

export const directions3D = (part) =>
  fc.record({ x: part, y: part, z: part }).filter(({ x, y, z }) => x !== 0 || y !== 0 || z !== 0);

/** The same shapes, where most rects have a top and a bottom. */
export const shapes3D = (size) =>
  fc
    .tuple(shapes(size), fc.option(size, { nil: undefined, freq: 3 }))
    .map(([shape, halfHeight]) => (shape.kind === 'rect' ? rect({ ...shape, halfHeight }) : shape));
