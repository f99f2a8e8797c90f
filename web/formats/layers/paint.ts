import { describe } from '../../common/check.js';
import { BLOCKED } from '../../common/constants.js';
import type { EdgeOptions, Point } from '../../common/types.js';
import type { Reading } from '../input/reading.js';
import { keyOf } from '../input/values.js';
import type { Level } from '../level.js';
import type { Board } from './board.js';
import { Fences } from './fences.js';
import type { Run } from './lines.js';
import { rasterize } from './raster.js';
import {
  boxAround,
  mapOutline,
  pathOf,
  type CellLayer,
  type Layer,
  type Outline,
  type Scene,
} from './scene.js';
import type { Item, SurveyedLayer } from './survey.js';
import { terrainFrom } from './terrain.js';

export const shapesGround = (item: Item): boolean => !!(item.blocks || item.shapesBlock || item.cost);

const leavesMark = (item: Item): boolean => shapesGround(item) || !!(item.terrain ?? item.marks.closedSides);

const thinWallOf = ({ marks }: SurveyedLayer, item: Item): EdgeOptions => ({
  blocked: true,
  opaque: item.marks.opaque ?? marks.opaque ?? true,
});

/** What a kind of tile does to each cell that holds it. */
interface Brush {
  blocks: boolean;
  cost: number;
  keepsDearer: boolean;
  terrain: number;
  closedSides?: Point[];
  footprint?: number[];
  lines?: { runs: Run[]; options: EdgeOptions };
}

/** The cells of a level, as layers are drawn onto them from the bottom up. */
export class Painter {
  readonly #reading: Reading;
  readonly #board: Board;
  readonly #fences: Fences;
  readonly #walls: Uint8Array;
  /** 0 until something states a cost. */
  readonly #costs: Float32Array;
  readonly #terrain: Uint8Array;
  readonly #terrainNames: string[];

  constructor(reading: Reading, board: Board, terrainNames: string[]) {
    const cells = board.frame.width * board.frame.height;
    this.#reading = reading;
    this.#board = board;
    this.#fences = new Fences(reading, board);
    this.#walls = new Uint8Array(cells);
    this.#costs = new Float32Array(cells);
    this.#terrain = new Uint8Array(terrainNames.length > 0 ? cells : 0);
    this.#terrainNames = terrainNames;
  }

  paint(surveyed: SurveyedLayer): void {
    const { layer, items } = surveyed;
    if (![...items.values()].some(leavesMark)) return;
    if (layer.kind !== 'objects') return this.#paintCells(layer, surveyed);
    for (const item of items.values()) this.#paintObject(surveyed, item);
  }

  #paintObject(surveyed: SurveyedLayer, item: Item): void {
    const { object, tile, blocks, shapesBlock, cost, terrain } = item;
    const outline = object!.outline ?? { points: [object!.centre, object!.centre], closed: false };
    const block = (shapes: Outline[], whole?: Outline): void => {
      const { runs, rest } = this.#fences.part(surveyed.layer, shapes);
      this.#fences.draw(runs, thinWallOf(surveyed, item));
      for (const shape of whole && rest.length > 0 ? [whole] : rest) this.#fill(shape, this.#walls, 1);
    };
    if (shapesBlock) block(tile!.shapes!, tile!.blocksWhole ? outline : undefined);
    if (terrain) this.#fill(outline, this.#terrain, terrain);
    if (!blocks && !cost) return;
    if (blocks) block([outline]);
    else this.#fill(outline, this.#costs, cost!.value);
    if (this.#liesOutside(outline)) this.#warnOfCut(surveyed.layer);
  }

  /** A border drawn against the map's edge does not count. */
  #liesOutside(outline: Outline): boolean {
    const { x, y, width, height } = boxAround(outline.points.map(this.#board.toCells));
    return (
      x + width < -1 || y + height < -1 || x > this.#board.frame.width + 1 || y > this.#board.frame.height + 1
    );
  }

  #warnOfCut(layer: Layer): void {
    this.#reading.warnings.add(
      `Part of layer ${describe(pathOf(layer))} lies outside the map and was left out.`,
    );
  }

  finish({ holds, fences = [] }: Scene): Pick<Level, 'costs' | 'terrain' | 'edges'> {
    const { frame } = this.#board;
    const costs = this.#costs;
    const walls = this.#walls;
    for (let cell = 0; holds && cell < walls.length; cell++) {
      if (!holds({ x: frame.x + (cell % frame.width), y: frame.y + Math.floor(cell / frame.width) }))
        walls[cell] = 1;
    }
    for (let cell = 0; cell < costs.length; cell++) costs[cell] = walls[cell] ? BLOCKED : costs[cell] || 1;
    for (const fence of fences) this.#fences.drawFence(fence);
    const terrain = terrainFrom(this.#terrainNames, this.#terrain);
    const edges = this.#fences.finish();
    return { costs, ...(terrain && { terrain }), ...(edges && { edges }) };
  }

  #fill(outline: Outline, cells: Uint8Array | Float32Array, value: number): void {
    const { width } = this.#board.frame;
    this.#board.cover(this.#reading, outline, (y, from, to) =>
      cells.fill(value, y * width + from, y * width + to),
    );
  }

  /** The cells that a tile's shapes block, as rows, starts and ends from the tile's own cell. */
  #footprintOf(shapes: Outline[]): number[] {
    const { width, height } = this.#board.frame;
    const reach = { x: -width, y: -height, width: 2 * width, height: 2 * height };
    const spans = new Map<string, number[]>();
    for (const shape of shapes) {
      const outline = mapOutline(shape, ({ x, y }) => ({
        x: x / this.#board.cell.width,
        y: y / this.#board.cell.height,
      }));
      rasterize(this.#reading, outline, reach, (...span) => {
        this.#reading.spend(64);
        spans.set(span.join(), span);
      });
    }
    return [...spans.values()].flat();
  }

  #stamp(footprint: number[], x: number, y: number): void {
    const { width, height } = this.#board.frame;
    for (let at = 0; at < footprint.length; at += 3) {
      const row = y + footprint[at];
      const from = Math.max(0, x + footprint[at + 1]);
      const to = Math.min(width, x + footprint[at + 2]);
      this.#reading.spend(1 + Math.max(0, to - from) / 32);
      if (row >= 0 && row < height && from < to) this.#walls.fill(1, row * width + from, row * width + to);
    }
  }

  /** For each of `count` cells of a layer along one axis, and one more, the first cell of the level in it. */
  #starts(layer: CellLayer, axis: 'x' | 'y', first: number, count: number): number[] {
    const side = axis === 'x' ? 'width' : 'height';
    return Array.from({ length: count + 1 }, (_, at) => {
      const edge = ((first + at) * layer.cellSize[side] + layer.offset[axis]) / this.#board.cell[side];
      if (Math.abs(edge - Math.round(edge)) > 1e-6) {
        const name = describe(pathOf(layer));
        this.#reading.warnings.add(
          `Layer ${name} does not line up with the grid, so its cells moved to the nearest ones.`,
        );
      }
      return Math.ceil(edge - 0.5) - this.#board.frame[axis];
    });
  }

  #brushOf(surveyed: SurveyedLayer, item: Item): Brush {
    const brush: Brush = {
      blocks: !!item.blocks,
      cost: item.cost?.value ?? 0,
      // grid-engine charges the dearest tile in a cell; elsewhere the top one counts, as a bridge does.
      keepsDearer: keyOf(item.cost?.property ?? '') === 'gecost',
      terrain: item.terrain ?? 0,
      closedSides: item.marks.closedSides,
    };
    if (!item.shapesBlock) return brush;
    const { shapes, blocksWhole } = item.tile!;
    const placed = shapes!.map((shape) => this.#board.onFirstCell(shape));
    const { runs, rest } = this.#fences.part(surveyed.layer, placed);
    if (runs.length > 0) brush.lines = { runs, options: thinWallOf(surveyed, item) };
    if (rest.length > 0) brush.footprint = blocksWhole ? [0, 0, 1] : this.#footprintOf(rest);
    return brush;
  }

  #paintCells(layer: CellLayer, surveyed: SurveyedLayer): void {
    const { width, height } = this.#board.frame;
    const walls = this.#walls;
    const costs = this.#costs;
    const terrain = this.#terrain;
    const brushes = new Map<number, Brush>();
    for (const [value, item] of surveyed.items)
      if (leavesMark(item)) brushes.set(value, this.#brushOf(surveyed, item));
    // Terrain does not set the size of cells, so a layer of it may have several to each.
    const isFiner = layer.cellSize.width < this.#board.cell.width;
    let isCutOff = false;
    for (const chunk of layer.chunks) {
      const columns = this.#starts(layer, 'x', chunk.x, chunk.width);
      const rows = this.#starts(layer, 'y', chunk.y, chunk.height);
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
          if (brush.lines)
            this.#fences.draw(
              brush.lines.runs,
              brush.lines.options,
              this.#board.offsetOf(columns[column], rows[row]),
            );
          const left = Math.max(0, columns[column]);
          const right = Math.min(width, columns[column + 1]);
          if (left >= right || top >= bottom) isCutOff ||= !isFiner;
          else if (brush.closedSides) this.#fences.close({ left, top, right, bottom }, brush.closedSides);
          for (let y = top; y < bottom; y++) {
            for (let cell = y * width + left; cell < y * width + right; cell++) {
              if (brush.terrain) terrain[cell] = brush.terrain;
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
