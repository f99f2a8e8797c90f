import { GridstrikeError } from '../../common/error.js';
import { trimStaging } from './staging.js';

interface Deletable {
  delete(): void;
}

/** An engine object, deleted when the last of those who share it lets go. */
export class Shared<T extends Deletable = Deletable> {
  readonly native: T;
  /** Called while it can still be read for the last time. */
  readonly beforeDeletion = new Set<() => void>();
  readonly #parent: Shared | undefined;
  #holders = 0;

  /** `parent` is an object that this one points to in C++, and so keeps alive. */
  constructor(native: T, parent?: Shared) {
    this.native = native;
    this.#parent = parent?.retain();
  }

  retain(): this {
    this.#holders++;
    return this;
  }

  release(): void {
    if (--this.#holders > 0) return;
    for (const lastCall of this.beforeDeletion) lastCall();
    this.native.delete();
    this.#parent?.noteEdit?.();
    this.#parent?.release();
    trimStaging();
  }

  /** For a parent that the deletion of a child may change. */
  noteEdit?(): void;
}

const finalizer = new FinalizationRegistry<Shared>((shared) => shared.release());

/** One public object's hold on an engine object. It lets go when disposed or, failing that, collected. */
export class Handle<T extends Deletable> {
  readonly #name: string;
  #shared: Shared<T> | undefined;

  constructor(name: string, shared: Shared<T>) {
    this.#name = name;
    this.#shared = shared.retain();
    finalizer.register(this, shared, this);
  }

  get shared(): Shared<T> {
    if (this.#shared) return this.#shared;
    throw new GridstrikeError('disposed', `This ${this.#name} has been disposed. Create a new one.`);
  }

  get native(): T {
    return this.shared.native;
  }

  /** Lets a call report disposal before any bad argument. */
  checkAlive(): void {
    void this.shared;
  }

  get disposed(): boolean {
    return this.#shared === undefined;
  }

  dispose(): void {
    finalizer.unregister(this);
    this.#shared?.release();
    this.#shared = undefined;
  }
}

// Hosts without `using` lack the symbol. This is the key that TypeScript's and esbuild's output looks for.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for('Symbol.dispose');
