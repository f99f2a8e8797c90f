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
export const MAX_TERRAINS = 255;
export const MAX_MOVERS = 255;
/** Of a terrain or a mover, in UTF-16 code units. */
export const MAX_NAME_LENGTH = 256;
