// Puts the editor's questions to the engine.
import * as engine from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { largestOf } from '../../common/scan.js';
import { isAttacker, kindOf, titleOf } from '../document/entities.js';
import { gridOf } from '../rules/ground.js';
import { entitiesOn, unitFor } from '../rules/units.js';
import type { Layer, OverlayName } from './overlays.js';
import { Walker } from './walker.js';

export interface Question {
  overlay: OverlayName;
  /** The place among the entities of the spawn or hero that the overlay is for. By default it is for the first. */
  subject?: number;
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
  /** Where the body's centre turns. */
  points: engine.Point[];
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

class Study {
  readonly #entities: Entity[];
  readonly #spawns: Walker[];
  readonly #coverages = new Map<string, engine.Coverage>();
  #sky?: engine.Grid;

  constructor(
    readonly level: Level,
    readonly grid: engine.Grid,
    readonly question: Question,
  ) {
    this.#entities = entitiesOn(level);
    this.#spawns = this.#all('spawn').map((spawn) => this.#walker(spawn));
  }

  routes(): Report[] {
    return this.#spawns
      .filter(({ goals }) => goals.length > 0)
      .map((walker) => {
        const { request, body, entity } = walker;
        const options = { ...body.moves, anyAngle: true };
        const path = request && body.grid.findPath(request.start, request.goal, options);
        const spawn = titleOf(entity);
        if (path?.status !== 'found') return { spawn, found: false, points: [] };
        const [safe] = this.question.safest
          ? engine.safestPaths(body.grid, [request!], this.#coverageOf(walker), options)
          : [];
        return {
          spawn,
          found: true,
          ...this.#measure(walker, path),
          safest: safe && this.#measure(walker, safe),
        };
      });
  }

  layer(): Layer | undefined {
    const { grid, level } = this;
    const { width, height } = level;
    const { overlay: name, bodySize = 1, flow, subject = -1 } = this.question;
    const walkers = [...this.#spawns, ...this.#all('hero').map((hero) => this.#walker(hero))];
    const walker = walkers.find(({ entity }) => entity === level.entities[subject]) ?? walkers.at(0);
    const about = walker && titleOf(walker.entity);
    if (name === 'attackers' || name === 'damage') {
      const data = this.#coverageOf(walker);
      return { name, data, max: largestOf(data[name]), about };
    }
    if (name === 'blocking') {
      const cells = new Uint8Array(width * height);
      for (const spawn of this.#spawns) spawn.markBlocking(cells);
      return { name, data: { width, height, cells } };
    }
    if (name === 'fitting') {
      const mover = walker?.unit.mover;
      return {
        name,
        data: engine.fittingCells(grid, { size: bodySize, mover }),
        about: mover ? about : undefined,
      };
    }
    if (name === 'unreachable' && walker) {
      const data = engine.fittingCells(grid, 1);
      for (const each of walkers) each.clearReached(data.cells);
      return { name, data };
    }
    const body = flow ? undefined : walker?.body;
    const goals = flow ? [flow.goal] : this.#all('goal').flatMap((goal) => body?.placesOver(goal) ?? goal);
    if (name !== 'flow' || goals.length === 0) return undefined;
    const moves = body?.moves ?? { diagonals: flow?.diagonals ?? 'no-corners' };
    const { distance, direction } = (body?.grid ?? grid).flowField(goals, moves);
    return {
      name,
      data: { width, height, distance, direction },
      max: largestOf(distance),
      about: body && about,
    };
  }

  dispose(): void {
    this.#sky?.dispose();
  }

  #all(kind: string): Entity[] {
    return this.#entities.filter((entity) => kindOf(entity) === kind);
  }

  #walker(entity: Entity): Walker {
    const { level, grid } = this;
    return new Walker(entity, level, grid, () => (this.#sky ??= new engine.Grid(level.width, level.height)));
  }

  #measure(walker: Walker, path: engine.Path): Route {
    const { body, unit } = walker;
    const points = path.points.map((place) => body.centreAt(place));
    if (!this.question.exposure) return { points };
    // A body is slowed, and shot at, where its centre is.
    const xy = Int32Array.from(points.flatMap(({ x, y }) => [x, y]));
    const options = { speed: Math.max(unit.speed, SLOWEST), mover: body.moves.mover };
    const along = (coverage: engine.Coverage) => engine.exposure(body.grid, { xy }, coverage, options);
    const secondsUnderFire = along(this.#coverageOf(walker, true)).damage;
    return { points, exposure: { ...along(this.#coverageOf(walker)), secondsUnderFire } };
  }

  /**
   * What threatens a walker. With `shares`, its damage is the share of the time for which a cell is under fire,
   * which is less than all where only a sweeping beam passes.
   */
  #coverageOf(walker: Walker | undefined, shares = false): engine.Coverage {
    const { team, radius, flying } = walker?.unit ?? {};
    const key = JSON.stringify([team, radius, flying, shares]);
    if (!this.#coverages.has(key)) {
      const attackers = this.#entities.filter(isAttacker).map((entity) => {
        const { weapon, ...unit } = unitFor(entity, this.level);
        return { ...unit, weapon: weapon && { ...weapon, ...(shares && { damage: 1, cooldown: 1 }) } };
      });
      const coverage = engine.coverage(this.grid, attackers, { team, radius, flying });
      if (shares) coverage.damage.forEach((share, cell) => (coverage.damage[cell] = Math.min(1, share)));
      this.#coverages.set(key, coverage);
    }
    return this.#coverages.get(key)!;
  }
}

export function analyse(level: Level, question: Question): Findings {
  const grid = gridOf(level);
  let study: Study | undefined;
  try {
    if (question.tower) grid.setCost(question.tower.x, question.tower.y, engine.BLOCKED);
    study = new Study(level, grid, question);
    return { routes: study.routes(), layer: study.layer() };
  } finally {
    study?.dispose();
    grid.dispose();
  }
}
