import type { Level } from 'gridstrike/formats';
import { cellAt, contains } from '../document/cells.js';
import { isAttacker, kindOf } from '../document/entities.js';
import { Runner, STOPPED } from '../jobs/runner.js';
import type { Workbench } from '../workbench.js';
import { analyse, type Findings, type Question } from './analyse.js';
import type { OverlayName } from './overlays.js';

/** Work up to this many cells, over all searches, fits in a frame. */
const SMALL_WORK = 100_000;
/** Waits shorter than this show no progress, which would only flicker. */
const PATIENCE_MS = 250;

function isSmall({ costs, entities }: Level): boolean {
  const spawns = entities.filter((entity) => kindOf(entity) === 'spawn').length;
  return costs.length * (1 + spawns + entities.filter(isAttacker).length / 50) <= SMALL_WORK;
}

/** Keeps an answer up with a question that changes. It works on one at a time, and skips those outdated meanwhile. */
class Inquiry {
  findings?: Findings;
  slow = false;
  #asked = '';
  #waiting = false;
  readonly #runner = new Runner();

  constructor(
    readonly bench: Workbench,
    readonly answered: (previous: Findings | undefined) => void,
  ) {}

  ask(question: Question | undefined): void {
    const asked = question ? `${this.bench.revision} ${JSON.stringify(question)}` : '';
    if (this.#waiting || asked === this.#asked) return;
    this.#asked = asked;
    if (question) void this.#work(question);
    else this.#answer(undefined);
  }

  forget(): void {
    if (this.#waiting) this.#runner.stop();
    this.findings = undefined;
    this.#asked = '';
  }

  dispose(): void {
    this.forget();
    this.#runner.stop();
  }

  async #work(question: Question): Promise<void> {
    const { level } = this.bench.document;
    const patience = setTimeout(() => {
      this.slow = true;
      this.bench.refresh();
    }, PATIENCE_MS);
    this.#waiting = true;
    try {
      const findings = isSmall(level)
        ? analyse(level, question)
        : await this.#runner.run('analyse', level, question);
      if (this.#asked) this.#answer(findings);
    } catch (error) {
      if (error !== STOPPED) this.#answer(undefined);
      this.bench.fail(error);
    }
    clearTimeout(patience);
    this.#waiting = this.slow = false;
    this.bench.refresh();
  }

  #answer(findings: Findings | undefined): void {
    const previous = this.findings;
    this.findings = findings;
    this.answered(previous);
    this.bench.refresh();
  }
}

/** What the level does, and what it would do with a tower at the cursor. */
export class Analyst {
  settings = { overlay: 'none' as OverlayName, routes: true, safest: false, bodySize: 2 };
  readonly #bench: Workbench;
  readonly #level: Inquiry;
  readonly #preview: Inquiry;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#level = new Inquiry(bench, (previous) => {
      if (previous?.layer || this.findings?.layer) bench.host.repaint();
    });
    this.#preview = new Inquiry(bench, () => {});
  }

  get findings(): Findings | undefined {
    return this.#level.findings;
  }

  get preview(): Findings | undefined {
    return this.#preview.findings;
  }

  /** Whether the tower at the cursor would cut off a spawn that has a route now. */
  get wouldBlock(): boolean {
    return !!this.preview?.routes.some((route, index) => !route.found && this.findings?.routes[index]?.found);
  }

  get progress(): string | undefined {
    return this.#level.slow || this.#preview.slow ? 'Analysing' : undefined;
  }

  change(changes: Partial<Analyst['settings']>): void {
    this.settings = { ...this.settings, ...changes };
    this.#bench.refresh();
  }

  /** Called once a frame, so any number of edits within it cost one analysis. */
  update(): void {
    if (this.#bench.onHexes) return;
    const { tool, panel, cursor, drag, document, lesson } = this.#bench;
    const { overlay, safest, bodySize } = this.settings;
    const watched = lesson.shown && overlay === 'flow' ? lesson.settings : undefined;
    const flow = watched && { goal: watched.goal, diagonals: watched.diagonals };
    const exposure = panel === 'analysis';
    this.#level.ask({ overlay, safest: safest || exposure, bodySize, flow, exposure });
    const placing =
      ['tower', 'lighthouse', 'wall'].includes(tool) && !drag && cursor && contains(document.level, cursor);
    this.#preview.ask(placing ? { overlay: 'none', tower: cellAt(cursor) } : undefined);
  }

  forget(): void {
    this.#level.forget();
    this.#preview.forget();
  }

  dispose(): void {
    this.#level.dispose();
    this.#preview.dispose();
  }
}
