import { describe } from '../../common/check.js';
import { BLOCKED } from '../../common/constants.js';
import type { Point } from '../../common/types.js';
import type { Reading } from '../input/reading.js';
import { keyOf } from '../input/values.js';
import type { Size } from '../level.js';
import { rasterize } from './raster.js';
import {
  boxAround,
  mapOutline,
  pathOf,
  type Box,
  type CellLayer,
  type Layer,
  type Outline,
} from './scene.js';
import type { Item, SurveyedLayer } from './survey.js';

export const shapesGround = (item: Item): boolean => !!(item.blocks || item.shapesBlock || item.cost);

/** The cells of a level, as layers are drawn onto them from the bottom up. */
export class Painter {
  readonly #reading: Reading;
  readonly #frame: Box;
  readonly #cell: Size;
  readonly #walls: Uint8Array;
  /** 0 until something states a cost. */
  readonly #costs: Float32Array;

  /** `frame` is the level's place among the source's cells, each of size `cell`. */
  constructor(reading: Reading, frame: Box, cell: Size) {
    this.#reading = reading;
    this.#frame = frame;
    this.#cell = cell;
    this.#walls = new Uint8Array(frame.width * frame.height);
    this.#costs = new Float32Array(frame.width * frame.height);
  }

  toCells = ({ x, y }: Point): Point => ({
    x: x / this.#cell.width - this.#frame.x,
    y: y / this.#cell.height - this.#frame.y,
  });

  paint({ layer, items }: SurveyedLayer): void {
    if (![...items.values()].some(shapesGround)) return;
    if (layer.kind !== 'objects') return this.#paintCells(layer, items);
    for (const { object, tile, blocks, shapesBlock, cost } of items.values()) {
      if (shapesBlock) for (const shape of tile!.shapes!) this.#paintOutline(shape, BLOCKED);
      if (!blocks && !cost) continue;
      const outline = object!.outline ?? { points: [object!.centre, object!.centre], closed: false };
      this.#paintOutline(outline, blocks ? BLOCKED : cost!.value);
      if (this.#liesOutside(outline)) this.#warnOfCut(layer);
    }
  }

  /** A border drawn against the map's edge does not count. */
  #liesOutside(outline: Outline): boolean {
    const { x, y, width, height } = boxAround(outline.points.map(this.toCells));
    return x + width < -1 || y + height < -1 || x > this.#frame.width + 1 || y > this.#frame.height + 1;
  }

  #warnOfCut(layer: Layer): void {
    this.#reading.warnings.add(
      `Part of layer ${describe(pathOf(layer))} lies outside the map and was left out.`,
    );
  }

  finish(): Float32Array {
    const costs = this.#costs;
    const walls = this.#walls;
    for (let cell = 0; cell < costs.length; cell++) costs[cell] = walls[cell] ? BLOCKED : costs[cell] || 1;
    return costs;
  }

  #paintOutline(outline: Outline, cost: number): void {
    const { width, height } = this.#frame;
    rasterize(
      this.#reading,
      mapOutline(outline, this.toCells),
      { x: 0, y: 0, width, height },
      (y, from, to) => {
        if (cost === BLOCKED) this.#walls.fill(1, y * width + from, y * width + to);
        else this.#costs.fill(cost, y * width + from, y * width + to);
      },
    );
  }

  /** The cells that a tile's shapes block, as rows, starts and ends from the tile's own cell. */
  #footprintOf(shapes: Outline[]): number[] {
    const { width, height } = this.#frame;
    const reach = { x: -width, y: -height, width: 2 * width, height: 2 * height };
    const spans = new Map<string, number[]>();
    for (const shape of shapes) {
      const outline = mapOutline(shape, ({ x, y }) => ({
        x: x / this.#cell.width,
        y: y / this.#cell.height,
      }));
      rasterize(this.#reading, outline, reach, (...span) => {
        this.#reading.spend(64);
        spans.set(span.join(), span);
      });
    }
    return [...spans.values()].flat();
  }

  #stamp(footprint: number[], x: number, y: number): void {
    const { width, height } = this.#frame;
    for (let at = 0; at < footprint.length; at += 3) {
      const row = y + footprint[at];
      const from = Math.max(0, x + footprint[at + 1]);
      const to = Math.min(width, x + footprint[at + 2]);
      this.#reading.spend(1 + Math.max(0, to - from) / 32);
      if (row >= 0 && row < height && from < to) this.#walls.fill(1, row * width + from, row * width + to);
    }
  }

  /** For each of `count` cells of a layer along one axis, and one more, the first cell of the level in it. */
  #edges(layer: CellLayer, axis: 'x' | 'y', first: number, count: number): number[] {
    const side = axis === 'x' ? 'width' : 'height';
    return Array.from({ length: count + 1 }, (_, at) => {
      const edge = ((first + at) * layer.cellSize[side] + layer.offset[axis]) / this.#cell[side];
      if (Math.abs(edge - Math.round(edge)) > 1e-6) {
        const name = describe(pathOf(layer));
        this.#reading.warnings.add(
          `Layer ${name} does not line up with the grid, so its cells moved to the nearest ones.`,
        );
      }
      return Math.ceil(edge - 0.5) - this.#frame[axis];
    });
  }

  #paintCells(layer: CellLayer, items: Map<number, Item>): void {
    const { width, height } = this.#frame;
    const walls = this.#walls;
    const costs = this.#costs;
    const brushes = new Map<
      number,
      { blocks: boolean; cost: number; keepsDearer: boolean; footprint?: number[] }
    >();
    for (const [value, item] of items) {
      if (!shapesGround(item)) continue;
      brushes.set(value, {
        blocks: !!item.blocks,
        cost: item.cost?.value ?? 0,
        // grid-engine charges the dearest tile in a cell; elsewhere the top one counts, as a bridge does.
        keepsDearer: keyOf(item.cost?.property ?? '') === 'gecost',
        footprint: item.shapesBlock ? this.#footprintOf(item.tile!.shapes!) : undefined,
      });
    }
    let isCutOff = false;
    for (const chunk of layer.chunks) {
      const columns = this.#edges(layer, 'x', chunk.x, chunk.width);
      const rows = this.#edges(layer, 'y', chunk.y, chunk.height);
      const covered =
        Math.min(width, columns.at(-1)! - columns[0]) * Math.min(height, rows.at(-1)! - rows[0]);
      this.#reading.spend(Math.max(0, covered - chunk.cells.length));
      let value = 0;
      let brush = brushes.get(value);
      for (let row = 0, at = 0; row < chunk.height; row++) {
        const top = Math.max(0, rows[row]);
        const bottom = Math.min(height, rows[row + 1]);
        for (let column = 0; column < chunk.width; column++, at++) {
          if (chunk.cells[at] !== value) brush = brushes.get((value = chunk.cells[at]));
          if (!brush) continue;
          if (brush.footprint) this.#stamp(brush.footprint, columns[column], rows[row]);
          const left = Math.max(0, columns[column]);
          const right = Math.min(width, columns[column + 1]);
          if (left >= right || top >= bottom) isCutOff = true;
          for (let y = top; y < bottom; y++) {
            for (let cell = y * width + left; cell < y * width + right; cell++) {
              if (brush.blocks) walls[cell] = 1;
              else if (brush.cost > (brush.keepsDearer ? costs[cell] : 0)) costs[cell] = brush.cost;
            }
          }
        }
      }
    }
    if (isCutOff) this.#warnOfCut(layer);
  }
}
