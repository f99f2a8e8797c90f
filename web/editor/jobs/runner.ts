import { wrap, type Remote } from 'comlink';
import { GridstrikeError, type ErrorCode } from 'gridstrike';
import { runJob, type Jobs } from './jobs.js';

/** Thrown to whoever waits for a job that was stopped. It is no failure, so nobody is told. */
export const STOPPED = new Error('The work was stopped.');

/** How long an idle worker keeps its memory. */
const IDLE_MS = 10_000;

/** Runs jobs in a worker, or on the page itself where the host allows no worker. */
export class Runner {
  #thread?: { worker: Worker; remote: Remote<typeof runJob> };
  #unavailable = false;
  #idle?: ReturnType<typeof setTimeout>;
  readonly #waiting = new Set<(why: 'stopped' | 'unavailable') => void>();

  async run<Name extends keyof Jobs>(
    name: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    clearTimeout(this.#idle);
    let interrupt!: (why: 'stopped' | 'unavailable') => void;
    const interrupted = new Promise<'stopped' | 'unavailable'>((resolve) => (interrupt = resolve));
    this.#waiting.add(interrupt);
    let outcome = await Promise.race([this.#start()?.(name, args) ?? ('unavailable' as const), interrupted]);
    this.#waiting.delete(interrupt);
    if (this.#thread && this.#waiting.size === 0) this.#idle = setTimeout(() => this.stop(), IDLE_MS);

    if (outcome === 'stopped') throw STOPPED;
    if (outcome === 'unavailable') outcome = await runJob(name, args);
    if ('value' in outcome) return outcome.value as Awaited<ReturnType<Jobs[Name]>>;
    throw outcome.code
      ? new GridstrikeError(outcome.code as ErrorCode, outcome.message)
      : new Error(outcome.message);
  }

  stop(): void {
    this.#end('stopped');
  }

  #end(why: 'stopped' | 'unavailable'): void {
    clearTimeout(this.#idle);
    this.#thread?.worker.terminate();
    this.#thread = undefined;
    this.#unavailable ||= why === 'unavailable';
    for (const interrupt of this.#waiting) interrupt(why);
  }

  #start(): Remote<typeof runJob> | undefined {
    if (this.#thread || this.#unavailable) return this.#thread?.remote;
    try {
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      worker.addEventListener('error', () => this.#end('unavailable'));
      this.#thread = { worker, remote: wrap(worker) };
    } catch {
      this.#unavailable = true;
    }
    return this.#thread?.remote;
  }
}
