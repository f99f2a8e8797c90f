import assert from 'node:assert/strict';
import { ReferenceMap } from '../../reference/map.js';
import { FEATURES, TwinMaps } from '../../support/random-maps.js';
import { seededRandom } from '../../support/random.js';
import { results } from './spoil.js';
import { fingerprint } from './watcher.js';

/** The objects that one random program has made, each beside its reference. Disposed ones stay, to be misused. */
export class Session {
  grids = [];
  searches = [];
  fields = [];
  indexes = [];
  worlds = [];
  disposed = [];
  #held = [];
  #spare = new Map();

  constructor(seed, api) {
    this.random = seededRandom(seed);
    this.api = api;
  }

  /** One of several functions, by name, is called with this session. */
  playOneOf(moves, ...args) {
    return this.random.pick(Object.values(moves))(this, ...args);
  }

  maybe(...values) {
    return this.random() < 0.5 ? undefined : this.random.pick(values);
  }

  several(most, make) {
    return Array.from({ length: this.random.int(most + 1) }, make);
  }

  addGrid(allowed = FEATURES) {
    const { random } = this;
    const features =
      random() < 0.3 ? [] : allowed.filter((feature) => random() < (feature === 'hexes' ? 0.25 : 0.6));
    const twins = new TwinMaps(random, {
      features,
      maxSide: random() < 0.02 ? 20 : 7,
      links: random.pick([0, 0, 2]),
    });
    this.grids.push(twins);
    return twins;
  }

  /** Adds a grid that should equal `twins`, and that is edited apart from it from now on. */
  addCopy(twins, grid, { costsOnly = false } = {}) {
    const { width, height, costs, topology } = twins.map;
    const map = costsOnly ? new ReferenceMap(width, height, costs, topology) : twins.map.copy();
    const copy = Object.assign(Object.create(TwinMaps.prototype), twins, {
      grid,
      map,
      preparedFor: undefined,
    });
    this.grids.push(copy);
    return copy;
  }

  someGrid() {
    return this.random.pick(this.grids) ?? this.addGrid();
  }

  someSquareGrid() {
    const squares = this.grids.filter(({ onHexes }) => !onHexes);
    return this.random.pick(squares) ?? this.addGrid(FEATURES.filter((feature) => feature !== 'hexes'));
  }

  dispose(object) {
    if (this.random() < 0.5) object.dispose();
    else object[Symbol.dispose]();
    this.disposed.push(object);
  }

  take(list) {
    return list.splice(this.random.int(list.length), 1)[0];
  }

  /** Calls `make` with or without an earlier result as `out`. Some results are held, and must never change. */
  result(kind, make) {
    const out = this.maybe(this.#spare.get(kind));
    const result = make(out);
    if (out) assert.equal(result, out);
    results.add(result);
    this.#spare.delete(kind);
    if (this.random() < 0.1) this.#held.push([result, fingerprint(result)]);
    else this.#spare.set(kind, result);
    return result;
  }

  end() {
    const alive = [...this.grids.map(({ grid }) => grid), ...this.indexes.map(({ index }) => index)];
    alive.push(...this.worlds.map(({ world }) => world));
    while (alive.length > 0) this.dispose(this.take(alive));
    for (const [result, before] of this.#held) assert.equal(fingerprint(result), before);
  }
}

export function assertSameList(actual, expected) {
  assert.equal(actual.join(), expected.join());
}
