// The random programs again, on a host that refuses to grow the memory or grows it in the middle of a call.
import { init } from 'gridstrike';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { Ballast, isOutOfMemory } from './ballast.js';
import { play } from './play.js';
import { Watcher } from './watcher.js';

const CALLS = Number(process.env.MODEL_CALLS ?? 18_000);
const FIRST_SEED = Number(process.env.MODEL_SEED ?? 0);
/** More than any call on these small objects needs. */
const PAGES_A_GROWTH = 8;
const MOST_GROWTHS = 300;

test(
  'a call that runs out of memory can be made again, and growth harms nothing',
  { timeout: 0 },
  async () => {
    await init();
    const [watcher, ballast, random] = [new Watcher(), new Ballast(), seededRandom(FIRST_SEED)];
    const refused = new Map();
    let [mayGrow, growths] = [true, 0];
    const { grow } = WebAssembly.Memory.prototype;
    const refusal = new RangeError('No more memory.');
    onTestFinished(() => Object.assign(WebAssembly.Memory.prototype, { grow }));
    WebAssembly.Memory.prototype.grow = function () {
      if (!mayGrow) throw refusal;
      growths++;
      return grow.call(this, PAGES_A_GROWTH);
    };

    watcher.perform = (call, name) => {
      if (random() < 0.7) return call();
      mayGrow = false;
      ballast.fill(256);
      mayGrow = growths < MOST_GROWTHS && random() < 0.03;
      try {
        // Memory comes back a little at a time, so that each of a call's allocations gets its turn to fail.
        for (let tries = 0; tries < 100; tries++) {
          try {
            return call();
          } catch (error) {
            if (!isOutOfMemory(error)) throw error;
            refused.set(name, (refused.get(name) ?? 0) + 1);
            ballast.release(1 + (tries >> 2));
          }
        }
        throw new Error(`${name} never found the memory`);
      } finally {
        mayGrow = true;
        ballast.release(4);
      }
    };
    const failures = [];
    for (let seed = FIRST_SEED; watcher.total('calls') < CALLS && failures.length < 10; seed++) {
      const failure = play(watcher, seed, ballast);
      if (failure) failures.push(failure);
    }
    if (process.env.MODEL_CALLS)
      console.log(`${watcher.total('calls')} calls, ${growths} growths`, [...refused].join(' '));
    expect(failures).toEqual([]);
    expect(growths).toBeGreaterThan(20);
    expect(refused.size).toBeGreaterThan(10);
  },
);
