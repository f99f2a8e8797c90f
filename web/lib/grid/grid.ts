import type { GridObject } from '../../../build/wasm/engine.js';
import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkChoice,
  checkGridSize,
  checkNumber,
  checkObject,
  checkOptions,
  reject,
} from '../../common/check.js';
import { gridsOfAnyEngine, rejectGrid } from '../../common/grids.js';
import { settled } from '../../common/lists.js';
import { TOPOLOGIES } from '../../common/topology.js';
import type { Edge, EdgeOptions, Point, Shape, Topology } from '../../common/types.js';
import { writeThreat } from '../combat/threat.js';
import type { Pose } from '../combat/zone.js';
import { engine, heap } from '../engine/module.js';
import { Handle } from '../engine/resource.js';
import { stage, trimStaging } from '../engine/staging.js';
import { allocateResult, checkAllocated, outOfMemory } from '../engine/status.js';
import { CellListResult, checkTemplate, type CellList } from './cell-list.js';
import { checkArea, checkCell, checkCellCount, checkCost, checkPlace, isCost, type Area } from './cells.js';
import { copyRequests } from './copies.js';
import { fillTerrain, heightAt, setHeights, terrainAt } from './details.js';
import { checkEdge, checkSide, isSameCell, listEdges, setEdge } from './edges.js';
import { FieldResult, type FlowField } from './flow-field.js';
import { addDetails, type GridLevel } from './from-level.js';
import { checkName, checkRule, type MoverSettings } from './legend.js';
import { addLink, listLinks, removeLink, type Link, type LinkOptions } from './links.js';
import { RangeResult, type MovementRange } from './movement-range.js';
import { distance, neighbors } from './neighbors.js';
import type {
  FlowFieldOptions,
  GridOptions,
  MovementRangeOptions,
  MoverOptions,
  PathOptions,
  PathRequest,
  PrepareOptions,
  StepOptions,
} from './options.js';
import { PathResult, type Path } from './path.js';
import { raycast, type RayHit } from './raycast.js';
import {
  FIELD_OPTIONS,
  MOVER_OPTIONS,
  PATH_OPTIONS,
  PREPARE_OPTIONS,
  RANGE_OPTIONS,
  Request,
} from './request.js';
import { checkRoute, RouteResult, stageRoute, type Route, type RouteOptions } from './route.js';
import { costsOfRows, type RowOptions } from './rows.js';
import { SearchSlots } from './search-slots.js';
import { ResumableSearch, type Search } from './search.js';
import { SharedGrid } from './shared-grid.js';
import { refuseOnHexes } from './steps.js';

// Hands an existing engine grid to the constructor, whose public form takes only a size.
let adopted: SharedGrid | undefined;

/** @internal Another `Grid` for the same engine grid, to be disposed of separately. */
export function wrapGrid(shared: SharedGrid): Grid {
  adopted = shared;
  return new Grid(shared.width, shared.height);
}

/** @internal The engine's grid behind an argument. Throws if that is not a `Grid`, or is disposed. */
export let sharedGridOf: (name: string, grid: Grid) => SharedGrid;

/** Finishes a new grid, or frees it if that fails. */
function finished(grid: Grid, finish: (grid: Grid) => void): Grid {
  try {
    finish(grid);
    return grid;
  } catch (error) {
    grid.dispose();
    throw error;
  }
}

/** A map of walls and costs, and every question about moving or seeing on it. Edit it at any time. */
export class Grid {
  readonly #handle: Handle<GridObject>;
  readonly #width: number;
  readonly #height: number;
  readonly #topology: Topology;
  #slots: SearchSlots | undefined;

  static {
    sharedGridOf = (name, grid) =>
      #handle in checkObject(name, grid, 'a Grid') ? grid.#shared : rejectGrid(name, grid);
  }

  /** Every cell costs 1. */
  constructor(width: number, height: number, options: GridOptions = {}) {
    checkGridSize(width, height);
    const { topology = 'square' } = checkOptions('options', options, ['topology']);
    const number = checkChoice('topology', topology, TOPOLOGIES);
    const shared = adopted ?? new SharedGrid(engine().createGrid(width, height, number));
    adopted = undefined;
    this.#handle = new Handle('Grid', shared);
    this.#width = width;
    this.#height = height;
    this.#topology = shared.topology;
    gridsOfAnyEngine.add(this);
  }

  /** From costs in row order, each `BLOCKED` or from 0.01 to 10,000. */
  static fromCosts(width: number, height: number, costs: ArrayLike<number>, options?: GridOptions): Grid {
    checkGridSize(width, height);
    checkCellCount('costs', costs, width, height);
    return finished(new Grid(width, height, options), (grid) => grid.setCosts(0, 0, width, height, costs));
  }

  /** From `rows[y][x]`, where a row is an array or a string. `options` says what the values mean. */
  static fromRows<T>(rows: ArrayLike<ArrayLike<T>>, options: RowOptions<T>): Grid {
    const { width, height, costs } = costsOfRows(rows, options);
    return Grid.fromCosts(width, height, costs, { topology: options.topology });
  }

  /** From a level's costs, topology, terrain and edges. */
  static fromLevel(level: GridLevel): Grid {
    const { width, height, costs, topology } = checkObject(
      'level',
      level,
      'a level, as readLevel resolves to',
    );
    return finished(Grid.fromCosts(width, height, costs, { topology }), (grid) =>
      addDetails(grid.#shared, level),
    );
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

  get topology(): Topology {
    return this.#topology;
  }

  /** The cost of entering a cell, or `BLOCKED`. Under a building it is that of the ground. */
  getCost(x: number, y: number): number {
    return this.#shared.costAt(checkPlace('x', x, this.#width), checkPlace('y', y, this.#height));
  }

  /** A copy of every cost, in row order. */
  toCosts(): Float32Array {
    const shared = this.#shared;
    const costs = allocateResult('the costs', () => new Float32Array(this.#width * this.#height));
    const row = stage(4 * this.#width) >> 2;
    for (let y = 0; y < this.#height; y++) {
      shared.native.readCostsBeneath(y, row << 2);
      costs.set(heap().f32.subarray(row, row + this.#width), y * this.#width);
    }
    return costs;
  }

  /** An independent copy, with its links, terrain, movers, edges, heights and what is opaque. It is not prepared. */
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
    const area = checkArea(x, y, width, height, shared);
    shared.native.fill(area.x, area.y, width, height, checkCost('cost', cost));
    shared.noteEdit();
  }

  /** Sets a rectangle from its costs in row order. If any is refused, none is set. */
  setCosts(x: number, y: number, width: number, height: number, costs: ArrayLike<number>): void {
    const shared = this.#shared;
    const area = checkArea(x, y, width, height, shared);
    checkCellCount('costs', costs, width, height);
    const values = settled(costs, width * height);
    const { native } = this.#shared;
    const address = stage(width * height * 4);
    const { f32 } = heap();
    for (let cell = 0, at = address >> 2; cell < width * height; cell++) {
      const cost = values[cell];
      f32[at + cell] = isCost(cost) ? cost : checkCost(`costs[${cell}]`, cost);
    }
    native.setCosts(area.x, area.y, width, height, address);
    shared.noteEdit();
    trimStaging();
  }

  /** Names a cell's terrain. `null` is none. */
  setTerrain(x: number, y: number, terrain: string | null): void {
    this.fillTerrain(x, y, 1, 1, terrain);
  }

  /** Gives one terrain to a rectangle, which must lie on the grid. */
  fillTerrain(x: number, y: number, width: number, height: number, terrain: string | null): void {
    fillTerrain(this.#shared, checkArea(x, y, width, height, this), terrain);
  }

  getTerrain(x: number, y: number): string | null {
    return terrainAt(this.#shared, checkPlace('x', x, this.#width), checkPlace('y', y, this.#height));
  }

  /** Every terrain that has been named, in that order. */
  get terrains(): string[] {
    return [...this.#shared.legend.terrains];
  }

  /** The name of every mover, in the order in which they were first defined. */
  get movers(): string[] {
    return [...this.#shared.legend.movers];
  }

  /** Defines a kind of unit for the `mover` option, or replaces the one of that name. */
  defineMover(name: string, options: MoverSettings = {}): void {
    this.#handle.checkAlive();
    checkName('name', name);
    const rule = checkRule(options);
    this.#shared.setLegend(this.#shared.legend.withMover(name, rule));
  }

  setHeight(x: number, y: number, height: number): void {
    setHeights(this.#shared, checkArea(x, y, 1, 1, this), [height], () => 'height');
  }

  /** Sets a rectangle from its heights in row order. If any is refused, none is set. */
  setHeights(x: number, y: number, width: number, height: number, heights: ArrayLike<number>): void {
    const area = checkArea(x, y, width, height, this.#shared);
    checkCellCount('heights', heights, width, height);
    const values = settled(heights, width * height);
    setHeights(this.#shared, area, values, (cell) => `heights[${cell}]`);
  }

  /** 0 by default. */
  getHeight(x: number, y: number): number {
    return heightAt(this.#shared, checkPlace('x', x, this.#width), checkPlace('y', y, this.#height));
  }

  /** Replaces what stands on the side that two cells share. `null` is nothing. */
  setEdge(from: Point, to: Point, options: EdgeOptions | null): void {
    setEdge(checkEdge(this.#shared, from, to, options), this.#shared);
  }

  /** What stands on the side that two cells share. */
  getEdge(from: Point, to: Point): Edge | null {
    const [a, b] = checkSide(this.#shared, from, to);
    const edges = listEdges({ ...a, width: 1, height: 1 }, this.#shared);
    return edges.find((edge) => isSameCell(edge.from, b) || isSameCell(edge.to, b)) ?? null;
  }

  /** Every edge, or those with a cell in a rectangle, in row order. */
  getEdges(area?: Area): Edge[] {
    const shared = this.#shared;
    const { x, y, width, height } =
      area === undefined
        ? { x: 0, y: 0, width: shared.width, height: shared.height }
        : checkObject('area', area);
    return listEdges(checkArea(x, y, width, height, shared), this.#shared);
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

  /** Straight lines from one exact position to another, for a disc. Pass an earlier route as `out` to refill it. */
  findRoute(from: Point, to: Point, options: RouteOptions = {}, out?: Route): Route {
    const checked = checkRoute(this.#shared, from, to, options);
    return RouteResult.read(engine().findRoute(this.#shared.native, stageRoute(this.#shared, checked)), out);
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

  /** Builds an index that makes searches with these options faster, in place of any other for the same mover. */
  prepare(options?: PrepareOptions): void {
    const request = Request.borrow().setOptions(this.#shared, options, PREPARE_OPTIONS);
    checkAllocated(engine().prepare(this.#shared.native, request.send()), 'the index');
  }

  /** Whether any index is in use. A change to what its mover meets suspends it until the next `prepare()`. */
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
    refuseOnHexes(this.#shared, 'raycast');
    return raycast(this.#handle, from, to);
  }

  /**
   * The clear cells within `radius` that a cell sees, and the opaque cells next to those. Pass an earlier list as
   * `out` to refill it.
   */
  fieldOfView(cell: Point, options: { radius?: number } = {}, out?: CellList): CellList {
    const { x, y } = checkCell('cell', cell, this.#shared);
    const { radius = Infinity } = checkOptions('options', options, ['radius']);
    return CellListResult.read(
      this.#shared.native.fieldOfView(x, y, checkNumber('radius', radius, 0, Infinity)),
      out,
    );
  }

  /** The cells whose centres are in a shape's attack zone. Pass an earlier list as `out` to refill it. */
  cellsIn(shape: Shape, pose: Pose, options: { lineOfSight?: boolean } = {}, out?: CellList): CellList {
    const threat = checkTemplate(this.#shared, shape, pose, options);
    const address = stage(4 * L.Threat_WORDS);
    writeThreat(address >> 2, threat);
    return CellListResult.read(engine().cellsIn(this.#shared.native, address), out);
  }

  /** The cells of the grid that are one step from a cell, in row order, whatever stands in the way. */
  neighbors(cell: Point, options: StepOptions = {}): Point[] {
    const cells = neighbors(this.#shared, cell, options);
    this.#handle.checkAlive();
    return cells;
  }

  /** The steps between two cells, whatever stands in the way. A diagonal one counts as `diagonalCost`, or as 1. */
  distance(from: Point, to: Point, options: StepOptions = {}): number {
    const steps = distance(this.#shared, from, to, options);
    this.#handle.checkAlive();
    return steps;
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
