import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { BLOCKED, Grid, init, memoryUsage } from 'gridstrike';
import { createPool } from 'gridstrike/worker';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../support/random.js';
import { expectRejection, poolFor } from './support.js';

beforeAll(init);

const at = (x, y) => ({ x, y });

function weightedGrid(side, random) {
  const costs = Array.from({ length: side * side }, () => (random() < 0.2 ? BLOCKED : 1 + random.int(4)));
  return Grid.fromCosts(side, side, costs);
}

function randomRequests(count, side, random) {
  const cell = () => at(random.int(side), random.int(side));
  return Array.from({ length: count }, () => ({ start: cell(), goal: cell() }));
}

describe('answers', () => {
  test("are the grid's own, methods included", async () => {
    const grid = weightedGrid(24, seededRandom(1));
    const [start, goal] = [at(0, 0), at(23, 23)];
    for (const { x, y } of [start, goal, at(20, 20)])
      grid.fillRect(Math.min(x, 20), Math.min(y, 20), 4, 4, 1);
    grid.addLink(at(1, 1), at(20, 20), { cost: 0.5, oneWay: true });
    const pool = await poolFor(grid);
    const options = { diagonals: 'no-corners', avoid: new Int32Array([1, 0]) };

    const path = await pool.findPath(start, [at(23, 20), goal], options);
    expect(path).toStrictEqual(grid.findPath(start, [at(23, 20), goal], options));
    expect(path.links).toHaveLength(1);
    expect(path.points[0]).toEqual(start);
    expect(grid.findPath(start, start, undefined, path)).toBe(path);

    const range = await pool.movementRange(start, 6, options);
    expect(range.points).toEqual(grid.movementRange(start, 6, options).points);

    const field = await pool.flowField(goal, options);
    expect(field).toStrictEqual(grid.flowField(goal, options));
    expect(field.next(at(1, 1))).toEqual(at(20, 20));
  });

  test('a field is stale after an edit, even one made while it was on its way', async () => {
    const grid = new Grid(8, 8);
    const pool = await poolFor(grid);
    const early = pool.flowField(at(0, 0));
    grid.setCost(3, 3, 2);
    const late = await pool.flowField(at(0, 0));
    expect([(await early).stale, late.stale]).toEqual([true, false]);
  });

  test('a batch keeps its order and reports its progress, prepared or not', async () => {
    const random = seededRandom(2);
    const grid = weightedGrid(48, random);
    const pool = await poolFor(grid, 3);
    const requests = randomRequests(301, 48, random);
    const costs = grid.findPaths(requests).map(({ cost }) => cost);

    const onProgress = vi.fn();
    expect((await pool.findPaths(requests, {}, { onProgress })).map(({ cost }) => cost)).toEqual(costs);
    const done = onProgress.mock.calls.map(([count]) => count);
    expect(done).toEqual([...new Set(done)].sort((a, b) => a - b));
    expect(done.length).toBeGreaterThan(3);
    expect(onProgress).toHaveBeenLastCalledWith(301, 301);

    await pool.prepare();
    expect((await pool.findPaths(requests)).map(({ cost }) => cost)).toEqual(costs);
    expect(await pool.findPaths([])).toEqual([]);
  });

  test('arguments are read when the call is made, from any object with x and y', async () => {
    const pool = await poolFor(new Grid(9, 2), 1);
    const sprite = { x: 0, y: 0, draw() {} };
    const avoid = [at(1, 0)];
    const paths = [1, 2, 3].map(() => pool.findPath(sprite, at(8, 0), { avoid }));
    [sprite.x, avoid[0].x] = [7, 0];
    expect((await Promise.all(paths)).map(({ cost }) => cost)).toEqual([10, 10, 10]);
  });
});

describe('edits', () => {
  const SIDE = 8;
  const place = fc.nat(SIDE - 2);
  const cell = fc.record({ x: place, y: place });
  const cost = fc.constantFrom(BLOCKED, 1, 2, 5);
  const ends = fc.tuple(cell, cell).filter(([a, b]) => a.x !== b.x || a.y !== b.y);
  const call = (name, ...args) => fc.tuple(fc.constant(name), fc.tuple(...args));
  const two = fc.constant(2);
  const edit = fc.oneof(
    call('setCost', place, place, cost),
    call('fillRect', place, place, two, two, cost),
    call('setCosts', place, place, two, two, fc.tuple(cost, cost, cost, cost)),
    call('setOpaque', place, place, fc.constantFrom(true, false, null)),
    fc.tuple(ends, fc.boolean()).map(([pair, oneWay]) => ['addLink', [...pair, { oneWay }]]),
  );
  const sight = fc.constantFrom({}, { within: 20, lineOfSight: true });
  const step = fc.oneof(edit, call('findPath', cell, cell, sight), call('unlink'), call('wait'));

  test('every search sees exactly the edits made before it', async () => {
    const property = fc.asyncProperty(
      fc.array(edit, { minLength: 20, maxLength: 40 }),
      fc.array(step, { minLength: 300, maxLength: 400 }),
      async (before, steps) => {
        const grid = new Grid(SIDE, SIDE);
        for (const [name, args] of before) grid[name](...args);
        const pool = await createPool(grid, { workers: 3 });
        const [expected, pending] = [[], []];
        for (const [name, args] of steps) {
          if (name === 'wait') await new Promise(setImmediate);
          else if (name === 'unlink')
            for (const { from, to } of grid.getLinks().slice(0, 2)) grid.removeLink(from, to);
          else if (name !== 'findPath') grid[name](...args);
          else {
            expected.push(grid.findPath(...args).cost);
            pending.push(pool.findPath(...args));
          }
        }
        const paths = await Promise.all(pending).finally(() => pool.dispose());
        expect(paths.map(({ cost }) => cost)).toEqual(expected);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true });
  });

  test('an opaque wall that was set before the pool began stays opaque when opened', async () => {
    const grid = new Grid(5, 1);
    grid.setCost(2, 0, BLOCKED);
    grid.setOpaque(2, 0, true);
    const pool = await poolFor(grid);
    grid.setCost(2, 0, 1);
    expect((await pool.findPath(at(0, 0), at(4, 0), { within: 9, lineOfSight: true })).cost).toBe(2);
  });

  test('edits made while a pool starts arrive, and pools on one grid are independent', async () => {
    const grid = new Grid(3, 1);
    const starting = [poolFor(grid, 1), poolFor(grid, 1)];
    grid.setCost(1, 0, 5);
    const [first, second] = await Promise.all(starting);
    expect((await first.findPath(at(0, 0), at(2, 0))).cost).toBe(6);
    first.dispose();
    grid.setCost(2, 0, 3);
    expect((await second.findPath(at(0, 0), at(2, 0))).cost).toBe(8);
  });
});

describe('stopping', () => {
  test('an aborted batch rejects with the reason and drops the rest of its work', async () => {
    const random = seededRandom(4);
    const pool = await poolFor(weightedGrid(32, random), 1);
    const posted = vi.spyOn(MessagePort.prototype, 'postMessage');
    onTestFinished(() => posted.mockRestore());
    const controller = new AbortController();
    const onProgress = vi.fn(() => controller.abort('enough'));
    const batch = pool.findPaths(
      randomRequests(80, 32, random),
      {},
      { signal: controller.signal, onProgress },
    );
    await expect(batch).rejects.toBe('enough');

    expect((await pool.movementRange(at(0, 0), 0)).costs.length).toBeLessThan(2);
    expect(onProgress).toHaveBeenCalledOnce();
    // Of the batch's eight parts, the one that reported and the one already sent; then the range.
    expect(posted).toHaveBeenCalledTimes(3);
  });

  test('a signal stops only its own request', async () => {
    const pool = await poolFor(new Grid(4, 1), 1);
    const controller = new AbortController();
    const ask = (control) => pool.findPath(at(0, 0), at(3, 0), {}, control);
    const requests = [ask({ signal: controller.signal }), ask(), ask({ signal: AbortSignal.abort() })];
    controller.abort();
    const results = await Promise.allSettled(requests);
    expect(results.map(({ value, reason }) => value?.cost ?? reason.name)).toEqual([
      'AbortError',
      3,
      'AbortError',
    ]);
  });

  test('an error thrown by onProgress rejects the batch', async () => {
    const pool = await poolFor(new Grid(4, 4));
    const onProgress = () => JSON.parse('{');
    await expect(pool.findPaths(randomRequests(9, 4, seededRandom(5)), {}, { onProgress })).rejects.toThrow(
      SyntaxError,
    );
  });

  test('disposal rejects what is under way, waiting and yet to come, and leaves the grid usable', async () => {
    const grid = new Grid(4, 1);
    const pool = await poolFor(grid, 1);
    const ask = () => expectRejection(pool.findPath(at(0, 0), at(3, 0)), 'disposed');
    const asked = [ask(), ask()];
    grid.setCost(1, 0, 2);
    pool[Symbol.dispose]();
    await Promise.all([...asked, ask(), expectRejection(pool.prepare(), 'disposed')]);
    grid.setCost(2, 0, 2);
    expect(grid.findPath(at(0, 0), at(3, 0)).cost).toBe(5);
  });

  test('a pool outlives its grid, and does not hold its memory', async () => {
    const grid = new Grid(512, 512);
    const pool = await poolFor(grid, 1);
    const { used } = memoryUsage();
    grid.dispose();
    expect(memoryUsage().used).toBeLessThan(used - 512 * 512 * 4);
    expect((await pool.findPath(at(0, 0), at(3, 0))).cost).toBe(3);
  });

  test('a worker that dies fails the pool instead of hanging it', async () => {
    const started = new Promise((done) => process.once('worker', done));
    const pool = await poolFor(new Grid(4, 1), 1);
    await (await started).terminate();
    await expectRejection(pool.findPath(at(0, 0), at(3, 0)), 'disposed', /worker of this pool has stopped/);
  });

  test('a pool keeps Node running only while it has work', () => {
    const script = `
      import { Grid, init } from 'gridstrike';
      import { createPool } from 'gridstrike/worker';
      await init();
      const pool = await createPool(new Grid(200, 200));
      pool.flowField({ x: 0, y: 0 }).then((field) => console.log(String(field.distance.at(-1))));`;
    const options = { cwd: import.meta.dirname, encoding: 'utf8', timeout: 30_000 };
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], options)).toBe('398\n');
  });
});

test('bad arguments are refused as the grid refuses them, and the pool goes on', async () => {
  const grid = new Grid(4, 4);
  const pool = await poolFor(grid, 1);
  const cell = at(0, 0);
  const refusals = [
    [() => createPool({}), 'invalid-argument', /grid is an object/],
    [() => createPool(grid, { workers: 0 }), 'invalid-argument', /workers is 0/],
    [() => createPool(grid, { workerUrl: 3 }), 'invalid-argument', /workerUrl is 3/],
    [() => createPool(grid, { size: 2 }), 'invalid-argument', /no setting "size"/],
    [() => pool.findPath(at(9, 0), cell), 'out-of-bounds', /start\.x is 9/],
    [() => pool.findPath(cell, []), 'invalid-argument', /goal is an array of 0/],
    [() => pool.findPath(cell, cell, { diagonals: true }), 'invalid-argument', /diagonals is true/],
    [() => pool.findPath(cell, cell, {}, { signal: 1 }), 'invalid-argument', /signal is 1/],
    [() => pool.findPaths([{ start: cell, goal: cell }, null]), 'invalid-argument', /requests\[1\] is null/],
    [() => pool.findPaths([], {}, { onProgress: 1 }), 'invalid-argument', /onProgress is 1/],
    [() => pool.flowField(cell, { within: 1 }), 'invalid-argument', /no setting "within"/],
    [() => pool.movementRange(cell, NaN), 'invalid-argument', /budget is NaN/],
    [() => pool.prepare({ diagonals: 'some' }), 'invalid-argument', /diagonals is "some"/],
  ];
  for (const [call, code, message] of refusals) await expectRejection(call(), code, message);
  expect((await pool.findPath(cell, at(3, 3))).cost).toBe(6);
});
