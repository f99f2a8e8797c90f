import * as L from '../../../build/wasm/layout.js';
import { checkBoolean, checkOptions, reject } from '../../common/check.js';
import type { Point, Shape } from '../../common/types.js';
import { checkShape, isRound } from '../combat/shapes.js';
import type { CheckedThreat } from '../combat/threat.js';
import { checkDirection, checkPoint } from '../combat/vectors.js';
import type { Pose } from '../combat/zone.js';
import { resized } from '../engine/results.js';
import { copyFromHeap, takeBulkResult } from './bulk.js';
import { checkCell, type Size } from './cells.js';
import { pointsOf } from './path.js';

/** Some cells, in row order. */
export interface CellList {
  /** x0, y0, x1, y1, …. */
  readonly xy: Int32Array;
  /** The same cells as objects, built on first use. */
  readonly points: Point[];
}

export class CellListResult implements CellList {
  xy: Int32Array;
  #points: Point[] | undefined;

  constructor(xy: Int32Array) {
    this.xy = xy;
  }

  get points(): Point[] {
    return (this.#points ??= pointsOf(this.xy));
  }

  static read(address: number, out?: CellList): CellList {
    return takeBulkResult('the cells', address, (words, at) => {
      if (out !== undefined && !(out instanceof CellListResult))
        reject('out', out, 'an earlier list of cells');
      const xy = resized<Int32Array>(Int32Array, out?.xy, words[at + L.ListAnswer_count] * 2);
      const list = out ?? new CellListResult(xy);
      list.xy = copyFromHeap(xy, words, words[at + L.ListAnswer_data]);
      list.#points = undefined;
      return list;
    });
  }
}

/** The arguments of `cellsIn`. */
export function checkTemplate(
  size: Size,
  shape: Shape,
  pose: Pose,
  options: { lineOfSight?: boolean },
): CheckedThreat {
  const spec = checkShape('shape', shape);
  const position = checkPoint('pose', pose);
  const forward = isRound(spec) ? { x: 1, y: 0 } : checkDirection('pose.forward', pose.forward);
  const { lineOfSight = false } = checkOptions('options', options, ['lineOfSight']);
  if (checkBoolean('lineOfSight', lineOfSight))
    checkCell('pose', { x: Math.fround(position.x), y: Math.fround(position.y) }, size);
  return { shape: spec, position, forward, damageRate: 0, needsSight: lineOfSight, facing: L.Facing_Fixed };
}
