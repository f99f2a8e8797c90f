// What passes between a pool and its threads.
import type { ErrorCode } from '../common/error.js';
import type { Link } from '../lib/grid/links.js';
import type { Diagonals } from '../lib/grid/options.js';

export interface GridCopy {
  width: number;
  height: number;
  costs: Float32Array;
  /** The engine's number for each cell's opacity, where 0 follows the wall. */
  opacities: Uint8Array;
  links: Link[];
}

/** The engine's edits that take only numbers and flags, and so replay as they are. */
export const SCALAR_EDITS = ['fill', 'setOpacity', 'addLink', 'removeLink'] as const;

export type Edit =
  | { kind: (typeof SCALAR_EDITS)[number]; args: unknown[] }
  | { kind: 'setCosts'; args: [x: number, y: number, width: number, height: number, costs: Float32Array] }
  | { kind: 'replace'; copy: GridCopy };

export type Question = 'findPath' | 'findPaths' | 'flowField' | 'movementRange';

/** An error would lose its class and its code on the way, so it travels as a value. */
export type Reply = { value: unknown } | { error: { code: ErrorCode; message: string } };

export interface ThreadApi {
  start(engine: WebAssembly.Module): Promise<Reply>;
  edit(edits: Edit[]): Reply;
  prepare(diagonals: Diagonals | undefined): Reply;
  ask(question: Question, args: unknown[]): Reply;
}
