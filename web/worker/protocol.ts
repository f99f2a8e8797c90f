// What passes between a pool and its threads.
import type { ErrorCode } from '../common/error.js';
import type { GridOptions, PrepareOptions } from '../lib/grid/options.js';

export type Question = 'findPath' | 'findPaths' | 'findRoute' | 'flowField' | 'movementRange';

/** An error would lose its class and its code on the way, so it travels as a value. */
export type Reply = { value: unknown } | { error: { code: ErrorCode; message: string } };

export interface ThreadApi {
  start(engine: WebAssembly.Module): Promise<Reply>;
  create(width: number, height: number, options: GridOptions): Reply;
  /** Takes the words of cpp/grid/changes.hpp. */
  edit(changes: Uint32Array): Reply;
  prepare(options: PrepareOptions): Reply;
  ask(question: Question, args: unknown[]): Reply;
}
