import type { Point } from 'gridstrike';
import { createLevel, type Level } from 'gridstrike/formats';
import { Analyst } from './analysis/analyst.js';
import { valueOfLayer } from './analysis/overlays.js';
import { cellAt, contains, type Area } from './document/cells.js';
import { LevelDocument } from './document/document.js';
import { Selection } from './document/selection.js';
import { Files } from './files/files.js';
import { Notices } from './notices.js';
import { Lesson } from './play/lesson.js';
import { Player } from './play/player.js';
import type { Transport } from './play/transport.js';
import { Toolbox } from './tools/toolbox.js';
import { TOOLS, type ToolName } from './tools/tools.js';
import { Viewport } from './view/viewport.js';

export type PanelName = 'objects' | 'analysis' | 'search' | 'level';

/** What the workbench asks of the element that shows it. */
export interface Host {
  /** The panels and what moves on the map are out of date. */
  refresh(): void;
  /** The ground and its overlays are out of date, within `area` if one is given. */
  repaint(area?: Area): void;
  edited(label: string): void;
  failed(error: Error): void;
}

/** Makes the parts of one editor and passes news between them. Each states what it needs, and only panels know it. */
export class Workbench {
  readonly notices: Notices;
  readonly document: LevelDocument;
  readonly selection: Selection;
  readonly viewport: Viewport;
  readonly player: Player;
  readonly lesson: Lesson;
  readonly analyst: Analyst;
  readonly toolbox: Toolbox;
  readonly files = new Files(this);
  panel: PanelName = 'objects';
  helping = false;
  dropping = false;
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
    const notices = (this.notices = new Notices(host.refresh, host.failed));
    const document = (this.document = new LevelDocument(createLevel({ width: 40, height: 24 }), {
      changed: (change) => this.#changed(change),
      committed(label) {
        notices.say(label);
        host.edited(label);
      },
    }));
    this.selection = new Selection(document, () =>
      this.selection.entity ? this.choosePanel('objects') : host.refresh(),
    );
    this.viewport = new Viewport(() => host.repaint());
    this.player = new Player(document, notices);
    this.lesson = new Lesson(document, notices);
    this.analyst = new Analyst(document, notices, () => host.repaint());
    this.toolbox = new Toolbox(document, this.selection, this.lesson, this);
    this.viewport.show(document.level);
  }

  /** What is shown is what plays. */
  get transport(): Transport {
    return this.lesson.shown ? this.lesson : this.player;
  }

  set(changes: Partial<Pick<Workbench, 'helping' | 'dropping'>>): void {
    Object.assign(this, changes);
    this.#host.refresh();
  }

  /** The search's tool and its panel come together. */
  choosePanel(panel: PanelName): void {
    if ((panel === 'search') !== this.lesson.shown)
      this.toolbox.choose(panel === 'search' ? panel : 'select');
    this.panel = panel;
    this.#host.refresh();
  }

  chosen(tool: ToolName): void {
    this.lesson.shown = tool === 'search';
    if (this.lesson.shown) this.panel = 'search';
    this.notices.say(TOOLS[tool].label);
  }

  sendHero(to: Point): void {
    this.player.sendHero(to);
  }

  valueAt(cell: Point): string {
    const layer = this.analyst.findings?.layer;
    return this.lesson.describe(cell) || (layer ? valueOfLayer(layer, cell) : '');
  }

  accept(level: Level, label?: string): void {
    this.toolbox.drag?.cancel();
    if (label === undefined) return this.document.load(level);
    this.document.open(level, label);
    this.choosePanel('level');
  }

  /** Called once a frame, so any number of edits within it cost one analysis. */
  inquire(): void {
    const { document, toolbox, lesson, selection } = this;
    const { cursor, drag, tool } = toolbox;
    const isPlacing = TOOLS[tool].arms && !drag && cursor && contains(document.level, cursor);
    this.analyst.update({
      exposure: this.panel === 'analysis',
      subject: selection.entity,
      search: lesson.shown ? lesson.settings : undefined,
      tower: isPlacing ? cellAt(cursor) : undefined,
    });
  }

  /** Frees the engine's memory, workers and timers. The level and its history stay. */
  suspend(): void {
    this.toolbox.drag?.cancel();
    this.player.ready = false;
    this.player.reset();
    this.lesson.dispose();
    this.analyst.dispose();
    this.files.dispose();
    this.notices.clear();
  }

  #changed({ area, replaced }: { area?: Area; replaced: boolean }): void {
    const { toolbox } = this;
    if (replaced) {
      this.viewport.show(this.document.level);
      this.analyst.forget();
      if (!toolbox.offered.includes(toolbox.tool)) toolbox.choose('select');
      this.#host.repaint();
    } else if (area) this.#host.repaint(area);
    this.player.follow(area, replaced);
    this.lesson.follow(replaced);
    // A question is about the level as it was.
    this.notices.ask(undefined);
  }
}
