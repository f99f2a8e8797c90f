import { checkCoordinate } from '../../common/check.js';
import type { Point, Shape } from '../../common/types.js';
import { engine, heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkShape, isRound, SHAPE_WORDS, writeShape } from './shapes.js';
import { writeDirection, writeDirection3D, writePoint, writePoint3D, type Point3D } from './vectors.js';

/** Where a target stands in relation to a shape. */
export type Zone = 'attack' | 'warn' | 'outside';

/** Where an attacker stands and faces. */
export interface Pose extends Point {
  /** Of any length but zero. A circle or a sector of 360° ignores it. */
  forward?: Point;
}

/** Where an attacker stands and faces, in three dimensions. */
export interface Pose3D extends Point3D {
  /** Of any length but zero. A sphere or a cone of 360° ignores it. */
  forward?: Point3D;
  /** Of any length but zero. Only a rect needs it. */
  right?: Point3D;
}

/** A point or, with a radius, a disc. */
export interface Target extends Point {
  radius?: number;
}

// Mirror Zone in cpp/combat/shape.hpp, and the words of ZoneQuestion in cpp/bindings/combat.cpp.
const ZONES = ['outside', 'warn', 'attack'] as const;
const POSITION = SHAPE_WORDS;
const FORWARD = POSITION + 3;
const RIGHT = FORWARD + 3;
const TARGET = RIGHT + 3;
const RADIUS = TARGET + 3;

/** Stages a question about a shape and returns its first word. */
function ask(shape: Shape): number {
  const at = stage((RADIUS + 1) * 4) >> 2;
  writeShape(heap(), at, checkShape('shape', shape));
  return at;
}

/** The zone that a target is in. A disc is in a zone when some point of it is. */
export function zoneOf(shape: Shape, attacker: Pose, target: Target): Zone {
  const at = ask(shape);
  const { f32 } = heap();
  writePoint(f32, at + POSITION, 'attacker', attacker);
  if (!isRound(shape)) writeDirection(f32, at + FORWARD, 'attacker.forward', attacker.forward);
  writePoint(f32, at + TARGET, 'target', target);
  f32[at + RADIUS] = target.radius === undefined ? 0 : checkCoordinate('target.radius', target.radius, 0);
  return ZONES[engine().zoneOf(at << 2, false)];
}

/** The zone that a point is in, where a circle is a sphere, a sector a cone, and a rect has no top or bottom. */
export function zoneOf3D(shape: Shape, attacker: Pose3D, target: Point3D): Zone {
  const at = ask(shape);
  const { f32 } = heap();
  writePoint3D(f32, at + POSITION, 'attacker', attacker);
  if (!isRound(shape)) writeDirection3D(f32, at + FORWARD, 'attacker.forward', attacker.forward);
  if (shape.kind === 'rect') writeDirection3D(f32, at + RIGHT, 'attacker.right', attacker.right);
  writePoint3D(f32, at + TARGET, 'target', target);
  return ZONES[engine().zoneOf(at << 2, true)];
}
