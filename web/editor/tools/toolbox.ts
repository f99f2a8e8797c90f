import type { Point } from 'gridstrike';
import type { Area } from '../document/cells.js';
import type { LevelDocument } from '../document/document.js';
import type { Selection } from '../document/selection.js';
import type { Reporter } from '../notices.js';
import type { Drag, GestureTarget, Press } from '../view/gestures.js';
import type { Brush, SearchEnds, ToolContext } from './tool.js';
import { TOOLS, type ToolName } from './tools.js';

/** What the toolbox asks of the editor around it. */
export interface ToolHost {
  readonly viewport: { readonly zoom: number };
  readonly notices: Reporter;
  chosen(tool: ToolName): void;
  sendHero(to: Point): void;
}

/** The tool in hand, its settings, and the drag that it is making. */
export class Toolbox implements GestureTarget, ToolContext {
  tool: ToolName = 'select';
  brush: Brush = { material: 'wall', mud: 4, road: 0.5, terrain: 'water', size: 1, edge: 'wall' };
  /** Where the pointer or the keyboard's cursor is. */
  cursor: Point | undefined;
  /** What the line or rectangle in hand would paint. */
  outline: Area[] = [];
  drag?: Drag;
  readonly #host: ToolHost;

  constructor(
    readonly document: LevelDocument,
    readonly selection: Selection,
    readonly search: SearchEnds,
    host: ToolHost,
  ) {
    this.#host = host;
  }

  get zoom(): number {
    return this.#host.viewport.zoom;
  }

  get offered(): ToolName[] {
    const { readonly, level } = this.document;
    return (Object.keys(TOOLS) as ToolName[]).filter((name) => {
      const { kind, arms } = TOOLS[name];
      return !(readonly && (kind === 'paint' || kind === 'place')) && !(arms && level.topology);
    });
  }

  /** Any tool that is not on offer gives way to the first that is. */
  choose(wanted: ToolName): void {
    this.drag?.cancel();
    this.tool = this.offered.includes(wanted) ? wanted : this.offered[0];
    this.#host.chosen(this.tool);
  }

  changeBrush(changes: Partial<Brush>): void {
    this.brush = { ...this.brush, ...changes };
    this.#host.notices.refresh();
  }

  showOutline(areas: Area[]): void {
    this.outline = areas;
    this.#host.notices.refresh();
  }

  sendHero(to: Point): void {
    this.#host.sendHero(to);
  }

  undo(): void {
    if (this.drag) this.drag.cancel();
    else if (!this.document.readonly) this.document.undo();
  }

  redo(): void {
    if (!this.document.readonly && !this.drag) this.document.redo();
  }

  press(at: Point, press: Press): Drag | undefined {
    this.drag?.cancel();
    let inner: Drag | undefined;
    try {
      inner = TOOLS[this.tool].press?.(this, at, press);
    } catch (error) {
      this.#host.notices.fail(error);
    }
    if (!inner) return undefined;
    // A key or the host can end a drag while the button is still down, and then the rest of it is ignored.
    const finish = (how: 'end' | 'cancel') => () => {
      if (this.drag !== drag) return;
      this.drag = undefined;
      inner[how]();
      this.#host.notices.refresh();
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
    this.cursor = cursor;
    this.#host.notices.refresh();
  }
}
