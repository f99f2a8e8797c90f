/** The cost that marks a wall. */
export const BLOCKED = -1;

export const MIN_COST = 0.01;
export const MAX_COST = 10_000;

export const MAX_SIDE = 8192;
export const MAX_CELLS = 16_777_216;
export const MAX_UNITS = 1_000_000;
export const MAX_COORDINATE = 1e7;
export const MAX_HITS = 16_777_216;
export const MAX_LINKS = 65_536;
