import { checkNumber, checkObject, checkOptions, describe, isList, reject } from '../../common/check.js';
import { MAX_MOVERS, MAX_NAME_LENGTH, MAX_TERRAINS } from '../../common/constants.js';
import { GridstrikeError } from '../../common/error.js';
import { checkCost } from './cells.js';

/** What a kind of unit makes of terrain and heights. */
export interface MoverSettings {
  /** What each terrain multiplies a cell's cost by, or `BLOCKED`. */
  terrain?: Readonly<Record<string, number>>;
  /** The same for any other terrain, and for none. Defaults to 1. */
  otherwise?: number;
  /** The most that it can go up in one step. Defaults to `Infinity`. */
  maxClimb?: number;
  /** The most that it can go down in one step. Defaults to `Infinity`. */
  maxDrop?: number;
}

interface Rule {
  maxClimb: number;
  maxDrop: number;
  otherwise: number;
  factors: Map<string, number>;
}

export function checkName(what: string, name: unknown): string {
  if (typeof name !== 'string' || name === '')
    return reject(what, name, 'a name: a string that is not empty');
  return name.length <= MAX_NAME_LENGTH
    ? name
    : reject(what, name, `at most ${MAX_NAME_LENGTH} long`, 'limit');
}

export function checkRule(settings: MoverSettings): Rule {
  const {
    terrain = {},
    otherwise = 1,
    maxClimb = Infinity,
    maxDrop = Infinity,
  } = checkOptions('options', settings, ['terrain', 'otherwise', 'maxClimb', 'maxDrop']);
  const expected = 'an object of factors, like { forest: 2 }';
  if (isList(checkObject('terrain', terrain, expected)) || terrain instanceof Map)
    reject('terrain', terrain, expected);
  const factors = Object.entries(terrain).map(([name, factor]): [string, number] => [
    checkName('A key of terrain', name),
    checkCost(`terrain[${describe(name)}]`, factor),
  ]);
  return {
    maxClimb: checkNumber('maxClimb', maxClimb, 0, Infinity),
    maxDrop: checkNumber('maxDrop', maxDrop, 0, Infinity),
    otherwise: checkCost('otherwise', otherwise),
    factors: new Map(factors),
  };
}

function withNames(what: string, known: readonly string[], names: Iterable<string>, most: number): string[] {
  const all = [...new Set([...known, ...names])];
  if (all.length <= most) return all;
  throw new GridstrikeError(
    'limit',
    `A grid holds at most ${most} ${what}, so there is no room for ${describe(all[most])}.`,
  );
}

/** A grid's terrains and movers, which the engine knows by their places from 1. It never changes. */
export class Legend {
  readonly terrains: readonly string[];
  readonly movers: readonly string[];
  readonly #rules: readonly Rule[];

  constructor(terrains: readonly string[] = [], movers: readonly string[] = [], rules: readonly Rule[] = []) {
    this.terrains = terrains;
    this.movers = movers;
    this.#rules = rules;
  }

  /** From the words that docs/snapshots.md defines. */
  static read(words: Uint32Array): Legend {
    const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    let at = 2;
    const readName = (): string => String.fromCharCode(...words.subarray(at + 1, (at += 1 + words[at])));
    const terrains = Array.from({ length: words[0] ?? 0 }, readName);
    const rules: Rule[] = [];
    const movers = Array.from({ length: words[1] ?? 0 }, () => {
      const name = readName();
      const [maxClimb, maxDrop, otherwise, ...factors] = floats.subarray(at, (at += 3 + terrains.length));
      rules.push({
        maxClimb,
        maxDrop,
        otherwise,
        factors: new Map(terrains.map((key, i) => [key, factors[i]])),
      });
      return name;
    });
    return new Legend(terrains, movers, rules);
  }

  toWords(): Uint32Array {
    const { terrains, movers } = this;
    const letters = [...terrains, ...movers].reduce((sum, name) => sum + 1 + name.length, 0);
    const words = new Uint32Array(2 + letters + movers.length * (3 + terrains.length));
    const floats = new Float32Array(words.buffer);
    words.set([terrains.length, movers.length]);
    let at = 2;
    const writeName = (name: string): void => {
      words[at++] = name.length;
      for (let unit = 0; unit < name.length; unit++) words[at++] = name.charCodeAt(unit);
    };
    terrains.forEach(writeName);
    const places = new Map(terrains.map((name, place) => [name, place]));
    this.#rules.forEach(({ maxClimb, maxDrop, otherwise, factors }, mover) => {
      writeName(movers[mover]);
      floats.set([maxClimb, maxDrop], at);
      floats.fill(otherwise, at + 2, at + 3 + terrains.length);
      for (const [name, factor] of factors) floats[at + 3 + places.get(name)!] = factor;
      at += 3 + terrains.length;
    });
    return words;
  }

  /** Itself if it has them all. */
  withTerrains(names: readonly string[]): Legend {
    if (names.every((name) => this.terrains.includes(name))) return this;
    return new Legend(withNames('terrains', this.terrains, names, MAX_TERRAINS), this.movers, this.#rules);
  }

  withMover(name: string, rule: Rule): Legend {
    const movers = withNames('movers', this.movers, [name], MAX_MOVERS);
    const rules = movers.map((other, place) => (other === name ? rule : this.#rules[place]));
    return new Legend(this.withTerrains([...rule.factors.keys()]).terrains, movers, rules);
  }

  /** The engine's number for a mover, which is 0 for none. */
  checkMover(what: string, mover: string | null | undefined): number {
    if (mover === undefined || mover === null) return 0;
    const known = (): string => this.movers.slice(0, 8).map(describe).join(', ') || 'none yet';
    return this.movers.indexOf(mover) + 1 || reject(what, mover, `a name given to defineMover (${known()})`);
  }
}
