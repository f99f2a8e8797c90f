import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkGridSize,
  checkNumber,
  checkObject,
  checkOptions,
  reject,
} from '../../common/check.js';
import { settled } from '../../common/lists.js';
import type { Point } from '../../common/types.js';
import { engine, heap } from '../engine/module.js';
import { Handle } from '../engine/resource.js';
import { stage, trimStaging } from '../engine/staging.js';
import { allocateResult, checkAllocated, outOfMemory } from '../engine/status.js';
import { checkCell, checkCost, checkCostCount, checkPlace, checkSpan, isCost } from './cells.js';
import { copyRequests } from './copies.js';
import { FieldResult, type FlowField } from './flow-field.js';
import { addLink, listLinks, removeLink, type Link, type LinkOptions } from './links.js';
import { RangeResult, type MovementRange } from './movement-range.js';
import type {
  Diagonals,
  FlowFieldOptions,
  MovementRangeOptions,
  MoverOptions,
  PathOptions,
  PathRequest,
} from './options.js';
import { PathResult, type Path } from './path.js';
import { raycast, type RayHit } from './raycast.js';
import {
  checkDiagonals,
  FIELD_OPTIONS,
  MOVER_OPTIONS,
  PATH_OPTIONS,
  RANGE_OPTIONS,
  Request,
} from './request.js';
import { costsOfRows, type RowOptions } from './rows.js';
import { SearchSlots } from './search-slots.js';
import { ResumableSearch, type Search } from './search.js';
import { SharedGrid } from './shared-grid.js';

// Hands an existing engine grid to the constructor, whose public form takes only a size.
let adopted: SharedGrid | undefined;

/** @internal Another `Grid` for the same engine grid, to be disposed of separately. */
export function wrapGrid(shared: SharedGrid): Grid {
  adopted = shared;
  return new Grid(shared.width, shared.height);
}

/** @internal The engine's grid behind an argument. Throws if that is not a `Grid`, or is disposed. */
export let sharedGridOf: (name: string, grid: Grid) => SharedGrid;

/** A map of walls and costs, and every question about moving or seeing on it. Edit it at any time. */
export class Grid {
  readonly #handle: Handle<GridObject>;
  readonly #width: number;
  readonly #height: number;
  #slots: SearchSlots | undefined;

  static {
    sharedGridOf = (name, grid) =>
      #handle in checkObject(name, grid, 'a Grid') ? grid.#shared : reject(name, grid, 'a Grid');
  }

  /** Every cell costs 1. */
  constructor(width: number, height: number) {
    checkGridSize(width, height);
    const shared = adopted ?? new SharedGrid(engine().createGrid(width, height));
    adopted = undefined;
    this.#handle = new Handle('Grid', shared);
    this.#width = width;
    this.#height = height;
  }

  /** From costs in row order, each `BLOCKED` or from 0.01 to 10,000. */
  static fromCosts(width: number, height: number, costs: ArrayLike<number>): Grid {
    checkGridSize(width, height);
    checkCostCount(costs, width, height);
    const grid = new Grid(width, height);
    try {
      grid.setCosts(0, 0, width, height, costs);
    } catch (error) {
      grid.dispose();
      throw error;
    }
    return grid;
  }

  /** From `rows[y][x]`, where a row is an array or a string. `options` says what the values mean. */
  static fromRows<T>(rows: ArrayLike<ArrayLike<T>>, options: RowOptions<T>): Grid {
    const { width, height, costs } = costsOfRows(rows, options);
    return Grid.fromCosts(width, height, costs);
  }

  get #shared(): SharedGrid {
    return this.#handle.shared as SharedGrid;
  }

  get width(): number {
    return this.#width;
  }

  get height(): number {
    return this.#height;
  }

  /** The cost of entering a cell, or `BLOCKED`. */
  getCost(x: number, y: number): number {
    const at = this.#shared.costIndex(checkPlace('x', x, this.#width), checkPlace('y', y, this.#height));
    return heap().f32[at];
  }

  /** A copy of every cost, in row order. */
  toCosts(): Float32Array {
    const shared = this.#shared;
    const costs = allocateResult('the costs', () => new Float32Array(this.#width * this.#height));
    for (let y = 0; y < this.#height; y++) {
      costs.set(
        heap().f32.subarray(shared.costIndex(0, y), shared.costIndex(this.#width, y)),
        y * this.#width,
      );
    }
    return costs;
  }

  /** An independent copy, with the links and what is opaque. It is not prepared. */
  clone(): Grid {
    return wrapGrid(new SharedGrid(engine().cloneGrid(this.#shared.native)));
  }

  setCost(x: number, y: number, cost: number): void {
    const shared = this.#shared;
    shared.native.fill(
      checkPlace('x', x, this.#width),
      checkPlace('y', y, this.#height),
      1,
      1,
      checkCost('cost', cost),
    );
    shared.noteEdit();
  }

  /** Gives one cost to a rectangle, which must lie on the grid. */
  fillRect(x: number, y: number, width: number, height: number, cost: number): void {
    const shared = this.#shared;
    const [left, top] = this.#checkRect(x, y, width, height);
    shared.native.fill(left, top, width, height, checkCost('cost', cost));
    shared.noteEdit();
  }

  /** Sets a rectangle from its costs in row order. If any is refused, none is set. */
  setCosts(x: number, y: number, width: number, height: number, costs: ArrayLike<number>): void {
    const shared = this.#shared;
    const [left, top] = this.#checkRect(x, y, width, height);
    checkCostCount(costs, width, height);
    const values = settled(costs, width * height);
    const { native } = this.#shared;
    const address = stage(width * height * 4);
    const { f32 } = heap();
    for (let cell = 0, at = address >> 2; cell < width * height; cell++) {
      const cost = values[cell];
      f32[at + cell] = isCost(cost) ? cost : checkCost(`costs[${cell}]`, cost);
    }
    native.setCosts(left, top, width, height, address);
    shared.noteEdit();
    trimStaging();
  }

  #checkRect(x: number, y: number, width: number, height: number): [number, number] {
    return [
      checkSpan(['x', 'width'], x, width, this.#width),
      checkSpan(['y', 'height'], y, height, this.#height),
    ];
  }

  /** Makes a cell block sight or not, whatever its cost. With `null` it follows the wall again, as at first. */
  setOpaque(x: number, y: number, opaque: boolean | null): void {
    const opacity =
      opaque === null
        ? L.Opacity_FollowsWall
        : checkBoolean('opaque', opaque)
          ? L.Opacity_Opaque
          : L.Opacity_Clear;
    this.#shared.native.setOpacity(
      checkPlace('x', x, this.#width),
      checkPlace('y', y, this.#height),
      opacity,
    );
  }

  isOpaque(x: number, y: number): boolean {
    return this.#shared.native.isOpaque(checkPlace('x', x, this.#width), checkPlace('y', y, this.#height));
  }

  /** Joins two cells, or changes the cost between them. A link works while both of its cells are open. */
  addLink(from: Point, to: Point, options: LinkOptions = {}): void {
    addLink(this.#handle, from, to, options);
  }

  /** Removes the links between two cells, and says whether there were any. */
  removeLink(from: Point, to: Point, options: Pick<LinkOptions, 'oneWay'> = {}): boolean {
    return removeLink(this.#handle, from, to, options);
  }

  /** Every link. One that goes both ways is listed once for each. */
  getLinks(): Link[] {
    return listLinks(this.#shared);
  }

  /** A cheapest path to the goal, or to the cheapest of several. Pass an earlier path as `out` to refill it. */
  findPath(start: Point, goal: Point | readonly Point[], options?: PathOptions, out?: Path): Path {
    const shared = this.#shared;
    const request = Request.borrow()
      .setOptions(shared, options, PATH_OPTIONS)
      .setStart(shared, start)
      .setGoal(shared, goal);
    return PathResult.read(engine().findPath(this.#shared.native, request.send()), out);
  }

  /**
   * A path for each request, all with the same options. Pass the previous result as `out` to refill it. If memory
   * runs out partway, the first paths of `out` are new and the rest are as they were.
   */
  findPaths(requests: readonly PathRequest[], options?: PathOptions, out?: Path[]): Path[] {
    const shared = this.#shared;
    // Every request is checked first, so that a bad one leaves `out` as it was.
    const copies = copyRequests(requests, shared);
    const { length } = copies;
    if (out !== undefined && !(Array.isArray(out) && out.every((path) => path instanceof PathResult))) {
      reject('out', out, 'an earlier result of findPaths');
    }
    const request = Request.borrow().setOptions(shared, options, PATH_OPTIONS);
    const paths: Path[] = out ?? [];
    for (let index = 0; index < length; index++) {
      const previous = paths[index];
      request.setStart(shared, copies[index].start).setGoal(shared, copies[index].goal);
      const address = index === length - 1 ? request.send() : request.stage();
      paths[index] = PathResult.read(engine().findPath(this.#shared.native, address), previous);
    }
    paths.length = length;
    return paths;
  }

  /** Begins an A* search that runs as many steps at a time as you ask. Several can be under way. */
  startSearch(start: Point, goal: Point | readonly Point[], options?: PathOptions): Search {
    const shared = this.#shared;
    const own = new Request()
      .setOptions(shared, options, PATH_OPTIONS)
      .setStart(shared, start)
      .setGoal(shared, goal);
    return new ResumableSearch(() => this.#shared, (this.#slots ??= new SearchSlots(this.#shared)), own);
  }

  /** Builds an index that makes searches with these diagonals faster, in place of any other. */
  prepare(options: { diagonals?: Diagonals } = {}): void {
    const diagonals = checkDiagonals(checkOptions('options', options, ['diagonals']).diagonals);
    checkAllocated(engine().prepare(this.#shared.native, diagonals), 'the index');
  }

  /** Whether an index is in use. A change to a cost or a link suspends it until the next `prepare()`. */
  get prepared(): boolean {
    return engine().prepared(this.#shared.native);
  }

  /** Whether there is a path from one cell to the other, answered without a search. */
  isConnected(from: Point, to: Point, options?: MoverOptions): boolean {
    const shared = this.#shared;
    const request = Request.borrow()
      .setOptions(shared, options, MOVER_OPTIONS)
      .setStart(shared, from, 'from');
    request.setGoal(shared, checkCell('to', to, shared));
    const address = engine().connected(this.#shared.native, request.send()) || outOfMemory('the regions');
    return heap().i32[address >> 2] === 1;
  }

  /** Every cell that can be reached for at most `budget`. Pass the previous result as `out` to refill it. */
  movementRange(
    start: Point,
    budget: number,
    options?: MovementRangeOptions,
    out?: MovementRange,
  ): MovementRange {
    const shared = this.#shared;
    checkNumber('budget', budget, 0, Infinity);
    const request = Request.borrow().setOptions(shared, options, RANGE_OPTIONS).setStart(shared, start);
    return RangeResult.read(engine().movementRange(this.#shared.native, request.send(), budget), out);
  }

  /** The way from every cell to the nearest goal. Pass an earlier field as `out` to refill it. */
  flowField(goal: Point | readonly Point[], options?: FlowFieldOptions, out?: FlowField): FlowField {
    const shared = this.#shared;
    const request = Request.borrow().setOptions(shared, options, FIELD_OPTIONS).setGoal(shared, goal);
    return FieldResult.read(
      engine().flowField(this.#shared.native, request.send()),
      shared,
      shared.revision,
      out,
    );
  }

  /** Whether the centres of two cells see each other. The two cells themselves never block. */
  hasLineOfSight(from: Point, to: Point): boolean {
    const shared = this.#shared;
    const [a, b] = [checkCell('from', from, shared), checkCell('to', to, shared)];
    return this.#shared.native.sees(a.x, a.y, b.x, b.y);
  }

  /** Where the segment between two exact positions first meets something opaque, if it does. */
  raycast(from: Point, to: Point): RayHit | undefined {
    return raycast(this.#handle, from, to);
  }

  /** Frees the grid's memory, once no world uses it. Calling it again does nothing. */
  dispose(): void {
    this.#slots?.dispose();
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
