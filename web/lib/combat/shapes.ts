import {
  checkChoice,
  checkCoordinate,
  checkNumber,
  checkObject,
  checkOptions,
  reject,
} from '../../common/check.js';
import { MAX_COORDINATE } from '../../common/constants.js';
import type { CircleShape, RectShape, SectorShape, Shape } from '../../common/types.js';
import type { Heap } from '../engine/module.js';

// Mirror ShapeKind and ShapeSpec in cpp/combat/shape.hpp.
const KINDS = ['circle', 'sector', 'rect'] as const;
export const SHAPE_WORDS = 5;

const SETTINGS = {
  circle: ['radius', 'warnRadius', 'minRadius'],
  sector: ['radius', 'degrees', 'warnRadius', 'minRadius'],
  rect: ['length', 'halfWidth', 'warnLength'],
};

/** Whether a value is a size. Asking first spares a frame the cost of building names. */
const isSize = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && value <= MAX_COORDINATE;

function checkSize(name: string, key: string, value: unknown): number {
  return isSize(value) ? value : checkCoordinate(`${name}.${key}`, value, 0);
}

function checkWarnSize(name: string, key: string, value: unknown, attackKey: string, attack: number): void {
  if (value === undefined || checkSize(name, key, value) >= attack) return;
  reject(
    `${name}.${key}`,
    value,
    `at least ${attackKey} (${attack}), since the warning zone is the outer one`,
  );
}

export function checkShape(name: string, shape: Shape): Shape {
  checkObject(name, shape, 'a shape from circle(), sector() or rect()');
  if (shape.kind === 'rect') {
    checkSize(name, 'halfWidth', shape.halfWidth);
    checkWarnSize(name, 'warnLength', shape.warnLength, 'length', checkSize(name, 'length', shape.length));
    return shape;
  }
  if (shape.kind === 'sector') {
    if (!isSize(shape.degrees) || shape.degrees > 360) checkNumber(`${name}.degrees`, shape.degrees, 0, 360);
  } else if (shape.kind !== 'circle') {
    checkChoice(`${name}.kind`, (shape as Shape).kind, KINDS);
  }
  const radius = checkSize(name, 'radius', shape.radius);
  checkWarnSize(name, 'warnRadius', shape.warnRadius, 'radius', radius);
  if (shape.minRadius !== undefined && checkSize(name, 'minRadius', shape.minRadius) > radius) {
    reject(`${name}.minRadius`, shape.minRadius, `at most radius (${radius})`);
  }
  return shape;
}

/** Whether a checked shape is the same in every direction, as the engine finds once it has rounded the opening. */
export const isRound = (shape: Shape): boolean =>
  shape.kind === 'circle' || (shape.kind === 'sector' && Math.fround(shape.degrees) === 360);

/** Writes a checked shape as a ShapeSpec, at a word of the heap. */
export function writeShape({ u32, f32 }: Pick<Heap, 'u32' | 'f32'>, at: number, shape: Shape): void {
  if (shape.kind === 'rect') {
    u32[at] = 2;
    f32[at + 1] = shape.length;
    f32[at + 2] = shape.warnLength ?? shape.length;
    f32[at + 3] = 0;
    f32[at + 4] = shape.halfWidth;
  } else {
    u32[at] = shape.kind === 'sector' ? 1 : 0;
    f32[at + 1] = shape.radius;
    f32[at + 2] = shape.warnRadius ?? shape.radius;
    f32[at + 3] = shape.minRadius ?? 0;
    f32[at + 4] = shape.kind === 'sector' ? shape.degrees : 0;
  }
}

/** The inverse of `writeShape`, with defaults left out. */
export function readShape({ u32, f32 }: Heap, at: number): Shape {
  const kind = KINDS[u32[at]];
  const [reach, warnReach, minRadius, spread] = f32.subarray(at + 1, at + SHAPE_WORDS);
  const warns = warnReach > reach;
  if (kind === 'rect')
    return { kind, length: reach, halfWidth: spread, ...(warns && { warnLength: warnReach }) };
  const ring = {
    radius: reach,
    ...(warns && { warnRadius: warnReach }),
    ...(minRadius > 0 && { minRadius }),
  };
  return kind === 'circle' ? { kind, ...ring } : { kind, ...ring, degrees: spread };
}

function create<T extends Shape>(kind: T['kind'], settings: Omit<T, 'kind'>): T {
  const known = SETTINGS[kind];
  const given: Record<string, unknown> = checkOptions(kind, settings, [...known, 'kind']);
  if (given.kind !== undefined) checkChoice(`${kind}.kind`, given.kind, [kind]);
  const entries = known.filter((key) => given[key] !== undefined).map((key) => [key, given[key]]);
  return checkShape(kind, { kind, ...Object.fromEntries(entries) }) as T;
}

/** A range in every direction, like a tower's. */
export function circle(settings: Omit<CircleShape, 'kind'>): CircleShape {
  return create<CircleShape>('circle', settings);
}

/** A slice of a circle around the attacker's forward direction, like a lighthouse's beam. */
export function sector(settings: Omit<SectorShape, 'kind'>): SectorShape {
  return create<SectorShape>('sector', settings);
}

/** The ground in front of the attacker, such as a wall guards. */
export function rect(settings: Omit<RectShape, 'kind'>): RectShape {
  return create<RectShape>('rect', settings);
}
