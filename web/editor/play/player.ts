import type { Point } from 'gridstrike';
import type { Area } from '../document/cells.js';
import type { Workbench } from '../workbench.js';
import { Battle } from './battle.js';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** The transport controls. A battle is a copy of the level, so nothing that happens in it changes the level. */
export class Player {
  battle?: Battle;
  playing = false;
  speed = 1;
  readonly #bench: Workbench;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  play(): void {
    this.#setPlaying(true);
  }

  pause(): void {
    this.#setPlaying(false);
  }

  toggle(): void {
    this.#setPlaying(!this.playing);
  }

  step(): void {
    this.pause();
    this.#run((battle) => battle.step());
  }

  reset(): void {
    this.battle?.dispose();
    this.battle = undefined;
    this.pause();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.#bench.refresh();
  }

  sendHero(to: Point): void {
    if (this.battle) this.#run((battle) => battle.sendHero(to));
    this.#bench.refresh();
  }

  /** Called once a frame. */
  advance(seconds: number): void {
    if (this.playing) this.#run((battle) => battle.advance(seconds * this.speed));
  }

  /** Carries an edit into the battle. Another map starts it over. */
  follow(area: Area | undefined, replaced: boolean): void {
    if (!replaced)
      return this.battle && this.#run((battle) => battle.follow(this.#bench.document.level, area));
    const { playing } = this;
    this.reset();
    this.#setPlaying(playing);
  }

  #setPlaying(playing: boolean): void {
    this.playing = playing && !this.#bench.onHexes;
    this.#bench.refresh();
  }

  #run(action: (battle: Battle) => void): void {
    if (!this.#bench.ready || this.#bench.onHexes) return;
    try {
      action((this.battle ??= new Battle(this.#bench.document.level)));
    } catch (error) {
      this.reset();
      this.#bench.fail(error);
    }
  }
}
