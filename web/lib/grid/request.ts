// Checks a question's arguments and lays them out as cpp/bindings/path.cpp reads them. That happens in memory of
// our own, so that a bad argument is found before the engine is touched and a search can keep its request.
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkList,
  checkNumber,
  checkOptions,
  reject,
} from '../../common/check.js';
import { MAX_CELLS, MAX_SIDE } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import type { Point } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { stage } from '../engine/staging.js';
import { allocateResult } from '../engine/status.js';
import { checkCell, checkPlace, isPlace, type Size } from './cells.js';
import type { Cells, Diagonals, PathOptions } from './options.js';

export const MOVER_OPTIONS = ['diagonals', 'size'];
export const FIELD_OPTIONS = [...MOVER_OPTIONS, 'avoid'];
export const RANGE_OPTIONS = [...FIELD_OPTIONS, 'noStop'];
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
];

const DIAGONALS: Diagonals[] = ['never', 'no-corners', 'one-corner', 'always'];
const ALGORITHMS = ['auto', 'astar'];
const HEURISTICS = ['manhattan', 'euclidean', 'octile', 'none'];
const METRICS = ['euclidean', 'manhattan', 'chebyshev'];
const NO_OPTIONS: PathOptions = {};

const AVOID_COUNT = 2;
const NO_STOP_COUNT = 3;
const GOAL_COUNT = 4;
const HEADER_WORDS = 16;
const USUAL_WORDS = 1024;

/** The engine's number for a rule. */
export function checkDiagonals(diagonals: Diagonals | undefined): number {
  return diagonals === undefined ? 0 : checkChoice('diagonals', diagonals, DIAGONALS);
}

const flag = (name: string, value: boolean | undefined): number =>
  value === undefined ? 0 : +checkBoolean(name, value);

export class Request {
  #words = new Int32Array(USUAL_WORDS);
  #doubles = new Float64Array(this.#words.buffer);
  #length = HEADER_WORDS;

  /** Begins a new request. `known` names the options that the call takes. */
  setOptions(size: Size, options: PathOptions = NO_OPTIONS, known: readonly string[]): this {
    const { diagonals, heuristic, algorithm, metric, weight, within, lineOfSight, avoid, noStop } =
      checkOptions('options', options, known);
    const words = this.#words;
    words[5] = checkDiagonals(diagonals);
    words[6] = options.size === undefined ? 1 : checkInteger('size', options.size, 1, MAX_SIDE);
    words[7] = algorithm === undefined ? 0 : checkChoice('algorithm', algorithm, ALGORITHMS);
    words[8] = heuristic === undefined ? HEURISTICS.length : checkChoice('heuristic', heuristic, HEURISTICS);
    words[9] = metric === undefined ? 0 : checkChoice('metric', metric, METRICS);
    words[10] =
      flag('lineOfSight', lineOfSight) |
      (flag('partial', options.partial) << 8) |
      (flag('anyAngle', options.anyAngle) << 16);
    this.#doubles[6] = weight === undefined ? 1 : checkNumber('weight', weight, 1, Infinity);
    this.#doubles[7] = within === undefined ? -1 : checkNumber('within', within, 0, Infinity);
    if (weight === Infinity) reject('weight', weight, 'finite');
    if (heuristic === 'manhattan' && words[5] !== 0) {
      reject('heuristic', heuristic, `one that cannot overestimate diagonal steps, such as 'octile'`);
    }
    if (lineOfSight && within === undefined) {
      throw new GridstrikeError(
        'invalid-argument',
        'lineOfSight needs within. For any distance, pass within: Infinity.',
      );
    }

    this.#length = HEADER_WORDS;
    const avoided = avoid === undefined ? 0 : this.#append('avoid', avoid, size);
    const noStops = noStop === undefined ? 0 : this.#append('noStop', noStop, size);
    this.#words[AVOID_COUNT] = avoided;
    this.#words[NO_STOP_COUNT] = noStops;
    this.#words[GOAL_COUNT] = 0;
    return this;
  }

  setStart(size: Size, start: Point, name = 'start'): this {
    this.#write(0, name, start, size);
    return this;
  }

  /** Replaces any goals that the request had. */
  setGoal(size: Size, goal: Point | readonly Point[], name = 'goal'): this {
    this.#length -= 2 * this.#words[GOAL_COUNT];
    let count = 1;
    if (Array.isArray(goal)) {
      count = this.#append(name, goal, size) || reject(name, goal, 'a cell or an array of at least one');
    } else {
      this.#write(this.#extend(1), name, goal as Point, size);
    }
    this.#words[GOAL_COUNT] = count;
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
    }
    this.#length += 2 * cells;
    return at;
  }
}
