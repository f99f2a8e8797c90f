import { checkInteger, checkNumber, checkOptions, reject } from '../common/check.js';
import { GridstrikeError } from '../common/error.js';
import type { Point } from '../common/types.js';
import { nodeModule } from '../lib/engine/host.js';
import { FieldResult, type FieldData, type FlowField } from '../lib/grid/flow-field.js';
import { sharedGridOf, type Grid } from '../lib/grid/grid.js';
import { RangeResult, type MovementRange, type RangeData } from '../lib/grid/movement-range.js';
import type {
  FlowFieldOptions,
  MovementRangeOptions,
  PathOptions,
  PathRequest,
  PrepareOptions,
} from '../lib/grid/options.js';
import { PathResult, type Path } from '../lib/grid/path.js';
import { FIELD_OPTIONS, PATH_OPTIONS, PREPARE_OPTIONS, RANGE_OPTIONS } from '../lib/grid/request.js';
import { checkRoute, RouteResult, type Route, type RouteOptions } from '../lib/grid/route.js';
import type { SharedGrid } from '../lib/grid/shared-grid.js';
import { Arguments, checkControl } from './arguments.js';
import { Feed } from './feed.js';
import type { Question } from './protocol.js';
import { Scheduler } from './scheduler.js';
import { startThreads } from './spawn.js';

export interface PoolOptions {
  /** From 1 to 32. Defaults to one fewer than the cores, from 1 to 4. Each holds a copy of the grid. */
  workers?: number;
  /** Where the page serves `gridstrike/assets/thread.js`, for a policy that forbids `blob:` workers. Unused in Node. */
  workerUrl?: string | URL;
}

export interface Control {
  /** Rejects the promise at once with the signal's reason, and drops the work that has not begun. */
  signal?: AbortSignal;
}

export interface BatchControl extends Control {
  /** Called each time more of the paths are done. */
  onProgress?: (done: number, total: number) => void;
}

/** A grid's searches as promises. Each answers for the grid as it was when the call was made. */
export interface Pool {
  /** How many workers there are. */
  readonly workers: number;
  findPath(
    start: Point,
    goal: Point | readonly Point[],
    options?: PathOptions,
    control?: Control,
  ): Promise<Path>;
  /** Shares the requests among the workers. The paths are in the order of the requests. */
  findPaths(requests: readonly PathRequest[], options?: PathOptions, control?: BatchControl): Promise<Path[]>;
  findRoute(from: Point, to: Point, options?: RouteOptions, control?: Control): Promise<Route>;
  flowField(
    goal: Point | readonly Point[],
    options?: FlowFieldOptions,
    control?: Control,
  ): Promise<FlowField>;
  movementRange(
    start: Point,
    budget: number,
    options?: MovementRangeOptions,
    control?: Control,
  ): Promise<MovementRange>;
  /** Builds the index of `Grid.prepare` in every worker. The grid's own index is separate. */
  prepare(options?: PrepareOptions): Promise<void>;
  /** Stops the workers and rejects what is unanswered. Calling it again does nothing. */
  dispose(): void;
  [Symbol.dispose](): void;
}

const MAX_WORKERS = 32;
// Small parts even out the workers' loads and let a batch stop soon; large ones save messages.
const PARTS_A_WORKER = 8;
const LARGEST_PART = 256;

const revivePath = (path: Path): Path => Object.assign(new PathResult(path.xy), path);

type Ask = <T>(question: Question, args: unknown[]) => Promise<T>;

class WorkerPool implements Pool {
  readonly workers: number;
  readonly #grid: SharedGrid;
  readonly #scheduler: Scheduler;
  readonly #feed: Feed;

  constructor(grid: SharedGrid, scheduler: Scheduler, feed: Feed) {
    this.workers = scheduler.size;
    this.#grid = grid;
    this.#scheduler = scheduler;
    this.#feed = feed;
  }

  async findPath(
    start: Point,
    goal: Point | readonly Point[],
    options?: PathOptions,
    control: Control = {},
  ): Promise<Path> {
    const copy = new Arguments(this.#grid, options, PATH_OPTIONS);
    return revivePath(
      await this.#askOnce('findPath', [copy.start(start), copy.goal(goal), copy.options], control),
    );
  }

  async findPaths(
    requests: readonly PathRequest[],
    options?: PathOptions,
    control: BatchControl = {},
  ): Promise<Path[]> {
    const { signal, onProgress } = checkControl(control, ['signal', 'onProgress']);
    const copy = new Arguments(this.#grid, options, PATH_OPTIONS);
    const all = copy.requests(requests);
    const size = Math.min(LARGEST_PART, Math.ceil(all.length / (this.workers * PARTS_A_WORKER)) || 1);
    let done = 0;
    return this.#request(signal, async (ask, isWanted) => {
      const parts = Array.from({ length: Math.ceil(all.length / size) }, async (_, part) => {
        const paths = await ask<Path[]>('findPaths', [
          all.slice(part * size, (part + 1) * size),
          copy.options,
        ]);
        if (!isWanted()) return [];
        done += paths.length;
        onProgress?.(done, all.length);
        return paths.map(revivePath);
      });
      return (await Promise.all(parts)).flat();
    });
  }

  async findRoute(from: Point, to: Point, options: RouteOptions = {}, control: Control = {}): Promise<Route> {
    const route = await this.#askOnce<Route>('findRoute', checkRoute(this.#grid, from, to, options), control);
    return Object.assign(new RouteResult(route.xy), route);
  }

  async flowField(
    goal: Point | readonly Point[],
    options?: FlowFieldOptions,
    control: Control = {},
  ): Promise<FlowField> {
    const copy = new Arguments(this.#grid, options, FIELD_OPTIONS);
    const args = [copy.goal(goal), copy.options];
    const { signal } = checkControl(control, ['signal']);
    const madeAt = this.#grid.revision.number;
    const field = await this.#askOnce<FieldData>('flowField', args, { signal });
    return new FieldResult().fill(field, this.#grid.revision, madeAt);
  }

  async movementRange(
    start: Point,
    budget: number,
    options?: MovementRangeOptions,
    control: Control = {},
  ): Promise<MovementRange> {
    checkNumber('budget', budget, 0, Infinity);
    const copy = new Arguments(this.#grid, options, RANGE_OPTIONS);
    const { xy, costs, trail } = await this.#askOnce<RangeData>(
      'movementRange',
      [copy.start(start), budget, copy.options],
      control,
    );
    return new RangeResult(xy, costs, trail);
  }

  async prepare(options?: PrepareOptions): Promise<void> {
    const copy = new Arguments(this.#grid, options, PREPARE_OPTIONS);
    void this.#feed.send();
    await this.#scheduler.onEveryThread((api) => api.prepare(copy.options));
  }

  dispose(): void {
    this.#feed.close();
    this.#scheduler.close(new GridstrikeError('disposed', 'This pool has been disposed. Create a new one.'));
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #askOnce<T>(question: Question, args: unknown[], control: Control): Promise<T> {
    return this.#request(checkControl(control, ['signal']).signal, (ask) => ask<T>(question, args));
  }

  /** Runs `work` after the edits so far. Its questions are dropped once it has failed or been aborted. */
  #request<T>(
    signal: AbortSignal | undefined,
    work: (ask: Ask, isWanted: () => boolean) => Promise<T>,
  ): Promise<T> {
    this.#scheduler.checkOpen();
    if (signal?.aborted) throw signal.reason;
    void this.#feed.send();

    let wanted = true;
    const isWanted = (): boolean => wanted;
    const ask = ((question, args) =>
      this.#scheduler.onAnyThread((api) => api.ask(question, args), isWanted)) as Ask;
    return new Promise((resolve, fail) => {
      const giveUp = (reason: unknown): void => {
        wanted = false;
        fail(reason);
      };
      const abort = (): void => giveUp(signal?.reason);
      signal?.addEventListener('abort', abort, { once: true });
      work(ask, isWanted)
        .then(resolve, giveUp)
        .finally(() => signal?.removeEventListener('abort', abort));
    });
  }
}

function defaultWorkers(): number {
  const cores =
    globalThis.navigator?.hardwareConcurrency ??
    nodeModule<{ availableParallelism(): number }>('node:os')?.availableParallelism() ??
    2;
  return Math.max(1, Math.min(4, cores - 1));
}

/** Starts workers that each keep a copy of `grid`. Go on editing the grid itself: the copies follow, in order. */
export async function createPool(grid: Grid, options: PoolOptions = {}): Promise<Pool> {
  sharedGridOf('grid', grid);
  const { workers = defaultWorkers(), workerUrl } = checkOptions('options', options, [
    'workers',
    'workerUrl',
  ]);
  checkInteger('workers', workers, 1, MAX_WORKERS);
  if (workerUrl !== undefined && typeof workerUrl !== 'string' && !(workerUrl instanceof URL)) {
    reject('workerUrl', workerUrl, 'a string or a URL');
  }

  const scheduler = new Scheduler(await startThreads(workers, workerUrl));
  let feed: Feed | undefined;
  try {
    const shared = sharedGridOf('grid', grid);
    const { width, height, topology } = shared;
    feed = new Feed(shared, scheduler);
    await Promise.all([
      scheduler.onEveryThread((api) => api.create(width, height, { topology })),
      feed.send(),
    ]);
    scheduler.checkOpen();
    return new WorkerPool(shared, scheduler, feed);
  } catch (error) {
    feed?.close();
    scheduler.fail(error);
    throw error;
  }
}
