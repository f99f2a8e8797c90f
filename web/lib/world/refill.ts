import { reject } from '../../common/check.js';

/**
 * Refuses an `out` that cannot be refilled, such as one that a state store has frozen. Finding that out after the
 * tick would lose its events.
 */
export function checkRefillable<T>(out: T, isResult: boolean): T {
  if (isResult && out !== null && !Object.isFrozen(out)) return out;
  return reject('out', out, 'an earlier result of the same call, and not frozen');
}
