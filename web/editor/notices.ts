import { STOPPED } from './jobs/runner.js';

/** How a part of the editor reaches the user. */
export interface Reporter {
  /** What is shown is out of date. */
  refresh(): void;
  show(text: string): void;
  /** Tells the user and the host what went wrong. */
  fail(error: unknown): void;
}

export interface Notice {
  text: string;
  kind: 'info' | 'error';
}

const INFO_MS = 8000;
const MAX_NOTICES = 3;

/** Messages for the user. Errors stay until they are dismissed. */
export class Notices implements Reporter {
  list: Notice[] = [];
  /** What waits for a yes, because it would discard something. */
  question?: { text: string; label: string; act(): void };
  /** For screen readers: what the last key did. */
  spoken = '';
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();

  constructor(
    readonly refresh: () => void,
    readonly failed: (error: Error) => void,
  ) {}

  show(text: string, kind: Notice['kind'] = 'info'): void {
    const notice = { text, kind };
    this.list = [...this.list.filter((other) => other.text !== text), notice].slice(-MAX_NOTICES);
    if (kind === 'info') {
      const timer = setTimeout(() => {
        this.#timers.delete(timer);
        if (this.list.includes(notice)) this.dismiss(text);
      }, INFO_MS);
      this.#timers.add(timer);
    }
    this.refresh();
  }

  say(text: string): void {
    this.spoken = text;
    this.refresh();
  }

  fail(error: unknown): void {
    if (error === STOPPED) return;
    const failure = error instanceof Error ? error : new Error(String(error));
    this.show(failure.message, 'error');
    this.failed(failure);
  }

  dismiss(text: string): void {
    this.list = this.list.filter((other) => other.text !== text);
    this.refresh();
  }

  ask(question: Notices['question']): void {
    this.question = question;
    this.refresh();
  }

  clear(): void {
    this.#timers.forEach(clearTimeout);
    this.#timers.clear();
    this.list = [];
    this.refresh();
  }
}
