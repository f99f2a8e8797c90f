import type { Point } from 'gridstrike';
import { createLevel, type Entity, type Level } from 'gridstrike/formats';
import { Analyst } from './analysis/analyst.js';
import type { Area } from './document/cells.js';
import { LevelDocument } from './document/document.js';
import { keyOf } from './document/entities.js';
import { Files } from './files/files.js';
import { STOPPED } from './jobs/runner.js';
import { Notices } from './notices.js';
import { Lesson } from './play/lesson.js';
import { Player } from './play/player.js';
import { TOOLS, toolsFor, type ToolName } from './tools/tools.js';
import type { Drag, GestureTarget, Press } from './view/gestures.js';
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

type Settings = Pick<
  Workbench,
  'tool' | 'panel' | 'brush' | 'cursor' | 'outline' | 'spoken' | 'helping' | 'dropping' | 'showRanges'
>;

/** The state of one editor, which its tools change and its stage and panels show. */
export class Workbench implements GestureTarget {
  readonly document: LevelDocument;
  readonly viewport = new Viewport(() => this.host.repaint());
  readonly notices = new Notices(() => this.refresh());
  readonly files = new Files(this);
  readonly analyst = new Analyst(this);
  readonly player = new Player(this);
  readonly lesson = new Lesson(this);

  /** Whether the engine has loaded and the element is on a page. */
  ready = false;
  readonly = false;
  tool: ToolName = 'select';
  panel: PanelName = 'objects';
  brush = { material: 'wall' as 'wall' | 'mud' | 'ground', cost: 4, size: 1 };
  /** Where the pointer or the keyboard's cursor is. */
  cursor: Point | undefined;
  /** What the line or rectangle in hand would paint. */
  outline: Area[] = [];
  drag?: Drag;
  selectedKey?: object;
  /** For screen readers: what the last key did. */
  spoken = '';
  helping = false;
  dropping = false;
  showRanges = true;
  /** Counts changes to the level. */
  revision = 0;

  constructor(readonly host: Host) {
    this.document = new LevelDocument(createLevel({ width: 40, height: 24 }), {
      changed: (change) => this.#changed(change),
      committed: (label) => {
        this.set({ spoken: label });
        host.edited(label);
      },
    });
    this.viewport.show(this.document.level);
  }

  /** Hexes can be looked at and saved. The tools, a world and the analysis all need squares. */
  get onHexes(): boolean {
    return !!this.document.level.topology;
  }

  get selected(): Entity | undefined {
    return (
      this.selectedKey && this.document.level.entities.find((entity) => keyOf(entity) === this.selectedKey)
    );
  }

  set(changes: Partial<Settings>): void {
    Object.assign(this, changes);
    this.refresh();
  }

  refresh(): void {
    this.host.refresh();
  }

  select(entity: Entity | undefined): void {
    this.selectedKey = entity && !this.onHexes ? keyOf(entity) : undefined;
    this.refresh();
  }

  /** Any tool that is not on offer gives way to the first that is. */
  chooseTool(wanted: ToolName): void {
    const offered = toolsFor(this);
    const tool = offered.includes(wanted) ? wanted : offered[0];
    this.drag?.cancel();
    this.set({ tool, spoken: TOOLS[tool].label, ...(tool === 'search' && { panel: tool }) });
  }

  choosePanel(panel: PanelName): void {
    if ((panel === 'search') !== (this.tool === 'search'))
      this.chooseTool(panel === 'search' ? panel : 'select');
    this.set({ panel });
  }

  /** Shows a level with no history. */
  load(level: Level): void {
    this.drag?.cancel();
    this.document.load(level);
  }

  /** Puts another level in place of this one, as a step that can be undone. */
  replace(level: Level, label: string): void {
    this.drag?.cancel();
    this.document.replace(level);
    this.document.commit(label);
  }

  undo(): void {
    if (this.drag) this.drag.cancel();
    else if (!this.readonly) this.document.undo();
  }

  redo(): void {
    if (!this.readonly && !this.drag) this.document.redo();
  }

  /** Tells the user and the host what went wrong. */
  fail(error: unknown): void {
    if (error === STOPPED) return;
    const failure = error instanceof Error ? error : new Error(String(error));
    this.notices.show(failure.message, 'error');
    this.host.failed(failure);
  }

  press(at: Point, press: Press): Drag | undefined {
    this.drag?.cancel();
    const inner = TOOLS[this.tool].press?.(this, at, press);
    if (!inner) return undefined;
    // A key or the host can end a drag while the button is still down, and then the rest of it is ignored.
    const finish = (how: 'end' | 'cancel') => () => {
      if (this.drag !== drag) return;
      this.drag = undefined;
      inner[how]();
      this.refresh();
    };
    const drag: Drag = {
      move: (to) => this.drag === drag && inner.move(to),
      end: finish('end'),
      cancel: finish('cancel'),
    };
    return (this.drag = drag);
  }

  tap(at: Point): void {
    TOOLS[this.tool].tap?.(this, at);
  }

  hover(cursor: Point | undefined): void {
    this.set({ cursor });
  }

  /** Frees the engine's memory, workers and timers. The level and its history stay. */
  suspend(): void {
    this.drag?.cancel();
    this.ready = false;
    this.player.reset();
    this.lesson.dispose();
    this.analyst.dispose();
    this.files.dispose();
    this.notices.clear();
  }

  #changed({ area, replaced }: { area?: Area; replaced: boolean }): void {
    this.revision++;
    if (replaced) {
      this.viewport.show(this.document.level);
      this.analyst.forget();
      if (this.onHexes) this.selectedKey = undefined;
      if (!toolsFor(this).includes(this.tool)) this.tool = 'pan';
      this.host.repaint();
    } else if (area) this.host.repaint(area);
    this.player.follow(area, replaced);
    this.lesson.follow(replaced);
    this.refresh();
  }
}
