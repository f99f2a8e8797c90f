import * as L from '../../../build/wasm/layout.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { writeShape, type ShapeSpec } from './shapes.js';
import { writePoint } from './vectors.js';

/** An attacker that stays in its place. */
export interface CheckedThreat {
  shape: ShapeSpec;
  position: Point;
  forward: Point;
  damageRate: number;
  needsSight: boolean;
  facing: number;
}

export function writeThreat(at: number, threat: CheckedThreat): void {
  const { f32, u32 } = heap();
  writeShape(heap(), at + L.Threat_shape, threat.shape);
  writePoint(f32, at + L.Threat_pose + L.Pose_position, threat.position);
  writePoint(f32, at + L.Threat_pose + L.Pose_forward, threat.forward);
  f32[at + L.Threat_damageRate] = threat.damageRate;
  u32[at + L.Threat_needsSight] = +threat.needsSight;
  u32[at + L.Threat_facing] = threat.facing;
}
