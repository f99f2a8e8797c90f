import type { Theme } from 'gridstrike/draw';
import { unite, type Area } from '../document/cells.js';
import type { Player } from '../play/player.js';
import type { Transport } from '../play/transport.js';
import { readTheme } from './colors.js';
import { watchGestures } from './gestures.js';
import { Meter, timed } from './meter.js';
import { paintGround, paintScene, type Picture } from './paint.js';

/** What a stage shows and drives. */
export interface Production extends Picture {
  readonly player: Player;
  readonly transport: Transport;
  readonly notices: { refresh(): void };
  /** Brings the analysis up to date. */
  inquire(): void;
}

/** After a longer pause, such as in a hidden tab, the battle goes on and does not catch up. */
const LONGEST_FRAME_MS = 100;

/**
 * The two canvases and the frame loop. The ground is drawn only where it changed, the scene over it on every
 * frame, and no frame runs while nothing moves.
 */
export class Stage {
  readonly meter = new Meter();
  theme: Theme;
  readonly #production: Production;
  readonly #ground: CanvasRenderingContext2D;
  readonly #scene: CanvasRenderingContext2D;
  readonly #stop = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#resize());
  readonly #surface: HTMLElement;
  readonly #swatches: Element;
  #stale: Area | 'all' | undefined = 'all';
  #pixelRatio = 1;
  #request = 0;
  #lastFrame?: number;

  constructor(production: Production, root: ShadowRoot) {
    this.#production = production;
    this.#surface = root.querySelector('.map')!;
    [this.#scene, this.#ground] = Array.from(root.querySelectorAll('canvas'), (canvas) =>
      canvas.getContext('2d')!,
    );
    const { signal } = this.#stop;
    watchGestures(this.#surface, production.viewport, production.toolbox, signal);
    this.#swatches = root.querySelector('.swatches')!;
    this.theme = readTheme(this.#swatches);
    this.#swatches.addEventListener('transitionend', () => this.#retheme(), { signal });
    this.#resizes.observe(this.#surface);
    this.#watchDensity();
  }

  requestFrame(): void {
    this.#request ||= requestAnimationFrame((time) => this.#frame(time));
  }

  repaint(area?: Area): void {
    this.#stale =
      !area || this.#production.document.level.topology || this.#stale === 'all'
        ? 'all'
        : unite(this.#stale, area);
    this.requestFrame();
  }

  dispose(): void {
    this.#stop.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#request);
    for (const { canvas } of [this.#ground, this.#scene]) canvas.width = canvas.height = 0;
  }

  #retheme(): void {
    this.theme = readTheme(this.#swatches);
    this.repaint();
    this.#production.notices.refresh();
  }

  /** Moving a window to another screen changes the density and not the size. */
  #watchDensity(): void {
    const changed = () => {
      this.#resize();
      this.#watchDensity();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', changed, { once: true, signal: this.#stop.signal });
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.#surface;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.#pixelRatio = devicePixelRatio;
    for (const { canvas } of [this.#ground, this.#scene]) {
      canvas.width = Math.round(clientWidth * this.#pixelRatio);
      canvas.height = Math.round(clientHeight * this.#pixelRatio);
    }
    this.#production.viewport.resize(clientWidth, clientHeight);
    // Colours that changed while the editor was hidden made no transition.
    this.#retheme();
    // Sizing a canvas clears it, and the next frame would come after that has been seen.
    this.#draw();
  }

  #frame(time: number): void {
    this.#request = 0;
    const { player, transport } = this.#production;
    const elapsed = time - (this.#lastFrame ?? time);
    const seconds = Math.min(elapsed, LONGEST_FRAME_MS) / 1000;
    this.#production.inquire();
    if (transport !== player) transport.advance(seconds);
    const drawMs = timed(() => this.#draw());
    // A crowd's tick takes most of a frame. Run once the picture has gone out, it can spill into the next one.
    if (transport === player && player.playing) setTimeout(() => this.#play(seconds, elapsed, drawMs));
    this.#lastFrame = transport.playing ? time : undefined;
    if (transport.playing) this.requestFrame();
  }

  #play(seconds: number, elapsed: number, drawMs: number): void {
    const { player, notices } = this.#production;
    const engineMs = timed(() => player.advance(seconds));
    const { battle } = player;
    if (battle && elapsed > 0 && this.meter.add(battle, elapsed, engineMs, drawMs)) notices.refresh();
  }

  #draw(): void {
    const { zoom, left, top, width } = this.#production.viewport;
    if (width === 0) return;
    const pixelRatio = this.#pixelRatio;
    const options = { theme: this.theme, pixelRatio, topology: this.#production.document.level.topology };
    const layer = (context: CanvasRenderingContext2D, area: Area | 'all', paint: typeof paintScene) => {
      context.save();
      if (area !== 'all') {
        // Whole pixels, or a seam would show. A wall's outline lies partly in the cell beside it.
        const pixels = (cells: number, offset = 0) => Math.ceil((cells * zoom + offset) * pixelRatio);
        context.beginPath();
        context.rect(
          pixels(area.x, left - 4),
          pixels(area.y, top - 4),
          pixels(area.width, 8),
          pixels(area.height, 8),
        );
        context.clip();
      }
      context.clearRect(0, 0, context.canvas.width, context.canvas.height);
      context.setTransform(zoom * pixelRatio, 0, 0, zoom * pixelRatio, left * pixelRatio, top * pixelRatio);
      const margin = Math.ceil(6 / zoom);
      const within =
        area === 'all'
          ? undefined
          : {
              x: area.x - margin,
              y: area.y - margin,
              width: area.width + 2 * margin,
              height: area.height + 2 * margin,
            };
      paint(context, this.#production, { ...options, within });
      context.restore();
    };
    if (this.#stale) layer(this.#ground, this.#stale, paintGround);
    this.#stale = undefined;
    layer(this.#scene, 'all', paintScene);
  }
}
