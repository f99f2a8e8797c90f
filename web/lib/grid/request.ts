// Checks a question's arguments and lays them out as a StagedRequest. That happens in memory of
// our own, so that a bad argument is found before the engine is touched and a search can keep its request.
import * as L from '../../../build/wasm/layout.js';
import {
  checkBoolean,
  checkChoice,
  checkList,
  checkNumber,
  checkOptions,
  reject,
} from '../../common/check.js';
import { MAX_CELLS, MAX_COST } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { allocateResult } from '../engine/status.js';
import { checkCell, checkPlace, isPlace, type Size } from './cells.js';
import type { Cells, PathOptions } from './options.js';
import type { Board } from './shared-grid.js';
import { checkDiagonalCost, checkDiagonals, checkSize, refuseOnHexes } from './steps.js';

export const PREPARE_OPTIONS = ['diagonals', 'diagonalCost', 'mover'];
export const MOVER_OPTIONS = [...PREPARE_OPTIONS, 'size'];
export const FIELD_OPTIONS = [...MOVER_OPTIONS, 'avoid'];
export const RANGE_OPTIONS = [...FIELD_OPTIONS, 'noStop', 'endsMove'];
export const PATH_OPTIONS = [
  ...RANGE_OPTIONS,
  'algorithm',
  'heuristic',
  'weight',
  'partial',
  'within',
  'metric',
  'lineOfSight',
  'anyAngle',
  'turnCost',
];

const ALGORITHMS = ['auto', 'astar'];
// The tightest is what leaving it out means.
const HEURISTICS = L.Heuristic_NAMES.slice(0, L.Heuristic_Tightest);
const NO_OPTIONS: PathOptions = {};

const USUAL_WORDS = 1024;

const flag = (name: string, value: boolean | undefined): number =>
  value === undefined ? 0 : +checkBoolean(name, value);

export class Request {
  static #spare: Request | undefined;
  #words = new Int32Array(USUAL_WORDS);
  #doubles = new Float64Array(this.#words.buffer);
  #bytes = new Uint8Array(this.#words.buffer);
  #length = L.StagedRequest_WORDS;

  /** A request that no other call is filling, as one may be when a getter calls the library. */
  static borrow(): Request {
    const request = Request.#spare ?? new Request();
    Request.#spare = undefined;
    return request;
  }

  get needsSight(): boolean {
    return this.#bytes[L.StagedRequest_lineOfSight_u8] !== 0;
  }

  /** Stages a borrowed request and gives it back. */
  send(): number {
    Request.#spare = this;
    return this.stage();
  }

  /** Begins a new request. `known` names the options that the call takes. */
  setOptions(board: Board, options: PathOptions = NO_OPTIONS, known: readonly string[]): this {
    const {
      diagonals,
      heuristic,
      algorithm,
      metric,
      weight,
      within,
      lineOfSight,
      avoid,
      noStop,
      size: side,
      partial,
      anyAngle,
      mover,
      diagonalCost,
      turnCost,
      endsMove,
    } = checkOptions('options', options, known);
    const words = this.#words;
    words[L.StagedRequest_diagonals] = checkDiagonals(board, diagonals);
    words[L.StagedRequest_size] = side === undefined ? 1 : checkSize(board, side);
    words[L.StagedRequest_mover] = mover === undefined ? 0 : board.legend.checkMover('mover', mover);
    if (algorithm !== undefined) checkChoice('algorithm', algorithm, ALGORITHMS);
    words[L.StagedRequest_algorithm] = algorithm === 'astar' ? L.Algorithm_AStar : L.Algorithm_Auto;
    words[L.StagedRequest_heuristic] =
      heuristic === undefined ? L.Heuristic_Tightest : checkChoice('heuristic', heuristic, HEURISTICS);
    words[L.StagedRequest_metric] =
      metric === undefined ? L.Metric_Euclidean : checkChoice('metric', metric, L.Metric_NAMES);
    this.#bytes[L.StagedRequest_lineOfSight_u8] = flag('lineOfSight', lineOfSight);
    this.#bytes[L.StagedRequest_partial_u8] = flag('partial', partial);
    this.#bytes[L.StagedRequest_anyAngle_u8] = flag('anyAngle', anyAngle);
    this.#doubles[L.StagedRequest_weight_f64] =
      weight === undefined ? 1 : checkNumber('weight', weight, 1, Infinity);
    this.#doubles[L.StagedRequest_within_f64] =
      within === undefined ? -1 : checkNumber('within', within, 0, Infinity);
    this.#doubles[L.StagedRequest_diagonalCost_f64] = checkDiagonalCost(board, diagonalCost);
    this.#doubles[L.StagedRequest_turnCost_f64] =
      turnCost === undefined ? 0 : checkNumber('turnCost', turnCost, 0, MAX_COST);
    if (metric !== undefined) refuseOnHexes(board, 'metric');
    if (heuristic !== undefined && heuristic !== 'none') refuseOnHexes(board, `heuristic '${heuristic}'`);
    if (anyAngle) {
      refuseOnHexes(board, 'anyAngle');
      if (turnCost !== undefined) reject('turnCost', turnCost, 'left out with anyAngle');
      if (diagonalCost !== undefined) reject('diagonalCost', diagonalCost, 'left out with anyAngle');
    }
    if (weight === Infinity) reject('weight', weight, 'finite');
    if (heuristic === 'manhattan' && words[L.StagedRequest_diagonals] !== L.Diagonals_Never) {
      reject('heuristic', heuristic, `one that cannot overestimate diagonal steps, such as 'octile'`);
    }
    if (lineOfSight && within === undefined) {
      throw new GridstrikeError(
        'invalid-argument',
        'lineOfSight needs within. For any distance, pass within: Infinity.',
      );
    }

    this.#length = L.StagedRequest_WORDS;
    const avoided = avoid === undefined ? 0 : this.#append('avoid', avoid, board);
    const noStops = noStop === undefined ? 0 : this.#append('noStop', noStop, board);
    const deadEnds = endsMove === undefined ? 0 : this.#append('endsMove', endsMove, board);
    this.#words[L.StagedRequest_avoidCount] = avoided;
    this.#words[L.StagedRequest_noStopCount] = noStops;
    this.#words[L.StagedRequest_endsMoveCount] = deadEnds;
    this.#words[L.StagedRequest_goalCount] = 0;
    return this;
  }

  setStart(size: Size, start: Point, name = 'start'): this {
    this.#write(L.StagedRequest_start, name, start, size);
    return this;
  }

  /** Replaces any goals that the request had. */
  setGoal(size: Size, goal: Point | readonly Point[], name = 'goal'): this {
    this.#length -= 2 * this.#words[L.StagedRequest_goalCount];
    let count = 1;
    if (Array.isArray(goal)) {
      count = this.#append(name, goal, size) || reject(name, goal, 'a cell or an array of at least one');
    } else {
      this.#write(this.#extend(1), name, goal as Point, size);
    }
    this.#words[L.StagedRequest_goalCount] = count;
    return this;
  }

  /** Copies the request into the engine, and returns its address. */
  stage(): number {
    const words = this.#words;
    const address = stage(this.#length * 4);
    const { i32 } = heap();
    for (let word = 0, at = address >> 2; word < this.#length; word++) i32[at + word] = words[word];
    return address;
  }

  #write(at: number, name: string, point: Point, size: Size): void {
    const { x, y } = checkCell(name, point, size);
    this.#words[at] = x;
    this.#words[at + 1] = y;
  }

  #append(name: string, cells: Cells, size: Size): number {
    const { length } = checkList(name, cells);
    const flat = !Array.isArray(cells);
    if (flat && length % 2 === 1) reject(name, cells, 'x and y pairs, so of an even length');
    const count = flat ? length / 2 : length;
    if (count > MAX_CELLS) reject(`The count of ${name}`, count, `at most ${MAX_CELLS}`, 'limit');
    for (let cell = 0, at = this.#extend(count); cell < count; cell++, at += 2) {
      const x = flat ? cells[2 * cell] : cells[cell]?.x;
      const y = flat ? cells[2 * cell + 1] : cells[cell]?.y;
      if (isPlace(x, size.width) && isPlace(y, size.height)) {
        this.#words[at] = x;
        this.#words[at + 1] = y;
      } else if (flat) {
        checkPlace(`${name}[${2 * cell}]`, x, size.width);
        checkPlace(`${name}[${2 * cell + 1}]`, y, size.height);
      } else {
        this.#write(at, `${name}[${cell}]`, cells[cell], size);
      }
    }
    return count;
  }

  /** Makes room for more cells, and returns where they go. */
  #extend(cells: number): number {
    const at = this.#length;
    if (at + 2 * cells > this.#words.length) {
      const words = allocateResult('the cells', () => new Int32Array(at + 2 * cells + USUAL_WORDS));
      words.set(this.#words.subarray(0, at));
      this.#words = words;
      this.#doubles = new Float64Array(words.buffer);
      this.#bytes = new Uint8Array(words.buffer);
    }
    this.#length += 2 * cells;
    return at;
  }
}
