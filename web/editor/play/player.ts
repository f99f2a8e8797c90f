import type { Point } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import type { Area } from '../document/cells.js';
import type { Reporter } from '../notices.js';
import { Battle } from './battle.js';
import type { Transport } from './transport.js';

/** Runs the battle. That is a copy of the level, so nothing that happens in it changes the level. */
export class Player implements Transport {
  battle?: Battle;
  playing = false;
  speed = 1;
  /** Whether the engine has loaded and the element is on a page. */
  ready = false;

  constructor(
    readonly source: { readonly level: Level },
    readonly reporter: Reporter,
  ) {}

  get started(): boolean {
    return !!this.battle;
  }

  get refusal(): string | undefined {
    return this.source.level.topology && 'Play is off, because units move only on squares.';
  }

  play(): void {
    this.playing = !this.refusal;
    this.reporter.refresh();
  }

  pause(): void {
    this.playing = false;
    this.reporter.refresh();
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

  advance(seconds: number): void {
    if (this.playing) this.#run((battle) => battle.advance(seconds * this.speed));
  }

  sendHero(to: Point): void {
    if (this.battle) this.#run((battle) => battle.sendHero(to));
    this.reporter.refresh();
  }

  /** Carries an edit into the battle. Another map starts it over. */
  follow(area: Area | undefined, replaced: boolean): void {
    if (!replaced) return this.battle && this.#run((battle) => battle.follow(this.source.level, area));
    const { playing } = this;
    this.reset();
    if (playing) this.play();
  }

  #run(action: (battle: Battle) => void): void {
    if (!this.ready || this.refusal) return;
    try {
      action((this.battle ??= new Battle(this.source.level, (text) => this.reporter.show(text))));
    } catch (error) {
      this.reset();
      this.reporter.fail(error);
    }
  }
}
