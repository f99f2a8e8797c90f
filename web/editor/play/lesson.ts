import type { Diagonals, Grid, Path, PathOptions, Point, Search, SearchNodes } from 'gridstrike';
import { cellAt, contains } from '../document/cells.js';
import { kindOf } from '../document/entities.js';
import { entitiesOn, gridOf } from '../document/rules.js';
import type { Workbench } from '../workbench.js';

export interface LessonSettings {
  start: Point;
  goal: Point;
  diagonals: Diagonals;
  heuristic: NonNullable<PathOptions['heuristic']>;
  weight: number;
  stepsPerSecond: number;
}

/** Enough to finish a small map at once, and few enough that a huge one leaves time for the frame. */
const MAX_STEPS_A_FRAME = 40_000;

/** An A* search that is run slowly enough to watch. It exists only while its tool is in hand. */
export class Lesson {
  search?: Search;
  view?: { open: SearchNodes; closed: SearchNodes; current?: Point };
  readonly #bench: Workbench;
  #grid?: Grid;
  #chosen: Partial<LessonSettings> = {};
  #pace: 'paused' | 'watching' | 'finishing' = 'watching';
  #owed = 0;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  get shown(): boolean {
    return this.#bench.tool === 'search';
  }

  get running(): boolean {
    return this.search?.state === 'searching' && this.#pace !== 'paused';
  }

  get path(): Path | undefined {
    return this.search?.path;
  }

  /** Until its ends are moved, the search runs between the level's first spawn and goal. */
  get settings(): LessonSettings {
    const { level } = this.#bench.document;
    const find = (...kinds: string[]) => entitiesOn(level).find((entity) => kinds.includes(kindOf(entity)));
    return {
      start: cellAt(find('spawn') ?? find('hero') ?? { x: 0, y: 0 }),
      goal: cellAt(find('goal') ?? { x: level.width - 1, y: level.height - 1 }),
      diagonals: 'no-corners',
      heuristic: 'octile',
      weight: 1,
      stepsPerSecond: 20,
      ...this.#chosen,
    };
  }

  change(changes: Partial<LessonSettings>): void {
    const before = JSON.stringify(this.settings);
    Object.assign(this.#chosen, changes);
    // Manhattan distance overestimates a diagonal, so the engine refuses the two together.
    if (this.settings.heuristic === 'manhattan' && this.settings.diagonals !== 'never')
      this.#chosen.heuristic = 'octile';
    if (!changes.stepsPerSecond && JSON.stringify(this.settings) !== before) this.#clear();
    this.#bench.refresh();
  }

  toggle(): void {
    const { running } = this;
    if (this.search?.state === 'done') this.#clear();
    this.#setPace(running ? 'paused' : 'watching');
  }

  step(): void {
    this.#setPace('paused');
    this.#advance(1);
  }

  /** A finished search stays finished as its ends are dragged. */
  finish(): void {
    this.#setPace('finishing');
  }

  restart(): void {
    this.#clear();
    this.#setPace('paused');
  }

  describe(cell: Point): string {
    const node = this.search && contains(this.#bench.document.level, cell) && this.search.nodeAt(cell);
    if (!node) return '';
    return `${node.open ? 'open' : 'closed'}: g ${node.g.toFixed(2)} + h ${node.h.toFixed(2)} = f ${node.f.toFixed(2)}`;
  }

  /** Called once a frame. */
  update(seconds: number): void {
    if (!this.shown) return this.dispose();
    if (this.running) this.#owed += seconds * this.settings.stepsPerSecond;
    const steps = this.#pace === 'finishing' ? MAX_STEPS_A_FRAME : Math.floor(this.#owed);
    this.#owed %= 1;
    if (!this.search || (this.running && steps > 0)) this.#advance(steps);
  }

  /** Starts again on the edited level. */
  follow(replaced: boolean): void {
    this.dispose();
    if (!replaced) return;
    delete this.#chosen.start;
    delete this.#chosen.goal;
  }

  dispose(): void {
    this.#clear();
    this.#grid?.dispose();
    this.#grid = undefined;
  }

  #clear(): void {
    this.search?.cancel();
    this.search = this.view = undefined;
  }

  #setPace(pace: 'paused' | 'watching' | 'finishing'): void {
    this.#pace = pace;
    this.#bench.refresh();
  }

  #advance(steps: number): void {
    if (!this.#bench.ready) return;
    const { start, goal, diagonals, heuristic, weight } = this.settings;
    try {
      this.#grid ??= gridOf(this.#bench.document.level);
      const search = (this.search ??= this.#grid.startSearch(start, goal, { diagonals, heuristic, weight }));
      search.step(steps);
      const current = search.path ? undefined : search.current;
      this.view = { open: search.open(this.view?.open), closed: search.closed(this.view?.closed), current };
      this.#bench.refresh();
    } catch (error) {
      this.#bench.choosePanel('objects');
      this.#bench.fail(error);
    }
  }
}
