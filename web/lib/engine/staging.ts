import { engine } from './module.js';
import { outOfMemory } from './status.js';

const LARGEST_KEPT = 4 << 20;

let stagedBytes = 0;

/**
 * The address of room for one call's array arguments, aligned to 8 bytes. The next `stage` reuses it, so ask
 * once for the total. Call `heap()` afterwards: the memory may have grown. Read every argument first, and
 * fetch the engine object after that: a getter may call the library.
 */
export function stage(bytes: number): number {
  stagedBytes = Math.max(stagedBytes, bytes);
  return (bytes < 2 ** 31 && engine().stage(bytes)) || outOfMemory(`${bytes} bytes of arguments`);
}

/** Frees the staging area if it is large, for calls that are not made every frame. */
export function trimStaging(): void {
  if (stagedBytes <= LARGEST_KEPT) return;
  stagedBytes = 0;
  engine().releaseStaging();
}
