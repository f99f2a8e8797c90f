import * as library from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { playGoldenScene } from '../../support/golden-world.js';
import { ofType, openWorld, own, ranks, run, ticksToArrive, told } from './support.js';

const { BLOCKED, circle, GridstrikeError, memoryUsage, World } = library;
const battle = (ticks) => own(playGoldenScene(library, ticks));

describe('snapshot(out)', () => {
  test('refills a buffer that has room, and gives the exact length', () => {
    const world = battle(10);
    const room = new Uint8Array(1 << 20).fill(255);
    let bytes = room;
    for (let round = 0; round < 5; round++) {
      run(world, 40);
      bytes = world.snapshot(bytes);
      expect(bytes.buffer === room.buffer, 'the same buffer').toBe(true);
      expect(Buffer.compare(bytes, world.snapshot())).toBe(0);
    }
  });

  test('makes a new buffer when there is no room', () => {
    const world = battle(10);
    const small = new Uint8Array(16).fill(7);
    expect(Buffer.compare(world.snapshot(small), world.snapshot())).toBe(0);
    expect(small).toEqual(new Uint8Array(16).fill(7));
  });

  test.each([100, 1 << 19])('leaves alone what lies around a view of %d bytes', (length) => {
    const world = battle(10);
    const arena = new Uint8Array(1 << 20).fill(7);
    expect(Buffer.compare(world.snapshot(arena.subarray(3, 3 + length)), world.snapshot())).toBe(0);
    expect([...arena.subarray(0, 3)]).toEqual([7, 7, 7]);
    expect(arena.subarray(3 + length).every((byte) => byte === 7)).toBe(true);
  });

  test.each([[[]], ['bytes'], [7], [new Float32Array(4)]])('refuses %o', (out) => {
    expectError(() => battle(0).snapshot(out), 'invalid-argument', /out/);
  });
});

describe('load', () => {
  test('rolls back again and again, and the same ticks follow', () => {
    const [world, steady] = [battle(0), battle(0)];
    let saved;
    for (let round = 0; round < 30; round++) {
      saved = world.snapshot(saved);
      world.grid.fillRect(5 + round, 8, 2, 6, BLOCKED);
      world.remove(1 + round);
      world.moveTo(ranks(world, 5, { x: 9, y: 9 }), { x: 40, y: 20 });
      run(world, round % 7);
      world.load(saved);
      expect(world.hash()).toBe(steady.hash());
      expect(told(run(world, 10)).join()).toBe(told(run(steady, 10)).join());
      expect(world.hash()).toBe(steady.hash());
    }
  });

  test('edits the same grid, whose own queries follow', () => {
    const world = openWorld(20, 10);
    const { grid } = world;
    const [from, to] = [
      { x: 0, y: 0 },
      { x: 19, y: 0 },
    ];
    grid.setCost(3, 9, 2.5);
    grid.setOpaque(4, 9, true);
    grid.addLink({ x: 0, y: 9 }, { x: 1, y: 7 }, { cost: 30, oneWay: true });
    const contents = () => [grid.toCosts(), grid.getLinks(), grid.isOpaque(4, 9), grid.isOpaque(5, 9)];
    const [saved, before] = [world.snapshot(), contents()];
    grid.fillRect(10, 0, 1, 10, BLOCKED);
    grid.setOpaque(4, 9, null);
    grid.setOpaque(5, 9, true);
    grid.removeLink({ x: 0, y: 9 }, { x: 1, y: 7 });
    grid.addLink({ x: 2, y: 2 }, { x: 5, y: 5 });
    grid.prepare();
    const field = grid.flowField(to);
    expect(grid.isConnected(from, to)).toBe(false);
    world.load(saved);
    expect(world.grid).toBe(grid);
    expect(contents()).toEqual(before);
    expect([grid.isConnected(from, to), grid.findPath(from, to).cost, field.stale]).toEqual([true, 19, true]);
  });

  test('another world on the grid follows, and keeps its units', () => {
    const world = openWorld(20, 10);
    const other = own(new World(world.grid));
    const saved = world.snapshot();
    world.grid.fillRect(10, 0, 1, 10, BLOCKED);
    const [id] = ranks(other, 1, { x: 2, y: 5 });
    other.moveTo(id, { x: 18, y: 5 });
    expect(ofType(run(other, 10), 'blocked')).toHaveLength(1);
    world.load(saved);
    expect(ticksToArrive(other, id, 200)).toBeLessThan(200);
  });

  test('restores the tick and the id counter, and reports nothing', () => {
    const world = openWorld(20, 10);
    world.add({ x: 5, y: 5, team: 0, weapon: { shape: circle({ radius: 3 }) } });
    const inside = world.add({ x: 6, y: 5, team: 1 });
    world.step();
    const saved = world.snapshot();
    const later = world.add({ x: 4, y: 5, team: 1 });
    world.step();
    world.remove(inside);
    world.load(saved.slice().buffer);
    expect([world.tick, world.count, world.get(later), world.get(inside).x]).toEqual([1, 2, undefined, 6]);
    expect([...world.query(circle({ radius: 1.5 }), { x: 5, y: 5, team: 0 }).attack]).toEqual([inside]);
    expect(run(world, 5)).toEqual([]);
    expect(world.add({ x: 15, y: 5 })).toBe(later);
  });

  test('works within onTick, and the frame shows the loaded units', () => {
    const world = openWorld(20, 10);
    ranks(world, 20, { x: 2, y: 2 });
    const saved = world.snapshot();
    for (let id = 2; id <= 20; id++) world.remove(id);
    const { units } = world.advance(1 / 30, undefined, () => world.load(saved));
    expect([units.count, units.id[19], world.tick]).toEqual([20, 20, 0]);
  });

  test('holds no more memory after many rollbacks than after a few', () => {
    const world = battle(20);
    const saved = world.snapshot();
    const usedAfter = (rounds) => {
      for (let round = 0; round < rounds; round++) {
        run(world, 3);
        world.load(saved);
      }
      return memoryUsage().used;
    };
    const early = usedAfter(10);
    expect(usedAfter(100)).toBeLessThan(early + 4096);
  });

  test.each([
    [21, 10],
    [10, 20],
  ])('refuses a grid of %d × %d for one of 20 × 10', (width, height) => {
    const world = openWorld(20, 10);
    ranks(world, 3, { x: 2, y: 2 });
    const before = world.hash();
    const load = () => world.load(openWorld(width, height).snapshot());
    expect(load).toThrow(GridstrikeError);
    expect(load).toThrow(new RegExp(`${width}\\D+${height}`));
    expect(world.hash()).toBe(before);
  });

  test('changes nothing when it fails', () => {
    const [world, steady] = [battle(5), battle(5)];
    const source = battle(50);
    source.grid.fillRect(3, 3, 4, 4, BLOCKED);
    const bytes = source.snapshot();
    const field = world.grid.flowField({ x: 1, y: 1 });
    for (const at of [0, bytes.length >> 1, bytes.length - 1])
      expectError(() => world.load(bytes.with(at, bytes[at] ^ 1)), 'invalid-snapshot');
    expectError(() => world.load(bytes.subarray(0, -4)), 'invalid-snapshot');
    expectError(() => world.load(bytes.with(4, 99)), 'newer-version');
    for (const wrong of [undefined, 'GSWS', [...bytes]])
      expectError(() => world.load(wrong), 'invalid-argument');
    expect(field.stale).toBe(false);
    expect(told(run(world, 30)).join()).toBe(told(run(steady, 30)).join());
    expect(world.hash()).toBe(steady.hash());
    world.dispose();
    expectError(() => world.load(bytes), 'disposed');
  });
});
