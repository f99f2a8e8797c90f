import * as L from '../../../build/wasm/layout.js';
import { checkCoordinate } from '../../common/check.js';
import type { Point, Shape } from '../../common/types.js';
import { engine, heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { checkPose, writePose } from './pose.js';
import { checkShape, writeShape } from './shapes.js';
import { checkPoint, checkPoint3D, writePoint3D, type Point3D } from './vectors.js';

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

/** A point or, with a radius, a ball. */
export interface Target3D extends Point3D {
  radius?: number;
}

function ask(shape: Shape, attacker: Pose3D | Pose, target: Target3D | Target, in3D: boolean): Zone {
  const spec = checkShape('shape', shape);
  const pose = checkPose(spec, attacker, in3D);
  const point = in3D ? checkPoint3D('target', target as Target3D) : checkPoint('target', target);
  const { radius = 0 } = target;
  checkCoordinate('target.radius', radius, 0);
  const at = stage(L.ZoneQuestion_WORDS * 4) >> 2;
  const { f32 } = heap();
  writeShape(heap(), at, spec);
  writePose(f32, at + L.ZoneQuestion_attacker, spec, pose);
  writePoint3D(f32, at + L.ZoneQuestion_target, point);
  f32[at + L.ZoneQuestion_radius] = radius;
  f32[at + L.ZoneQuestion_halfHeight] = spec.halfHeight;
  return L.Zone_NAMES[engine().zoneOf(at << 2, in3D)];
}

/** The zone that a target is in. A disc is in a zone when some point of it is. */
export function zoneOf(shape: Shape, attacker: Pose, target: Target): Zone {
  return ask(shape, attacker, target, false);
}

/** As `zoneOf`, where a circle is a sphere, a sector a cone, a rect a box, and a target with a radius a ball. */
export function zoneOf3D(shape: Shape, attacker: Pose3D, target: Target3D): Zone {
  return ask(shape, attacker, target, true);
}
