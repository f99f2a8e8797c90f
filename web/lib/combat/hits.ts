import * as L from '../../../build/wasm/layout.js';
import { checkObject } from '../../common/check.js';
import { heap } from '../engine/module.js';
import { resized } from '../engine/results.js';

/** The targets in each of one attacker's zones. None is in both. */
export interface Hits {
  attack: Uint32Array;
  warn: Uint32Array;
}

/** Attacker `a` hits `targets[offsets[a]]` up to, but not including, `targets[offsets[a + 1]]`. */
export interface BatchHits {
  offsets: Uint32Array;
  targets: Uint32Array;
  /** For each of `targets`: 1 in the warning zone, 0 in the attack zone. */
  warning: Uint8Array;
}

export function checkOut(out: unknown): void {
  if (out !== undefined) checkObject('out', out, 'an earlier result of the same call');
}

/** The arrays of `out`, which are read before the engine answers, like any argument. */
export function arraysOfHits(out: Hits | undefined): Hits | undefined {
  checkOut(out);
  return out && { attack: out.attack, warn: out.warn };
}

export function arraysOfBatch(out: BatchHits | undefined): BatchHits | undefined {
  checkOut(out);
  return out && { offsets: out.offsets, targets: out.targets, warning: out.warning };
}

/** Reads the answer to a batch of one. */
export function readHits(batch: number, previous: Hits | undefined, out: Hits | undefined): Hits {
  const { u8, u32 } = heap();
  const total = u32[(u32[batch + L.Batch_offsets] >> 2) + 1];
  const targets = u32[batch + L.Batch_targets] >> 2;
  const warnings = u32[batch + L.Batch_warnings];
  let warned = 0;
  for (let k = 0; k < total; k++) warned += u8[warnings + k];
  const attack = resized<Uint32Array>(Uint32Array, previous?.attack, total - warned);
  const warn = resized<Uint32Array>(Uint32Array, previous?.warn, warned);
  for (let k = 0, w = 0; k < total; k++) {
    if (u8[warnings + k]) warn[w++] = u32[targets + k];
    else attack[k - w] = u32[targets + k];
  }
  return hitsOf(attack, warn, out);
}

/** Reads a world's answer: a list of ids after the number of them that are in the attack zone. */
export function readIdHits(answer: number, previous: Hits | undefined, out: Hits | undefined): Hits {
  const { u32 } = heap();
  let at = u32[(answer >> 2) + L.ListAnswer_data] >> 2;
  const attack = resized<Uint32Array>(Uint32Array, previous?.attack, u32[at++]);
  const warn = resized<Uint32Array>(
    Uint32Array,
    previous?.warn,
    u32[(answer >> 2) + L.ListAnswer_count] - 1 - attack.length,
  );
  for (let k = 0; k < attack.length; k++) attack[k] = u32[at++];
  for (let k = 0; k < warn.length; k++) warn[k] = u32[at++];
  return hitsOf(attack, warn, out);
}

function hitsOf(attack: Uint32Array, warn: Uint32Array, out: Hits | undefined): Hits {
  if (!out) return { attack, warn };
  out.attack = attack;
  out.warn = warn;
  return out;
}

export function readBatchHits(
  batch: number,
  previous: BatchHits | undefined,
  out: BatchHits | undefined,
): BatchHits {
  const { u8, u32 } = heap();
  const count = u32[batch + L.Batch_attackers + L.Attackers_count];
  const offsetsAt = u32[batch + L.Batch_offsets] >> 2;
  const targetsAt = u32[batch + L.Batch_targets] >> 2;
  const warningsAt = u32[batch + L.Batch_warnings];
  const total = u32[offsetsAt + count];
  const offsets = resized<Uint32Array>(Uint32Array, previous?.offsets, count + 1);
  const targets = resized<Uint32Array>(Uint32Array, previous?.targets, total);
  const warning = resized<Uint8Array>(Uint8Array, previous?.warning, total);
  offsets.set(u32.subarray(offsetsAt, offsetsAt + count + 1));
  targets.set(u32.subarray(targetsAt, targetsAt + total));
  warning.set(u8.subarray(warningsAt, warningsAt + total));
  if (!out) return { offsets, targets, warning };
  out.offsets = offsets;
  out.targets = targets;
  out.warning = warning;
  return out;
}
