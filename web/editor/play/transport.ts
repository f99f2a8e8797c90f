/** What Play, Pause, One tick and Reset drive: the battle, or the search while that is shown. */
export interface Transport {
  readonly playing: boolean;
  /** Whether there is anything to reset. */
  readonly started: boolean;
  /** Why it cannot run, if it cannot. */
  readonly refusal?: string;
  speed: number;
  play(): void;
  pause(): void;
  step(): void;
  reset(): void;
  /** Called once a frame. */
  advance(seconds: number): void;
}

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export const toggle = (transport: Transport): void =>
  transport.playing ? transport.pause() : transport.play();
