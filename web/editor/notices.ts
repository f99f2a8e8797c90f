export interface Notice {
  text: string;
  kind: 'info' | 'error';
}

const INFO_MS = 6000;
const MAX_NOTICES = 3;

/** Messages over the map. Errors stay until they are dismissed. */
export class Notices {
  list: Notice[] = [];
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  show(text: string, kind: Notice['kind'] = 'info'): void {
    const notice = { text, kind };
    this.list = [...this.list.filter((other) => other.text !== text), notice].slice(-MAX_NOTICES);
    if (kind === 'info') {
      const timer = setTimeout(() => {
        this.#timers.delete(timer);
        this.dismiss(notice);
      }, INFO_MS);
      this.#timers.add(timer);
    }
    this.#changed();
  }

  dismiss(notice: Notice): void {
    this.list = this.list.filter((other) => other !== notice);
    this.#changed();
  }

  clear(): void {
    this.#timers.forEach(clearTimeout);
    this.#timers.clear();
    this.list = [];
    this.#changed();
  }
}
