// Starts workers, in browsers and in Node.
import { wrap, type Remote } from 'comlink';
import { GridstrikeError } from '../common/error.js';
import { nodeModule } from '../lib/engine/host.js';
import { compiledModule } from '../lib/engine/module.js';
import type { Reply, ThreadApi } from './protocol.js';

/** thread.ts, bundled. As text it needs no help from the user's bundler. */
declare const THREAD_SOURCE: string;
/** The same as a file, in the form of `new URL` that bundlers follow. */
declare const THREAD_URL: URL;

// The bundle holds a copy of the text for each mention of its name.
const threadSource = (): string => THREAD_SOURCE;

const PATIENCE_MS = 60_000;

interface Referenced {
  ref?(): void;
  unref?(): void;
}

interface AnyWorker extends Referenced {
  postMessage(port: MessagePort, transfer: [MessagePort]): void;
  terminate(): unknown;
}

interface NodeThreads {
  Worker: new (
    source: string,
    options: { eval: true },
  ) => AnyWorker & { on(event: 'error' | 'exit', listener: (cause: unknown) => void): void };
}

type Launcher = (onFailure: (cause: unknown) => void) => AnyWorker;

export interface Thread {
  api: Remote<ThreadApi>;
  /** Called if the worker dies. */
  onFailure: (cause: unknown) => void;
  /** Whether the thread keeps a Node process running. */
  keepAlive(alive: boolean): void;
  stop(): void;
}

export function valueOf(reply: Reply): unknown {
  if ('error' in reply) throw new GridstrikeError(reply.error.code, reply.error.message);
  return reply.value;
}

function inBrowser(address: string | URL, onFailure: (cause: unknown) => void): Worker {
  const worker = new Worker(address);
  worker.onerror = (event) => onFailure(event.message || `${address} was refused or not found`);
  return worker;
}

let blobAddress: string | undefined;

function launchers(workerUrl: string | URL | undefined): Launcher[] {
  const threads = typeof Worker !== 'function' && nodeModule<NodeThreads>('node:worker_threads');
  if (threads) {
    const inNode: Launcher = (onFailure) => {
      const worker = new threads.Worker(threadSource(), { eval: true });
      worker.on('error', onFailure);
      worker.on('exit', onFailure);
      return worker;
    };
    return [inNode];
  }
  if (typeof Worker !== 'function') {
    throw new GridstrikeError('unsupported', 'This host has no workers. Search on the grid itself.');
  }
  if (workerUrl !== undefined) return [(onFailure) => inBrowser(workerUrl, onFailure)];
  const blob = (blobAddress ??= URL.createObjectURL(new Blob([threadSource()], { type: 'text/javascript' })));
  // A blob works under every bundler and from another origin, but a strict policy allows only the file.
  return [(onFailure) => inBrowser(blob, onFailure), (onFailure) => inBrowser(THREAD_URL, onFailure)];
}

async function start(launch: Launcher): Promise<Thread> {
  const worker = launch((cause) => thread.onFailure(cause));
  const { port1, port2 } = new MessageChannel();
  const thread: Thread = {
    api: wrap<ThreadApi>(port1),
    onFailure: () => {},
    keepAlive(alive) {
      for (const handle of [worker, port1 as Referenced]) handle[alive ? 'ref' : 'unref']?.();
    },
    stop() {
      thread.onFailure = () => {};
      port1.close();
      worker.terminate();
    },
  };

  let timer;
  try {
    worker.postMessage(port2, [port2]);
    const started = new Promise<Reply>((resolve, reject) => {
      thread.onFailure = reject;
      timer = setTimeout(reject, PATIENCE_MS, 'it did not answer');
      thread.api.start(compiledModule()).then(resolve, reject);
    });
    valueOf(await started);
    return thread;
  } catch (error) {
    thread.stop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Starts all of the threads or none. */
export async function startThreads(count: number, workerUrl: string | URL | undefined): Promise<Thread[]> {
  let cause: unknown;
  for (const launch of launchers(workerUrl)) {
    const results = await Promise.allSettled(Array.from({ length: count }, () => start(launch)));
    const threads = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    if (threads.length === count) return threads;
    for (const thread of threads) thread.stop();
    cause = results.find((result) => result.status === 'rejected')?.reason;
  }
  const message =
    `A worker did not start (${cause}). Serve this release's gridstrike/assets/thread.js from the page's origin and pass ` +
    "its address as workerUrl, or add blob: to the Content-Security-Policy's worker-src.";
  throw new GridstrikeError('load-failed', message, { cause });
}
