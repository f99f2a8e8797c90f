import type { Diagonals, Point } from 'gridstrike';
import type { Entity, Level } from 'gridstrike/formats';
import { isAttacker, kindOf } from '../document/entities.js';
import { Runner, STOPPED } from '../jobs/runner.js';
import type { Reporter } from '../notices.js';
import { analyse, type Findings, type Question } from './analyse.js';
import type { OverlayName } from './overlays.js';

interface Source {
  readonly level: Level;
  /** Counts changes to the level. */
  readonly revision: number;
}

/** What the user is looking at. */
export interface Attention {
  /** Whether the figures of routes are shown. */
  exposure: boolean;
  subject?: Entity;
  /** The search that is being watched. */
  search?: { goal: Point; diagonals: Diagonals };
  /** Where a tower is about to be placed. */
  tower?: Point;
}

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
    readonly source: Source,
    readonly reporter: Reporter,
    readonly answered: (previous: Findings | undefined) => void,
  ) {}

  ask(question: Question | undefined): void {
    const asked = question ? `${this.source.revision} ${JSON.stringify(question)}` : '';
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
    const { level } = this.source;
    const patience = setTimeout(() => {
      this.slow = true;
      this.reporter.refresh();
    }, PATIENCE_MS);
    this.#waiting = true;
    try {
      const findings = isSmall(level)
        ? analyse(level, question)
        : await this.#runner.run('analyse', level, question);
      if (this.#asked) this.#answer(findings);
    } catch (error) {
      if (error !== STOPPED) this.#answer(undefined);
      this.reporter.fail(error);
    }
    clearTimeout(patience);
    this.#waiting = this.slow = false;
    this.reporter.refresh();
  }

  #answer(findings: Findings | undefined): void {
    const previous = this.findings;
    this.findings = findings;
    this.answered(previous);
    this.reporter.refresh();
  }
}

/** What the level does, and what it would do with a tower at the cursor. */
export class Analyst {
  settings = { overlay: 'none' as OverlayName, ranges: true, routes: true, safest: false, bodySize: 2 };
  readonly #level: Inquiry;
  readonly #preview: Inquiry;

  constructor(
    readonly source: Source,
    readonly reporter: Reporter,
    repaint: () => void,
  ) {
    this.#level = new Inquiry(source, reporter, (previous) => {
      if (previous?.layer || this.findings?.layer) repaint();
    });
    this.#preview = new Inquiry(source, reporter, () => {});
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
    this.reporter.refresh();
  }

  update({ exposure, subject, search, tower }: Attention): void {
    const { topology, entities } = this.source.level;
    if (topology) return;
    const { overlay, safest, bodySize } = this.settings;
    const flow =
      search && overlay === 'flow' ? { goal: search.goal, diagonals: search.diagonals } : undefined;
    const walks = subject && overlay !== 'none' && ['spawn', 'hero'].includes(kindOf(subject));
    const place = walks ? entities.indexOf(subject) : undefined;
    this.#level.ask({ overlay, subject: place, safest: safest || exposure, bodySize, flow, exposure });
    this.#preview.ask(tower && { overlay: 'none', tower });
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
