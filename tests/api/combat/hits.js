export const sorted = (values) => Array.from(values).sort((a, b) => a - b);

/** One attacker's part of a batch's hits, in order. */
export function hitsOf({ offsets, targets, warning }, attacker) {
  const hits = { attack: [], warn: [] };
  for (let k = offsets[attacker]; k < offsets[attacker + 1]; k++)
    hits[warning[k] ? 'warn' : 'attack'].push(targets[k]);
  return { attack: sorted(hits.attack), warn: sorted(hits.warn) };
}
