import { readFileSync } from 'node:fs';
import * as api from 'gridstrike';
import { expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { GOLDEN_HASH, goldenHash, playGoldenScene } from '../../support/golden-world.js';
import { seededRandom } from '../../support/random.js';
import { assertClearOfWalls, ofType, openWorld, own, run, sealed, told } from './support.js';

const { BLOCKED, World } = api;
const scene = (ticks) => own(playGoldenScene(api, ticks));
const copyOf = (world) => own(World.restore(world.snapshot()));

test('the golden scene has its hash', () => expect(goldenHash(api)).toBe(GOLDEN_HASH));

test('a world restored in every tick goes on exactly as one that never was', () => {
  const original = scene(0);
  let relay = copyOf(original);
  const types = new Set();
  for (let tick = 0; tick < 300; tick++) {
    for (const world of [original, relay]) {
      if (tick % 40 === 20) world.grid.fillRect(23, 11, 2, 4, tick % 80 === 20 ? BLOCKED : 1);
      if (tick === 65) world.grid.setCost(1, 1, BLOCKED);
      if (tick % 25 === 0) world.remove(1 + tick / 5);
      if (tick % 35 === 0)
        world.moveTo(world.add({ x: 9, y: 9, radius: 0.3, speed: 9 }), { x: tick ? 40 : 1.5, y: 1.5 });
      if (tick === 100) world.moveTo(world.add({ x: 9, y: 9, speed: 9 }), { x: 1.5, y: 1.5 });
    }
    const next = copyOf(relay);
    relay.dispose();
    relay = next;
    const events = original.step();
    expect(told(relay.step()).join()).toBe(told(events).join());
    expect(relay.hash()).toBe(original.hash());
    for (const { type } of events) types.add(type);
  }
  expect(types).toEqual(new Set(api.EVENT_TYPES));
  assertClearOfWalls(relay);
});

test('a restored world agrees with its original when units come and go between ticks', () => {
  const original = scene(3);
  const churn = (world, count) => {
    for (let i = 0; i < count; i++) world.remove(world.add({ x: 2, y: 2 }));
  };
  for (const count of [1, 30, 100, 700, 5]) {
    churn(original, count);
    const copy = copyOf(original);
    for (let round = 0; round < 40; round++) {
      for (const world of [original, copy]) churn(world, 7);
      expect(copy.hash()).toBe(original.hash());
    }
    expect(told(copy.step())).toEqual(told(original.step()));
  }
});

test('ticks do not depend on prepare(), or on what has been asked', () => {
  const [plain, busy] = [scene(0), scene(0)];
  for (let tick = 0; tick < 100; tick++) {
    for (const world of [plain, busy]) if (tick % 30 === 9) world.grid.setCost(23, 11 + (tick % 4), BLOCKED);
    busy.grid.prepare({ diagonals: 'no-corners' });
    busy.grid.findPath({ x: 1, y: 1 }, { x: 40, y: 20 }, { size: 1 + (tick % 9) });
    busy.query(api.circle({ radius: 1 + tick }), { x: 9, y: 9 });
    busy.route(1 + tick);
    busy.hash();
    expect(told(busy.step()).join()).toBe(told(plain.step()).join());
  }
  expect(busy.hash()).toBe(plain.hash());
});

test('the hash tells apart any difference, in the grid too', () => {
  const changes = [
    () => {},
    (world) => world.step(),
    (world) => world.damage(5, 1e-9),
    (world) => world.stop(5),
    (world) => world.grid.setCost(0, 0, 1.001),
    (world) => world.grid.setOpaque(0, 0, true),
    (world) => world.grid.addLink({ x: 0, y: 0 }, { x: 5, y: 5 }),
  ];
  const hashAfter = (change) => {
    const world = scene(3);
    change(world);
    return world.hash();
  };
  expect(new Set(changes.map(hashAfter)).size).toBe(changes.length);
});

test('a snapshot of version 1 opens, and its battle goes on', () => {
  const world = own(World.restore(readFileSync(new URL('../../fixtures/world-v1.bin', import.meta.url))));
  const { grid } = world;
  expect([world.tick, world.tickRate, world.count]).toEqual([33, 20, 122]);
  expect([grid.width, grid.height, grid.getCost(23, 12), grid.getCost(14, 8)]).toEqual([
    48,
    32,
    BLOCKED,
    2.5,
  ]);
  expect([grid.isOpaque(23, 5), grid.isOpaque(30, 13)]).toEqual([false, true]);
  expect(world.get(121)).toMatchObject({ x: 23.5, y: 15.5, weapon: { sweep: 77, shape: { degrees: 25 } } });
  expect(world.get(122)).toMatchObject({ team: 1, speed: 5, activity: 'moving' });
  expect(ofType(run(world, 400), 'death').length).toBeGreaterThan(10);
});

test('a damaged snapshot is refused', () => {
  const bytes = scene(10).snapshot();
  const random = seededRandom(1);
  for (let round = 0; round < 300; round++) {
    const at = round < 20 ? round : 20 + random.int(bytes.length - 20);
    const damaged = bytes.with(at, bytes[at] ^ (1 << random.int(8)));
    expectError(
      () => World.restore(damaged),
      new Uint32Array(damaged.buffer)[1] > 2 ? 'newer-version' : 'invalid-snapshot',
    );
  }
  expectError(() => World.restore(bytes.subarray(0, -4)), 'invalid-snapshot', /its header says/);
  expectError(() => World.restore(new Uint8Array(0)), 'invalid-snapshot', /only 0 bytes/);
  expectError(() => World.restore('GSWS'), 'invalid-argument', /Uint8Array/);
  const shifted = Uint8Array.of(0, ...bytes).subarray(1);
  for (const whole of [shifted, bytes.buffer]) expect(own(World.restore(whole)).snapshot()).toEqual(bytes);
});

test('wrong contents under a right checksum give an error or a working world', () => {
  const small = openWorld(7, 5);
  const weapon = { shape: api.circle({ radius: 3 }), damage: 1 };
  const ids = [0, 1, 2, 3, 4].map((y) => small.add({ x: 0.5, y, radius: 0.3, speed: 2, health: 9, weapon }));
  small.moveTo(ids, { x: 6, y: 4 });
  small.follow(1, [
    { x: 5, y: 0 },
    { x: 1, y: 4 },
  ]);
  run(small, 2);
  const words = new Uint32Array(small.snapshot().buffer);
  expect(sealed(words.slice())).toEqual(small.snapshot());
  const outcomes = new Set();
  for (let at = 5; at < words.length; at++) {
    for (const value of [0, 3, 0x7fc00000, 0xffffffff]) {
      try {
        const world = World.restore(sealed(words.with(at, value)));
        run(world, 2);
        world.dispose();
        outcomes.add('opened');
      } catch (error) {
        outcomes.add(error.code ?? error.stack);
      }
    }
  }
  expect(outcomes).toEqual(new Set(['opened', 'invalid-snapshot']));
});
