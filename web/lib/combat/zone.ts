import * as L from '../../../build/wasm/layout.js';
import { checkCoordinate } from '../../common/check.js';
import type { Point, Shape } from '../../common/types.js';
import { engine, heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkShape, isRound, writeShape, type ShapeSpec } from './shapes.js';
import {
  checkDirection,
  checkDirection3D,
  checkPoint,
  checkPoint3D,
  writePoint,
  writePoint3D,
  type Point3D,
} from './vectors.js';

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

/** Stages a question about a shape and returns its first word. */
function ask(shape: ShapeSpec): number {
  const at = stage(L.ZoneQuestion_WORDS * 4) >> 2;
  writeShape(heap(), at, shape);
  return at;
}

/** The zone that a target is in. A disc is in a zone when some point of it is. */
export function zoneOf(shape: Shape, attacker: Pose, target: Target): Zone {
  const spec = checkShape('shape', shape);
  const position = checkPoint('attacker', attacker);
  const forward = isRound(spec) ? undefined : checkDirection('attacker.forward', attacker.forward);
  const point = checkPoint('target', target);
  const { radius = 0 } = target;
  checkCoordinate('target.radius', radius, 0);
  const at = ask(spec);
  const { f32 } = heap();
  writePoint(f32, at + L.ZoneQuestion_attacker + L.Pose3D_position, position);
  if (forward) writePoint(f32, at + L.ZoneQuestion_attacker + L.Pose3D_forward, forward);
  writePoint(f32, at + L.ZoneQuestion_target, point);
  f32[at + L.ZoneQuestion_radius] = radius;
  return L.Zone_NAMES[engine().zoneOf(at << 2, false)];
}

/** The zone that a point is in, where a circle is a sphere, a sector a cone, and a rect has no top or bottom. */
export function zoneOf3D(shape: Shape, attacker: Pose3D, target: Point3D): Zone {
  const spec = checkShape('shape', shape);
  const position = checkPoint3D('attacker', attacker);
  const forward = isRound(spec) ? undefined : checkDirection3D('attacker.forward', attacker.forward);
  const right =
    spec.kind === L.ShapeKind_Rect ? checkDirection3D('attacker.right', attacker.right) : undefined;
  const point = checkPoint3D('target', target);
  const at = ask(spec);
  const { f32 } = heap();
  writePoint3D(f32, at + L.ZoneQuestion_attacker + L.Pose3D_position, position);
  if (forward) writePoint3D(f32, at + L.ZoneQuestion_attacker + L.Pose3D_forward, forward);
  writePoint3D(f32, at + L.ZoneQuestion_target, point);
  if (right) writePoint3D(f32, at + L.ZoneQuestion_attacker + L.Pose3D_right, right);
  return L.Zone_NAMES[engine().zoneOf(at << 2, true)];
}
