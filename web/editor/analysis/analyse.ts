// Puts the editor's questions to the engine.
import * as engine from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { largestOf } from '../../common/scan.js';
import { isAttacker, kindOf, titleOf } from '../document/entities.js';
import { entitiesOn, goalsOf, gridOf, MOVES, teamOf, unitFor } from '../document/rules.js';
import type { Layer, OverlayName } from './overlays.js';

export interface Question {
  overlay: OverlayName;
  /** Whether to find what each route costs in time and health. */
  exposure?: boolean;
  safest?: boolean;
  bodySize?: number;
  /** The goal of the flow field, in place of the level's. */
  flow?: { goal: engine.Point; diagonals: engine.Diagonals };
  /** A cell to try a tower on. */
  tower?: engine.Point;
}

export interface Route {
  xy: Int32Array;
  exposure?: engine.Exposure;
}

/** A spawn's way to its goal. */
export interface Report extends Route {
  spawn: string;
  found: boolean;
  safest?: Route;
}

export interface Findings {
  routes: Report[];
  layer?: Layer;
}

/** Small enough to stand for a spawn that does not move, whose route is still worth showing. */
const SLOWEST = 1e-6;

const pointOf = ({ x, y }: engine.Point) => ({ x, y });

class Study {
  readonly #entities: Entity[];
  readonly #spawns: Entity[];
  readonly #coverages = new Map<string, engine.Coverage>();

  constructor(
    readonly level: Level,
    readonly grid: engine.Grid,
    readonly question: Question,
  ) {
    this.#entities = entitiesOn(level);
    this.#spawns = this.#all('goal').length > 0 ? this.#all('spawn') : [];
  }

  routes(): Report[] {
    const { exposure, safest } = this.question;
    return this.#spawns.map((spawn) => {
      const { start, goal } = this.#requestOf(spawn);
      const { speed, flying } = unitFor(spawn);
      const grid = flying ? new engine.Grid(this.level.width, this.level.height) : this.grid;
      const measure = (path: engine.Path): Route => ({
        xy: path.xy,
        exposure: exposure
          ? engine.exposure(grid, path, this.#coverageOf(spawn), { speed: Math.max(speed, SLOWEST) })
          : undefined,
      });
      try {
        const path = grid.findPath(start, goal, { ...MOVES, anyAngle: true });
        const [safe] = safest
          ? engine.safestPaths(grid, [{ start, goal }], this.#coverageOf(spawn), { ...MOVES, anyAngle: true })
          : [];
        return {
          spawn: titleOf(spawn),
          found: path.status === 'found',
          ...measure(path),
          safest: safe && measure(safe),
        };
      } finally {
        if (flying) grid.dispose();
      }
    });
  }

  layer(): Layer | undefined {
    const { grid } = this;
    const { overlay: name, bodySize = 1, flow } = this.question;
    if (name === 'attackers' || name === 'damage') {
      const walker = this.#all('spawn').at(0) ?? this.#all('hero').at(0);
      const data = this.#coverageOf(walker);
      return { name, data, max: largestOf(data[name]), victim: walker && titleOf(walker) };
    }
    if (name === 'blocking') {
      const routes = this.#spawns
        .filter((spawn) => !unitFor(spawn).flying)
        .map((spawn) => this.#requestOf(spawn));
      return { name, data: engine.blockingCells(grid, routes, MOVES) };
    }
    if (name === 'fitting') return { name, data: engine.fittingCells(grid, bodySize) };
    const starts = [...this.#all('spawn'), ...this.#all('hero')].map(pointOf);
    if (name === 'unreachable' && starts.length > 0)
      return { name, data: engine.unreachableCells(grid, starts, MOVES) };
    const goals = flow ? [flow.goal] : this.#all('goal').map(pointOf);
    if (name !== 'flow' || goals.length === 0) return undefined;
    const { width, height, distance, direction } = grid.flowField(goals, {
      diagonals: (flow ?? MOVES).diagonals,
    });
    return { name, data: { width, height, distance, direction }, max: largestOf(distance) };
  }

  #all(kind: string): Entity[] {
    return this.#entities.filter((entity) => kindOf(entity) === kind);
  }

  #requestOf(spawn: Entity): engine.PathRequest {
    return { start: pointOf(spawn), goal: goalsOf(spawn, this.level).map(pointOf) };
  }

  /** What threatens a walker's team and size. */
  #coverageOf(walker: Entity | undefined): engine.Coverage {
    const options = walker && { team: teamOf(walker), radius: unitFor(walker).radius };
    const key = JSON.stringify(options ?? {});
    if (!this.#coverages.has(key)) {
      this.#coverages.set(
        key,
        engine.coverage(this.grid, this.#entities.filter(isAttacker).map(unitFor), options),
      );
    }
    return this.#coverages.get(key)!;
  }
}

export function analyse(level: Level, question: Question): Findings {
  const grid = gridOf(level);
  try {
    if (question.tower) grid.setCost(question.tower.x, question.tower.y, engine.BLOCKED);
    const study = new Study(level, grid, question);
    return { routes: study.routes(), layer: study.layer() };
  } finally {
    grid.dispose();
  }
}
