import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import * as gridstrike from 'gridstrike';
import { results, spoil } from './spoil.js';

const { Grid, GridstrikeError, TargetIndex, World } = gridstrike;
const CLASSES = Object.entries({ Grid, TargetIndex, World });
/** All but those that a test calls for itself, so a new function fails the test until some move uses it. */
const FUNCTIONS = Object.keys(gridstrike).filter((name) => /^(?!init$|memoryUsage$)[a-z]/.test(name));
/** Any value is a cell of `fromRows`. */
const TAKES_ANYTHING = ['Grid.fromRows'];

/** Everything that a result holds, as text. */
export function fingerprint(value) {
  if (typeof value !== 'object' || value === null) return value;
  return ArrayBuffer.isView(value) ? value.join() : `{${Object.values(value).map(fingerprint)}}`;
}

export function assertRefused(call, code, describe = () => String(call)) {
  try {
    call();
  } catch (error) {
    if (error instanceof GridstrikeError && (!code || error.code === code)) return;
    assert.fail(`${describe()} threw ${error.name} ${error.code}: ${error.message}`);
  }
  assert.fail(`${describe()} was accepted`);
}

/**
 * Stands between a test and every public method. It counts calls, and now and then first makes the same call with
 * one bad value, which must be refused. What follows in the test then shows that nothing changed.
 */
export class Watcher {
  /** By method: how many `calls`, and how many of them were `spoilt`. */
  tally = new Map();
  /** The package's functions, watched like its methods. */
  functions = {};
  /** Without one, calls pass straight through. */
  random;
  /** Makes each good call. */
  perform = (call) => call();
  #inside = false;

  constructor() {
    const grid = new Grid(1, 1);
    const cell = { x: 0, y: 0 };
    const owners = [
      ['Search', Object.getPrototypeOf(grid.startSearch(cell, cell))],
      ['FlowField', Object.getPrototypeOf(grid.flowField(cell))],
      ['MovementRange', Object.getPrototypeOf(grid.movementRange(cell, 0))],
      ...CLASSES.flatMap(([label, Class]) => [
        [label, Class],
        [label, Class.prototype],
      ]),
    ];
    grid.dispose();
    for (const [label, owner] of owners) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (typeof value === 'function' && name !== 'constructor' && name !== 'fill')
          owner[name] = this.#watch(`${label}.${name}`, value);
      }
    }
    for (const name of FUNCTIONS) this.functions[name] = this.#watch(name, gridstrike[name]);
    // Each space has methods of its own.
    const { space } = this.functions;
    this.functions.space = (options) =>
      Object.fromEntries(
        Object.entries(space(options)).map(([name, method]) => [name, this.#watch(`Space.${name}`, method)]),
      );
    for (const [label, Class] of CLASSES)
      this.functions[`new${label}`] = this.#watch(`new ${label}`, (...args) => new Class(...args));
  }

  total(what) {
    return [...this.tally.values()].reduce((sum, counts) => sum + counts[what], 0);
  }

  #watch(name, method) {
    const counts = this.tally.get(name) ?? { calls: 0, spoilt: 0 };
    this.tally.set(name, counts);
    const watched = (self, args) => {
      if (this.#inside || !this.random) return method.apply(self, args);
      this.#inside = true;
      try {
        if (this.random() < 0.25 && !TAKES_ANYTHING.includes(name)) this.#misuse(name, method, self, args);
        counts.calls++;
        return this.perform(() => method.apply(self, args), name);
      } finally {
        this.#inside = false;
      }
    };
    return function (...args) {
      return watched(this, args);
    };
  }

  #misuse(name, method, self, args) {
    const spoilt = spoil(this.random, name, args);
    if (!spoilt) return;
    const counts = this.tally.get(name);
    counts.calls++;
    counts.spoilt++;
    const given = args.filter((value) => results.has(value));
    const state = () => fingerprint(given) + (self instanceof World ? hashIfAlive(self) : '');
    const describe = () => `${spoilt.where} = ${inspect(spoilt.bad)}`;
    const before = state();
    assertRefused(() => method.apply(self, spoilt.copy), undefined, describe);
    if (state() !== before) assert.fail(`${describe()} changed something`);
  }
}

function hashIfAlive(world) {
  try {
    return world.hash();
  } catch (error) {
    return error.code === 'disposed' ? '' : assert.fail(error);
  }
}
