import type { Battle } from '../play/battle.js';

/** Averages over the last half second of play. */
export interface FrameStats {
  /** Units in the world, attackers included. */
  units: number;
  /** Milliseconds a frame spent advancing the world. */
  engineMs: number;
  /** Milliseconds a frame spent in calls to the canvas. */
  drawMs: number;
  framesPerSecond: number;
}

const PERIOD_MS = 500;

export function timed(work: () => void): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** @internal */
export class Meter {
  stats?: FrameStats;
  readonly #latest = new WeakMap<Battle, FrameStats>();
  #sums = { frames: 0, elapsed: 0, engine: 0, draw: 0 };

  statsOf(battle: Battle): FrameStats | undefined {
    return this.#latest.get(battle);
  }

  /** Counts a frame, and says whether that renewed the averages. */
  add(battle: Battle, elapsedMs: number, engineMs: number, drawMs: number): boolean {
    const sums = this.#sums;
    sums.frames++;
    sums.elapsed += elapsedMs;
    sums.engine += engineMs;
    sums.draw += drawMs;
    if (sums.elapsed < PERIOD_MS) return false;
    this.stats = {
      units: battle.units.count,
      engineMs: sums.engine / sums.frames,
      drawMs: sums.draw / sums.frames,
      framesPerSecond: (1000 * sums.frames) / sums.elapsed,
    };
    this.#latest.set(battle, this.stats);
    this.#sums = { frames: 0, elapsed: 0, engine: 0, draw: 0 };
    return true;
  }
}
