import { init } from 'gridstrike';
import type { Level, LevelInput, WriteOptions } from 'gridstrike/formats';
import { LitElement, type CSSResultGroup, type PropertyDeclarations, type PropertyValues } from 'lit';
import { checkChoice, checkList, checkOptions, reject } from '../common/check.js';
import { OVERLAYS, type OverlayName } from './analysis/overlays.js';
import { checkedLevel, isSameLevel } from './document/check.js';
import { keyOf } from './document/entities.js';
import { named } from './files/drop.js';
import { layout } from './panels/layout.js';
import { PANELS } from './panels/sidebar.js';
import { barStyles } from './styles/bars.js';
import { baseStyles } from './styles/base.js';
import { hudStyles } from './styles/hud.js';
import { layoutStyles } from './styles/layout.js';
import { panelStyles } from './styles/panels.js';
import { swatchStyles } from './view/colors.js';
import type { FrameStats } from './view/meter.js';
import { Stage } from './view/stage.js';
import { Workbench, type PanelName } from './workbench.js';

/** What the element fires, by name. */
export interface EditorEvents {
  /** The engine has loaded, and `src` has been opened or refused. */
  ready: Event;
  /** A level has been opened from `src`. */
  load: Event;
  /** A step of the history was made, undone or redone. It bubbles. */
  change: CustomEvent<{ label: string }>;
  /** A file or a level was refused, and the user has been told. */
  error: CustomEvent<Error>;
}

/** `<gridstrike-editor>`: edits a level, plays it, and shows what it does. */
export class GridstrikeEditor extends LitElement {
  /** @internal */
  static override styles: CSSResultGroup = [
    baseStyles,
    layoutStyles,
    barStyles,
    hudStyles,
    panelStyles,
    swatchStyles,
  ];

  /** @internal */
  static override properties: PropertyDeclarations = {
    src: { reflect: true },
    readonly: { type: Boolean, reflect: true },
    autoplay: { type: Boolean, reflect: true },
    theme: { reflect: true },
    // Declared so that Lit passes on what a host set before the element was defined.
    level: { attribute: false, noAccessor: true },
  };

  /** The address of a level to open. Its tilesets are fetched from beside it. */
  declare src: string | null | undefined;
  /** Lets the user look, play and analyse, but not edit. */
  declare readonly: boolean | undefined;
  /** Starts playing when the editor is ready. */
  declare autoplay: boolean | undefined;
  /** Without one, the editor follows the system. */
  declare theme: 'light' | 'dark' | null | undefined;

  declare addEventListener: (<Type extends keyof EditorEvents>(
    type: Type,
    listener: (event: EditorEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement['addEventListener'];

  #stage?: Stage;
  #copy?: { level: Level; revision: number };
  #loading?: Promise<void>;
  /** The `src` that was last opened or refused. */
  #settledSrc: GridstrikeEditor['src'];
  #connection?: object;
  /** What had the focus before this update, and what the panel was about. */
  #focused?: Element | null;
  #topic?: unknown;
  readonly #bench: Workbench = new Workbench({
    refresh: () => this.requestUpdate(),
    repaint: (area) => this.#stage?.repaint(area),
    edited: (label) => this.dispatchEvent(new CustomEvent('change', { detail: { label }, bubbles: true })),
    failed: (error) => this.dispatchEvent(new CustomEvent('error', { detail: error })),
  });

  /** A copy of the level. Setting another starts a new history and fires no `change`. */
  get level(): Level {
    const { level, revision } = this.#bench.document;
    if (this.#copy?.revision !== revision) this.#copy = { level: structuredClone(level), revision };
    return this.#copy.level;
  }

  set level(input: LevelInput) {
    const level = checkedLevel(input);
    this.#bench.files.cancel();
    this.#settledSrc = this.src;
    // A host that keeps the level in its own state hands every change straight back.
    if (!isSameLevel(level, this.#bench.document.level)) this.#bench.accept(level);
  }

  /** Stays the same through a level's edits. One that is new, opened or set has another, and undo brings it back. */
  get levelId(): number {
    return this.#bench.document.identity.id;
  }

  get playing(): boolean {
    return this.#bench.transport.playing;
  }

  /** What frames have lately cost, once the level has played for half a second. */
  get stats(): FrameStats | undefined {
    const stats = this.#stage?.meter.stats;
    return stats && { ...stats };
  }

  /** Makes one step of the history. `change` alters the copy that it is given, or returns another level. */
  edit(change: (level: Level) => LevelInput | void, label = 'Edit'): void {
    if (typeof change !== 'function') reject('change', change, 'a function that alters or returns a level');
    const { document, toolbox } = this.#bench;
    toolbox.drag?.end();
    const draft = structuredClone(document.level);
    const returned = change(draft);
    // An arrow function such as `(level) => (level.name = 'Keep')` returns something without meaning to.
    const isLevel = typeof returned === 'object' && returned !== null && 'width' in returned;
    const next = checkedLevel(isLevel ? returned : draft);
    document.assign(isLevel ? next : { ...next, layers: document.level.layers });
    document.commit(String(label));
  }

  undo(): void {
    this.#bench.toolbox.drag?.cancel();
    this.#bench.document.undo();
  }

  redo(): void {
    this.#bench.toolbox.drag?.cancel();
    this.#bench.document.redo();
  }

  /** Plays what is shown: the battle, or the search while that is watched. */
  play(): void {
    this.#bench.transport.play();
  }

  pause(): void {
    this.#bench.transport.pause();
  }

  /** Pauses, and runs one tick. */
  step(): void {
    this.#bench.transport.step();
  }

  /** Ends the battle and shows the level as it was made. */
  reset(): void {
    this.#bench.player.reset();
    this.#bench.lesson.reset();
  }

  /** Opens a level from among files, as dropping them does. False means an `error` event, or a later request. */
  async open(files: ArrayLike<File>): Promise<boolean> {
    const list = Array.from(checkList('files', files));
    const checked = list.map((file, at) =>
      file instanceof File ? file : reject(`files[${at}]`, file, 'a File'),
    );
    return this.#bench.files.openFiles(named(checked));
  }

  /** The level as `writeLevel` gives it. A large one is written off the main thread. */
  async write(options: WriteOptions = {}): Promise<string> {
    return this.#bench.files.write(checkOptions('options', options, ['format']).format ?? 'gridstrike');
  }

  /** Turns to a panel, an overlay, or both. */
  show(view: { panel?: PanelName; overlay?: OverlayName }): void {
    const { panel, overlay } = checkOptions('view', view, ['panel', 'overlay']);
    if (panel !== undefined) checkChoice('view.panel', panel, Object.keys(PANELS));
    if (overlay !== undefined) checkChoice('view.overlay', overlay, Object.keys(OVERLAYS));
    if (panel) this.#bench.choosePanel(panel);
    if (overlay) this.#bench.analyst.change({ overlay });
  }

  /** Shows the host's own message over the map. An error stays until it is dismissed. */
  notify(text: string, kind: 'info' | 'error' = 'info'): void {
    checkChoice('kind', kind, ['info', 'error']);
    this.#bench.notices.show(String(text), kind);
  }

  override focus(options?: FocusOptions): void {
    this.shadowRoot?.querySelector<HTMLElement>('.map')?.focus(options);
  }

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
    this.#start((this.#connection = {})).catch((error) => this.#bench.notices.fail(error));
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stage?.dispose();
    this.#stage = this.#connection = this.#copy = this.#loading = undefined;
    this.#bench.suspend();
  }

  /** @internal */
  protected override willUpdate(changed: PropertyValues): void {
    const bench = this.#bench;
    if (changed.has('readonly')) {
      bench.document.readonly = !!this.readonly;
      bench.toolbox.choose(bench.toolbox.tool);
    }
    this.#focused = this.shadowRoot?.activeElement;
    if (this.isConnected && (changed.has('src') || !this.#loading)) this.#loading = this.#load();
  }

  /** @internal */
  protected override render(): unknown {
    return layout(this.#bench, this.#stage);
  }

  /** @internal */
  protected override updated(): void {
    this.#stage?.requestFrame();
    // A control that goes, as the trash button does, would take the keys with it.
    if (this.#focused?.isConnected === false) this.focus({ preventScroll: true });
    const { panel, selection } = this.#bench;
    const topic = panel === 'objects' && selection.entity ? keyOf(selection.entity) : panel;
    if (topic !== this.#topic && this.#topic) this.shadowRoot!.querySelector('.panel')!.scrollTop = 0;
    this.#topic = topic;
    const dialog = this.shadowRoot!.querySelector('dialog')!;
    if (this.#bench.helping && this.isConnected && !dialog.open) dialog.showModal();
    else if (!this.#bench.helping) dialog.close();
  }

  async #load(): Promise<void> {
    const { src } = this;
    if (src === this.#settledSrc) return;
    const opened = !!src && (await this.#bench.files.openUrl(src, this.baseURI));
    if (this.isConnected && src === this.src) this.#settledSrc = src;
    if (opened) this.dispatchEvent(new Event('load'));
  }

  async #start(connection: object): Promise<void> {
    await Promise.all([init(), this.updateComplete]);
    if (connection !== this.#connection) return;
    this.#bench.player.ready = true;
    this.#stage = new Stage(this.#bench, this.shadowRoot!);
    this.requestUpdate();
    await this.#loading;
    if (connection !== this.#connection) return;
    if (this.autoplay) this.play();
    this.dispatchEvent(new Event('ready'));
  }
}
