// Hands work to threads in the order in which it was asked for, so a search sees exactly the edits before it.
import { GridstrikeError } from '../common/error.js';
import type { Reply } from './protocol.js';
import { valueOf, type Thread } from './spawn.js';

export type Call = (api: Thread['api']) => Promise<Reply>;

interface Job {
  call: Call;
  /** Whether every thread must do it, as with an edit, or any one. */
  everywhere: boolean;
  isWanted(): boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export class Scheduler {
  /** How many calls each thread has yet to answer. */
  readonly #loads: Map<Thread, number>;
  readonly #running = new Set<Job>();
  #queue: Job[] = [];
  #next = 0;
  #closedBy: GridstrikeError | undefined;

  constructor(threads: Thread[]) {
    this.#loads = new Map(threads.map((thread) => [thread, 0]));
    for (const thread of threads) thread.onFailure = (cause) => this.fail(cause);
  }

  get size(): number {
    return this.#loads.size;
  }

  /** Throws what closed the scheduler, if anything has. */
  checkOpen(): void {
    if (this.#closedBy) throw this.#closedBy;
  }

  /** If the call is no longer wanted when its turn comes, it is skipped, with an undefined result. */
  onAnyThread(call: Call, isWanted: () => boolean): Promise<unknown> {
    return this.#add({ call, isWanted, everywhere: false });
  }

  onEveryThread(call: Call): Promise<unknown> {
    return this.#add({ call, isWanted: () => true, everywhere: true });
  }

  /** Stops the threads, and rejects all work under way, waiting or yet to come. */
  close(error: GridstrikeError): void {
    this.#closedBy ??= error;
    for (const thread of this.#loads.keys()) thread.stop();
    for (const job of [...this.#running, ...this.#queue.slice(this.#next)]) job.reject(error);
    this.#loads.clear();
    this.#running.clear();
    this.#queue = [];
  }

  /** Closes because a thread has died or no longer matches the grid. */
  fail(cause: unknown): void {
    const message = `A worker of this pool has stopped (${cause}). Create a new pool.`;
    this.close(
      new GridstrikeError(cause instanceof GridstrikeError ? cause.code : 'disposed', message, { cause }),
    );
  }

  #add(job: Omit<Job, 'resolve' | 'reject'>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.checkOpen();
      this.#queue.push({ ...job, resolve, reject });
      this.#dispatch();
    });
  }

  #dispatch(): void {
    const threads = [...this.#loads.keys()];
    for (; this.#next < this.#queue.length; this.#next++) {
      const job = this.#queue[this.#next];
      const idle = threads.find((thread) => this.#loads.get(thread) === 0);
      // A thread takes its messages in order, so an edit need not wait for a search under way.
      if (job.everywhere) this.#run(job, threads);
      else if (!job.isWanted()) job.resolve(undefined);
      else if (idle) this.#run(job, [idle]);
      else break;
    }
    // Dropping finished jobs in bulk keeps a long queue from costing time in proportion to its square.
    if (this.#next * 2 >= this.#queue.length) {
      this.#queue = this.#queue.slice(this.#next);
      this.#next = 0;
    }
  }

  #run(job: Job, threads: Thread[]): void {
    this.#running.add(job);
    Promise.all(threads.map((thread) => this.#runOn(thread, job.call)))
      .then(([value]) => job.resolve(value), job.reject)
      .finally(() => this.#running.delete(job));
  }

  async #runOn(thread: Thread, call: Call): Promise<unknown> {
    this.#changeLoad(thread, 1);
    // As a promise, even a call that throws at once ends after the dispatch that began it.
    const reply = (async () => call(thread.api))();
    try {
      return valueOf(await reply);
    } finally {
      if (!this.#closedBy) {
        this.#changeLoad(thread, -1);
        this.#dispatch();
      }
    }
  }

  #changeLoad(thread: Thread, change: number): void {
    const load = this.#loads.get(thread)! + change;
    this.#loads.set(thread, load);
    thread.keepAlive(load > 0);
  }
}
