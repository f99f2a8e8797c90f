import { centreIn, layoutOf, type Layout } from '../../common/layout.js';
import { isShifted, shiftsColumns } from '../../common/topology.js';
import type { Point, Topology } from '../../common/types.js';
import type { Reading } from '../input/reading.js';
import type { Size } from '../level.js';
import { rasterizeHexes } from './hex-raster.js';
import { rasterize, type SpanHandler } from './raster.js';
import { mapOutline, type Box, type Outline, type Scene } from './scene.js';

/** How a scene's pixels lie on the cells of its level. */
export class Board {
  /** The level's place among the source's cells. */
  readonly frame: Box;
  readonly cell: Size;
  /** Of the source's cells. */
  readonly layout: Layout;
  readonly #hexes: Scene['hexes'];

  constructor(frame: Box, cell: Size, hexes: Scene['hexes']) {
    this.frame = frame;
    this.cell = cell;
    this.layout = layoutOf(hexes?.topology ?? 'square', hexes?.size ?? cell);
    this.#hexes = hexes;
  }

  /** The level's own, in which odd and even trade places if it starts on an odd line of the source. */
  get topology(): Topology | undefined {
    if (!this.#hexes) return undefined;
    const { topology } = this.#hexes;
    const [axis, lines] = shiftsColumns(topology) ? (['x', 'q'] as const) : (['y', 'r'] as const);
    return `hex-${isShifted(topology, this.frame[axis]) ? 'even' : 'odd'}-${lines}`;
  }

  toCells = (point: Point): Point => {
    const { x, y } = this.layout.toGrid(point);
    return { x: x - this.frame.x, y: y - this.frame.y };
  };

  /** Puts a tile's shape, which counts from the top left of its cell, on the source's cell (0, 0). */
  onFirstCell(shape: Outline): Outline {
    const { width, height } = this.#hexes?.size ?? this.cell;
    const centre = centreIn(this.layout, 0, 0);
    const corner = { x: centre.x - width / 2, y: centre.y - height / 2 };
    return mapOutline(shape, ({ x, y }) => ({ x: corner.x + x, y: corner.y + y }));
  }

  /** The pixels from the source's cell (0, 0) to a cell of the level. */
  offsetOf(x: number, y: number): Point {
    const from = centreIn(this.layout, 0, 0);
    const to = centreIn(this.layout, x + this.frame.x, y + this.frame.y);
    return { x: to.x - from.x, y: to.y - from.y };
  }

  /** Where a point of a layer of cells is drawn. */
  drawn(point: Point): Point {
    if (!this.#hexes) return point;
    return this.layout.toPlane({ x: point.x / this.cell.width, y: point.y / this.cell.height });
  }

  /** Reports the cells of the level that an outline covers. */
  cover(reading: Reading, outline: Outline, onSpan: SpanHandler): void {
    const { frame, layout } = this;
    if (!this.#hexes)
      return rasterize(reading, mapOutline(outline, this.toCells), { ...frame, x: 0, y: 0 }, onSpan);
    rasterizeHexes(reading, outline, { topology: this.#hexes.topology, layout }, frame, (y, from, to) =>
      onSpan(y - frame.y, from - frame.x, to - frame.x),
    );
  }
}
