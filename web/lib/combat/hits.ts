import { checkObject } from '../../common/check.js';
import { heap } from '../engine/module.js';
import { OFFSETS, TARGETS, WARNINGS } from './attackers.js';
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

/** Reads the answer to a batch of one. */
export function readHits(batch: number, out: Hits | undefined): Hits {
  const { u8, u32 } = heap();
  const total = u32[(u32[batch + OFFSETS] >> 2) + 1];
  const targets = u32[batch + TARGETS] >> 2;
  const warnings = u32[batch + WARNINGS];
  let warned = 0;
  for (let k = 0; k < total; k++) warned += u8[warnings + k];
  const attack = resized<Uint32Array>(Uint32Array, out?.attack, total - warned);
  const warn = resized<Uint32Array>(Uint32Array, out?.warn, warned);
  for (let k = 0, w = 0; k < total; k++) {
    if (u8[warnings + k]) warn[w++] = u32[targets + k];
    else attack[k - w] = u32[targets + k];
  }
  return hitsOf(attack, warn, out);
}

/** Reads a world's answer: a list of ids after the number of them that are in the attack zone. */
export function readIdHits(answer: number, out: Hits | undefined): Hits {
  const { u32 } = heap();
  let at = u32[answer >> 2] >> 2;
  const attack = resized<Uint32Array>(Uint32Array, out?.attack, u32[at++]);
  const warn = resized<Uint32Array>(Uint32Array, out?.warn, u32[(answer >> 2) + 1] - 1 - attack.length);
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

export function readBatchHits(batch: number, out: BatchHits | undefined): BatchHits {
  const { u8, u32 } = heap();
  const count = u32[batch];
  const offsetsAt = u32[batch + OFFSETS] >> 2;
  const targetsAt = u32[batch + TARGETS] >> 2;
  const warningsAt = u32[batch + WARNINGS];
  const total = u32[offsetsAt + count];
  const offsets = resized<Uint32Array>(Uint32Array, out?.offsets, count + 1);
  const targets = resized<Uint32Array>(Uint32Array, out?.targets, total);
  const warning = resized<Uint8Array>(Uint8Array, out?.warning, total);
  offsets.set(u32.subarray(offsetsAt, offsetsAt + count + 1));
  targets.set(u32.subarray(targetsAt, targetsAt + total));
  warning.set(u8.subarray(warningsAt, warningsAt + total));
  if (!out) return { offsets, targets, warning };
  out.offsets = offsets;
  out.targets = targets;
  out.warning = warning;
  return out;
}
