import type { Point } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { layoutOf } from '../../common/layout.js';

const MAX_ZOOM = 160;
const MARGIN = 20;
export const ZOOM_STEP = 1.4;

/** Which part of the map the canvas shows. Screen positions are CSS pixels from its top-left corner. */
export class Viewport {
  width = 0;
  height = 0;
  /** CSS pixels to a cell. */
  zoom = 16;
  /** Where the map's corner is on screen. */
  left = 0;
  top = 0;
  #layout = layoutOf('square');
  /** The box around the map. */
  #map = { width: 1, height: 1 };
  /** Until the user moves the view, it keeps the whole map in sight through resizes. */
  #fitted = true;
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  toCell({ x, y }: Point): Point {
    return this.#layout.toGrid({ x: (x - this.left) / this.zoom, y: (y - this.top) / this.zoom });
  }

  /** Where a position is in the canvases' own units, which on squares are cells. */
  toPlane(position: Point): Point {
    return this.#layout.toPlane(position);
  }

  toScreen(position: Point): Point {
    const { x, y } = this.toPlane(position);
    return { x: x * this.zoom + this.left, y: y * this.zoom + this.top };
  }

  resize(width: number, height: number): void {
    this.left += (width - this.width) / 2;
    this.top += (height - this.height) / 2;
    this.width = width;
    this.height = height;
    if (this.#fitted) this.fit();
    else this.#changed();
  }

  /** A map of the same size keeps the view. */
  show(level: Level): void {
    this.#layout = layoutOf(level.topology ?? 'square');
    // Hexes jut out by half a cell one way, and by their tips the other.
    const jut = level.topology ? 0.5 : 0;
    const width = level.width * this.#layout.pitch.x + jut;
    const height = level.height * this.#layout.pitch.y + jut;
    if (width === this.#map.width && height === this.#map.height) return;
    this.#map = { width, height };
    this.fit();
  }

  fit(): void {
    const { width, height } = this.#map;
    this.#fitted = true;
    this.zoom = this.#fittingZoom();
    this.left = Math.round((this.width - width * this.zoom) / 2);
    this.top = Math.round((this.height - height * this.zoom) / 2);
    this.#changed();
  }

  /** Moves the map, but never wholly out of sight. */
  pan(x: number, y: number): void {
    const keep = 2 * MARGIN;
    this.#fitted = false;
    this.left = Math.min(this.width - keep, Math.max(keep - this.#map.width * this.zoom, this.left + x));
    this.top = Math.min(this.height - keep, Math.max(keep - this.#map.height * this.zoom, this.top + y));
    this.#changed();
  }

  /** Zooms about a screen position, which stays over the same cell. */
  zoomBy(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const cell = this.toCell(about);
    this.zoom = Math.min(MAX_ZOOM, Math.max(this.#fittingZoom() / 4, this.zoom * factor));
    const moved = this.toScreen(cell);
    this.pan(about.x - moved.x, about.y - moved.y);
  }

  /** Pans as little as brings a point into view. */
  reveal(cell: Point): void {
    const { x, y } = this.toScreen(cell);
    const shift = (at: number, size: number) => Math.max(0, MARGIN - at) + Math.min(0, size - MARGIN - at);
    if (shift(x, this.width) || shift(y, this.height)) this.pan(shift(x, this.width), shift(y, this.height));
  }

  #fittingZoom(): number {
    const margin = this.width < 600 ? MARGIN / 4 : MARGIN;
    const across = (this.width - 2 * margin) / this.#map.width;
    const down = (this.height - 2 * margin) / this.#map.height;
    return Math.min(MAX_ZOOM / 2, Math.max(0.01, Math.min(across, down)));
  }
}
