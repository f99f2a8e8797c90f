import * as L from '../../../build/wasm/layout.js';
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

/** A checked shape, as the engine holds it. */
export interface ShapeSpec {
  kind: number;
  reach: number;
  warnReach: number;
  minRadius: number;
  spread: number;
  /** Infinity for none. `writeShape` leaves it out, since only three dimensions use it. */
  halfHeight: number;
}

const SETTINGS = {
  circle: ['radius', 'warnRadius', 'minRadius'],
  sector: ['radius', 'degrees', 'warnRadius', 'minRadius'],
  rect: ['length', 'halfWidth', 'halfHeight', 'warnLength'],
};

/** Whether a value is a size. Asking first spares a frame the cost of building names. */
const isSize = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && value <= MAX_COORDINATE;

function checkSize(name: string, key: string, value: unknown): number {
  return isSize(value) ? value : checkCoordinate(`${name}.${key}`, value, 0);
}

function checkWarnSize(name: string, key: string, value: unknown, attackKey: string, attack: number): number {
  if (value === undefined) return attack;
  if (checkSize(name, key, value) >= attack) return value as number;
  return reject(
    `${name}.${key}`,
    value,
    `at least ${attackKey} (${attack}), since the warning zone is the outer one`,
  );
}

export function checkShape(name: string, shape: Shape): ShapeSpec {
  checkObject(name, shape, 'a shape from circle(), sector() or rect()');
  const { kind } = shape;
  if (kind === 'rect') {
    const spread = checkSize(name, 'halfWidth', shape.halfWidth);
    const reach = checkSize(name, 'length', shape.length);
    const warnReach = checkWarnSize(name, 'warnLength', shape.warnLength, 'length', reach);
    const height = shape.halfHeight;
    const halfHeight = height === undefined ? Infinity : checkSize(name, 'halfHeight', height);
    return { kind: L.ShapeKind_Rect, reach, warnReach, minRadius: 0, spread, halfHeight };
  }
  let spread = 0;
  if (kind === 'sector') {
    spread = shape.degrees;
    if (!isSize(spread) || spread > 360) checkNumber(`${name}.degrees`, spread, 0, 360);
  } else if (kind !== 'circle') {
    checkChoice(`${name}.kind`, kind, L.ShapeKind_NAMES);
  }
  const reach = checkSize(name, 'radius', shape.radius);
  const warnReach = checkWarnSize(name, 'warnRadius', shape.warnRadius, 'radius', reach);
  const { minRadius = 0 } = shape;
  if (checkSize(name, 'minRadius', minRadius) > reach)
    reject(`${name}.minRadius`, minRadius, `at most radius (${reach})`);
  return {
    kind: kind === 'sector' ? L.ShapeKind_Sector : L.ShapeKind_Circle,
    reach,
    warnReach,
    minRadius,
    spread,
    halfHeight: Infinity,
  };
}

/** Whether a shape is the same in every direction, as the engine finds once it has rounded the opening. */
export const isRound = ({ kind, spread }: ShapeSpec): boolean =>
  kind === L.ShapeKind_Circle || (kind === L.ShapeKind_Sector && Math.fround(spread) === 360);

export function writeShape({ u32, f32 }: Heap, at: number, shape: ShapeSpec): void {
  u32[at + L.ShapeSpec_kind] = shape.kind;
  f32[at + L.ShapeSpec_reach] = shape.reach;
  f32[at + L.ShapeSpec_warnReach] = shape.warnReach;
  f32[at + L.ShapeSpec_minRadius] = shape.minRadius;
  f32[at + L.ShapeSpec_spread] = shape.spread;
}

/** The inverse of `writeShape`, with defaults left out. */
export function readShape({ u32, f32 }: Heap, at: number): Shape {
  const kind = L.ShapeKind_NAMES[u32[at + L.ShapeSpec_kind]];
  const reach = f32[at + L.ShapeSpec_reach];
  const warnReach = f32[at + L.ShapeSpec_warnReach];
  const minRadius = f32[at + L.ShapeSpec_minRadius];
  const spread = f32[at + L.ShapeSpec_spread];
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
  const entries = known.map((key) => [key, given[key]]).filter(([, value]) => value !== undefined);
  const shape = { kind, ...Object.fromEntries(entries) };
  checkShape(kind, shape);
  return shape;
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
