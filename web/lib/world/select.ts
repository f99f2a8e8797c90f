import type { World as NativeWorld } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import { checkBoolean, checkChoice, checkInteger, checkOptions } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import type { Shape } from '../../common/types.js';
import { stageAttacker, type Attacker } from '../combat/attackers.js';
import { arraysOfHits, readIdHits, type Hits } from '../combat/hits.js';
import type { Handle } from '../engine/resource.js';
import { outOfMemory } from '../engine/status.js';
import type { SharedGrid } from '../grid/shared-grid.js';
import { onGrid } from './unit.js';
import type { Priority } from './weapon.js';

/** Which of the units in a shape to give, and in what order. */
export interface SelectOptions {
  /** Defaults to `'all'`. */
  targets?: 'all' | 'ground' | 'flying';
  /** Whether to leave out those that the attacker cannot see. It must then be on the grid. */
  lineOfSight?: boolean;
  /** Defaults to `'nearest'`. Ties break by id. */
  sort?: Priority;
  /** The most ids for each zone. */
  limit?: number;
}

export function select(
  world: Handle<NativeWorld>,
  grid: SharedGrid,
  shape: Shape,
  attacker: Attacker,
  options: SelectOptions,
  out: Hits | undefined,
): Hits {
  world.checkAlive();
  const {
    targets = 'all',
    lineOfSight = false,
    sort = 'nearest',
    limit = Infinity,
  } = checkOptions('options', options, ['targets', 'lineOfSight', 'sort', 'limit']);
  const layers = checkChoice('targets', targets, L.Layers_NAMES);
  const priority = checkChoice('sort', sort, L.Priority_NAMES);
  if (limit !== Infinity) checkInteger('limit', limit, 0, Infinity);
  if (checkBoolean('lineOfSight', lineOfSight)) {
    onGrid('attacker.x', attacker?.x, grid.width);
    onGrid('attacker.y', attacker.y, grid.height);
  }
  const previous = arraysOfHits(out);
  const batch = stageAttacker(shape, attacker);
  const most = Math.min(limit, MAX_UNITS);
  return readIdHits(
    world.native.select(batch << 2, layers, priority, most, lineOfSight) || outOfMemory('the hits'),
    previous,
    out,
  );
}
