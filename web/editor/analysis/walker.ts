import * as engine from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { cellsOf } from '../document/cells.js';
import { Body } from '../rules/body.js';
import { goalsOf, unitFor, type Unit } from '../rules/units.js';

/** A spawn's minion or the hero, as play would have it: with its size, its mover and its way out of a wall. */
export class Walker {
  readonly unit: Unit;
  readonly body: Body;
  readonly goals: Entity[];

  /** A flier has `sky` for its ground, and fits anywhere. */
  constructor(
    readonly entity: Entity,
    level: Level,
    grid: engine.Grid,
    sky: () => engine.Grid,
  ) {
    this.unit = unitFor(entity, level);
    this.body = this.unit.flying ? new Body(sky(), { radius: 0 }) : new Body(grid, this.unit);
    this.goals = goalsOf(entity, level);
  }

  /** There is none if the body has no room at one of its ends. */
  get request(): { start: engine.Point; goal: engine.Point[] } | undefined {
    const start = this.body.exitOf(this.entity);
    const goal = this.goals.flatMap((each) => this.body.placesOver(each));
    return start && goal.length > 0 ? { start, goal } : undefined;
  }

  get hasRoute(): boolean {
    const { request, body } = this;
    return !!request?.goal.some((end) => body.grid.isConnected(request.start, end, body.moves));
  }

  /** Marks the cells where a new wall would leave it no route. */
  markBlocking(marks: Uint8Array): void {
    const { grid, moves } = this.body;
    if (this.unit.flying || !this.hasRoute) return;
    const request = this.request!;
    const { size, ...small } = moves;
    // The engine answers for a body of one cell, but not for a wall on the spawn, which minions step out of.
    // Any cell that cuts a wider body off lies under each of its paths, so those under one are tried.
    let doubtful = [request.start];
    if (size > 1)
      doubtful = grid.findPath(request.start, request.goal, { ...moves, diagonals: 'never' }).points;
    const found =
      size > 1 ? new Uint8Array(marks.length) : engine.blockingCells(grid, [request], small).cells;
    const cells = doubtful.flatMap((place) => cellsOf({ ...place, width: size, height: size }));
    for (const cell of new Set(cells.map(({ x, y }) => y * grid.width + x))) {
      const [x, y] = [cell % grid.width, Math.floor(cell / grid.width)];
      const cost = grid.getCost(x, y);
      grid.setCost(x, y, engine.BLOCKED);
      found[cell] = +!this.hasRoute;
      grid.setCost(x, y, cost);
    }
    for (let cell = 0; cell < marks.length; cell++) marks[cell] |= found[cell];
  }

  /** Clears the marks of the cells that it can get to cover. */
  clearReached(marks: Uint8Array): void {
    const { grid, moves } = this.body;
    const start = this.body.exitOf(this.entity);
    if (!start) return;
    const { size, mover } = moves;
    const fits = engine.fittingCells(grid, { size, mover }).cells;
    const cutOff = engine.unreachableCells(grid, start, moves).cells;
    for (let cell = 0; cell < marks.length; cell++) {
      for (let row = 0; row < size && fits[cell] && !cutOff[cell]; row++)
        for (let column = 0; column < size; column++) marks[cell + row * grid.width + column] = 0;
    }
  }
}
