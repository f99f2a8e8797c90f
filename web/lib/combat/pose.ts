// One attacker's place and directions, checked and staged.
import * as L from '../../../build/wasm/layout.js';
import type { Point } from '../../common/types.js';
import { isRound, type ShapeSpec } from './shapes.js';
import {
  checkDirection,
  checkDirection3D,
  checkPoint,
  checkPoint3D,
  checkUp,
  writePoint3D,
} from './vectors.js';
import type { Pose, Pose3D } from './zone.js';

/** A copy of a pose, with only the directions that its shape needs. */
export interface CheckedPose {
  position: Point;
  forward?: Point;
  right?: Point;
}

export function checkPose(shape: ShapeSpec, attacker: Pose, in3D: boolean): CheckedPose {
  const pose = attacker as Pose3D;
  return {
    position: (in3D ? checkPoint3D : checkPoint)('attacker', pose),
    forward: isRound(shape)
      ? undefined
      : (in3D ? checkDirection3D : checkDirection)('attacker.forward', pose.forward),
    right:
      in3D && shape.kind === L.ShapeKind_Rect ? checkDirection3D('attacker.right', pose.right) : undefined,
  };
}

export function writePose(f32: Float32Array, at: number, shape: ShapeSpec, pose: CheckedPose): void {
  writePoint3D(f32, at + L.Pose3D_position, pose.position);
  if (pose.forward) writePoint3D(f32, at + L.Pose3D_forward, pose.forward);
  if (!pose.right) return;
  writePoint3D(f32, at + L.Pose3D_right, pose.right);
  if (shape.halfHeight < Infinity) checkUp('attacker.right', f32, at + L.Pose3D_forward, at + L.Pose3D_right);
}
