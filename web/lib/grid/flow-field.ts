import * as L from '../../../build/wasm/layout.js';
import { checkObject, reject } from '../../common/check.js';
import { hexOffset, shiftsColumns } from '../../common/topology.js';
import type { Point, Topology } from '../../common/types.js';
import { countPoints, settled } from '../../common/lists.js';
import { pointAt, resized } from '../engine/results.js';
import { heap } from '../engine/module.js';
import { copyFromHeap, takeBulkResult } from './bulk.js';
import { checkCell, isPlace, type Size } from './cells.js';
import type { Board, Revision } from './shared-grid.js';

/** What a flow field says at many positions. */
export interface FlowSamples {
  /** Infinity with no route, or off the grid. */
  distance: Float32Array;
  /** dx0, dy0, dx1, dy1, …: unit vectors. Zero at a goal, with no route, and where the next move is a link. */
  heading: Float32Array;
  /** x0, y0, x1, y1, …: the cell to go to, links included. At a goal or with no route, the position's own. */
  next: Int32Array;
}

/** The cheapest way from every cell to the nearest goal. It is a plain copy, and needs no freeing. */
export interface FlowField {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  /** The cost to the nearest goal, at `y * width + x`. Infinity for walls and cells with no route. */
  readonly distance: Float32Array;
  /** The next step, as `(dy + 1) * 3 + dx + 1`. So 4 is no step: a goal, or no route. 9 is a link. */
  readonly direction: Uint8Array;
  /** Whether the grid has been edited, but for sight alone, since the field was made. */
  readonly stale: boolean;
  distanceAt(cell: Point): number;
  /** The cell to go to from this one. Undefined at a goal or with no route. */
  next(cell: Point): Point | undefined;
  /** Reads the field at many positions. Pass the previous result as `out` to refill it. */
  sample(positions: { xy: ArrayLike<number>; count?: number }, out?: FlowSamples): FlowSamples;
}

const STEP_X = [-1, 0, 1, -1, 0, 1, -1, 0, 1, 0];
const STEP_Y = [-1, -1, -1, 0, 0, 0, 1, 1, 1, 0];

/** The part of a field that survives `structuredClone`. */
export interface FieldData extends Size {
  topology: Topology;
  distance: Float32Array;
  direction: Uint8Array;
  /** Where the link that each cell takes leads, by the cell's place in the arrays. */
  exits: Map<number, Point>;
}

let lastTicket = 0;

export class FieldResult implements FlowField, FieldData {
  width!: number;
  height!: number;
  topology!: Topology;
  distance!: Float32Array;
  direction!: Uint8Array;
  exits!: Map<number, Point>;
  #revision!: Revision;
  #madeAt!: number;
  readonly #ticket = (lastTicket = (lastTicket + 1) >>> 0);

  fill(data: FieldData, revision: Revision, madeAt = revision.number): this {
    this.#revision = revision;
    this.#madeAt = madeAt;
    return Object.assign(this, data);
  }

  /** `flood` has the engine fill a field, or repair the one that it keeps under this ticket, and gives its address. */
  static read(
    flood: (ticket: number, refills: boolean) => number,
    { width, height, topology }: Board,
    revision: Revision,
    out?: FlowField,
  ): FlowField {
    if (out !== undefined && !(out instanceof FieldResult)) reject('out', out, 'an earlier flow field');
    const field = out ?? new FieldResult();
    return takeBulkResult('the flow field', flood(field.#ticket, field === out), (words, at) => {
      const distance = resized<Float32Array>(Float32Array, out?.distance, width * height);
      const direction = resized<Uint8Array>(Uint8Array, out?.direction, width * height);
      copyFromHeap(distance, heap().f32, words[at + L.FieldAnswer_distance]);
      copyFromHeap(direction, heap().u8, words[at + L.FieldAnswer_direction]);
      const exits = new Map<number, Point>();
      for (let exit = 0; exit < words[at + L.FieldAnswer_exitCount]; exit++) {
        const word = (words[at + L.FieldAnswer_exits] >> 2) + L.Exit_WORDS * exit;
        const from = pointAt(words, word + L.Exit_from);
        exits.set(from.y * width + from.x, pointAt(words, word + L.Exit_to));
      }
      return field.fill({ width, height, topology, distance, direction, exits }, revision);
    });
  }

  get stale(): boolean {
    return this.#revision.number !== this.#madeAt;
  }

  distanceAt(cell: Point): number {
    const { x, y } = checkCell('cell', cell, this);
    return this.distance[y * this.width + x];
  }

  next(cell: Point): Point | undefined {
    const { x, y } = checkCell('cell', cell, this);
    const code = this.direction[y * this.width + x];
    if (code === L.BY_LINK) return { ...this.exits.get(y * this.width + x)! };
    return code === L.STAY ? undefined : { x: x + STEP_X[code], y: y + STEP_Y[code] };
  }

  sample(positions: { xy: ArrayLike<number>; count?: number }, out?: FlowSamples): FlowSamples {
    const { xy: given, count: givenCount } = checkObject('positions', positions, 'an object with xy');
    const count = countPoints('positions.xy', given, givenCount);
    const xy = settled(given, 2 * count);
    for (let word = 0; word < 2 * count; word++) {
      if (!Number.isFinite(xy[word])) reject(`positions.xy[${word}]`, xy[word], 'a finite number');
    }
    if (out !== undefined) checkObject('out', out, 'an earlier result of sample');
    const distance = resized<Float32Array>(Float32Array, out?.distance, count);
    const heading = resized<Float32Array>(Float32Array, out?.heading, 2 * count);
    const next = resized<Int32Array>(Int32Array, out?.next, 2 * count);

    const { width, height, topology } = this;
    for (let unit = 0; unit < count; unit++) {
      const x = Math.floor(xy[2 * unit]);
      const y = Math.floor(xy[2 * unit + 1]);
      const onGrid = isPlace(x, width) && isPlace(y, height);
      const code = onGrid ? this.direction[y * width + x] : L.STAY;
      const scale = code % 2 === 0 ? Math.SQRT1_2 : 1;
      const exit = code === L.BY_LINK ? this.exits.get(y * width + x) : undefined;
      distance[unit] = onGrid ? this.distance[y * width + x] : Infinity;
      heading[2 * unit] = STEP_X[code] * scale;
      heading[2 * unit + 1] = STEP_Y[code] * scale;
      next[2 * unit] = exit ? exit.x : x + STEP_X[code];
      next[2 * unit + 1] = exit ? exit.y : y + STEP_Y[code];
      if (topology === 'square' || code === L.STAY || exit) continue;
      const { along, across } = hexOffset(topology, { x, y }, pointAt(next, 2 * unit));
      heading[2 * unit + +shiftsColumns(topology)] = along / 2;
      heading[2 * unit + +!shiftsColumns(topology)] = (across * Math.sqrt(3)) / 2;
    }
    if (!out) return { distance, heading, next };
    out.distance = distance;
    out.heading = heading;
    out.next = next;
    return out;
  }
}
