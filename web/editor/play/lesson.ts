import { BLOCKED } from 'gridstrike';
import type { Diagonals, Grid, PathOptions, Point, Search, SearchNodes } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { MAX_CELLS, MAX_SIDE } from '../../common/constants.js';
import { cellAt, contains } from '../document/cells.js';
import { kindOf } from '../document/entities.js';
import { resized } from '../document/resize.js';
import type { Reporter } from '../notices.js';
import { gridOf } from '../rules/ground.js';
import { entitiesOn } from '../rules/units.js';
import { formatNumber } from '../words.js';
import type { Transport } from './transport.js';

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

/**
 * The engine knows at once that a goal is walled off, and would not search. This grid has a row more, with a cell
 * that links the two ends. A search that must avoid that cell finds out the long way, as a textbook's does.
 */
function withFalseHope(level: Level, start: Point, goal: Point): { grid: Grid; avoid: Point[] } {
  const grid = gridOf(resized(level, level.width, level.height + 1));
  const stone = { x: 0, y: level.height };
  grid.fillRect(0, stone.y, level.width, 1, BLOCKED);
  grid.setCost(stone.x, stone.y, grid.getCost(start.x, start.y));
  grid.addLink(start, stone, { cost: 10_000, oneWay: true });
  grid.addLink(stone, goal, { cost: 10_000, oneWay: true });
  return { grid, avoid: [stone] };
}

/** An A* search that is run slowly enough to watch. It exists only while it is shown. */
export class Lesson implements Transport {
  search?: Search;
  view?: { open: SearchNodes; closed: SearchNodes; current?: Point };
  speed = 1;
  #shown = false;
  #grid?: Grid;
  #hopeful?: Grid;
  #cheapest?: number;
  #chosen: Partial<LessonSettings> = {};
  #pace: 'paused' | 'watching' | 'finishing' = 'watching';
  #owed = 0;
  /** It is not tried again until something changes. */
  #failed = false;

  constructor(
    readonly source: { readonly level: Level },
    readonly reporter: Reporter,
  ) {}

  get shown(): boolean {
    return this.#shown;
  }

  set shown(shown: boolean) {
    if (shown && !this.#shown) this.#pace = 'watching';
    if (!shown) this.dispose();
    this.#shown = shown;
  }

  get playing(): boolean {
    return this.search?.state !== 'done' && this.#pace !== 'paused';
  }

  get started(): boolean {
    return this.playing || !!this.search?.steps;
  }

  /** Until its ends are moved, the search runs between the level's first spawn and goal. */
  get settings(): LessonSettings {
    const { level } = this.source;
    const find = (kind: string) => entitiesOn(level).find((entity) => kindOf(entity) === kind);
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
    this.reporter.refresh();
  }

  play(): void {
    if (this.search?.state === 'done') this.#clear();
    this.#setPace('watching');
  }

  pause(): void {
    this.#setPace('paused');
  }

  step(): void {
    this.#owed++;
    this.pause();
  }

  /** A finished search stays finished as its ends are dragged. */
  finish(): void {
    this.#setPace('finishing');
  }

  reset(): void {
    this.#clear();
    this.pause();
  }

  advance(seconds: number): void {
    if (this.playing) this.#owed += seconds * this.speed * this.settings.stepsPerSecond;
    const steps = this.#pace === 'finishing' ? MAX_STEPS_A_FRAME : Math.floor(this.#owed);
    this.#owed %= 1;
    if (this.search ? steps === 0 || this.search.state === 'done' : this.#failed) return;
    try {
      const search = (this.search ??= this.#start());
      search.step(steps);
      const current = search.path ? undefined : search.current;
      this.view = { open: search.open(this.view?.open), closed: search.closed(this.view?.closed), current };
      this.reporter.refresh();
    } catch (error) {
      this.reset();
      this.#failed = true;
      this.reporter.fail(error);
    }
  }

  /** A cell's scores, with what h is made of where it is not the plain distance. */
  describe(cell: Point): string {
    const { level } = this.source;
    const node = this.search && contains(level, cell) && this.search.nodeAt(cell);
    if (!node) return '';
    const { weight } = this.settings;
    this.#cheapest ??= level.costs.reduce(
      (least, cost) => (cost > 0 && cost < least ? cost : least),
      Infinity,
    );
    const factors = Object.entries({ weight, 'cheapest cost': this.#cheapest })
      .filter(([, factor]) => factor !== 1 && node.h > 0)
      .map(([name, factor]) => ` × ${name} ${formatNumber(factor, 2)}`);
    const [g, h, f, distance] = [node.g, node.h, node.f, node.h / weight / this.#cheapest].map((score) =>
      score.toFixed(2),
    );
    const why = factors.length > 0 ? `\nh is distance ${distance}${factors.join('')}` : '';
    return `${node.open ? 'open' : 'closed'}: g ${g} + h ${h} = f ${f}${why}`;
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
    this.#grid = this.#cheapest = undefined;
  }

  #clear(): void {
    this.search?.cancel();
    this.#hopeful?.dispose();
    this.search = this.view = this.#hopeful = undefined;
    this.#failed = false;
  }

  #setPace(pace: 'paused' | 'watching' | 'finishing'): void {
    this.#pace = pace;
    this.reporter.refresh();
  }

  #start(): Search {
    const { level } = this.source;
    const { start, goal, diagonals, heuristic, weight } = this.settings;
    // Hexes have no diagonals, and one estimate: the steps.
    const moves = level.topology ? {} : { diagonals };
    const options = { ...moves, weight, ...((!level.topology || heuristic === 'none') && { heuristic }) };
    const plain = (this.#grid ??= gridOf(level));
    const isOpen = ({ x, y }: Point) => plain.getCost(x, y) !== BLOCKED;
    const hasRoom = level.height < MAX_SIDE && level.costs.length + level.width <= MAX_CELLS;
    if (!hasRoom || !isOpen(start) || !isOpen(goal) || plain.isConnected(start, goal, moves))
      return plain.startSearch(start, goal, options);
    const { grid, avoid } = withFalseHope(level, start, goal);
    return (this.#hopeful = grid).startSearch(start, goal, { ...options, avoid });
  }
}
