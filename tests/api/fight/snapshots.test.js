import { fittingCells, World } from 'gridstrike';
import { expect, test } from 'vitest';
import { sealed } from '../world/support.js';
import { act, skirmish } from '../../support/skirmish.js';
import { forSeeds, gun, openWorld, own, run, size } from './support.js';

const columnsOf = ({ count, ...columns }) =>
  Object.entries(columns).map(([name, values]) =>
    values.subarray(0, /xy|velocity/.test(name) ? 2 * count : count).join(),
  );

/** All that a player could see of a world, and its hash. */
const stateOf = (world) =>
  JSON.stringify([
    world.hash(),
    [0, 1, 2].map((team) => world.visibility(team).join('')),
    columnsOf(world.projectiles()),
    Array.from(world.units().id.subarray(0, world.count), (id) => world.get(id)),
    fittingCells(world.grid, 1).cells.join(''),
    world.getUserData().join(),
  ]);

function play(world, seed) {
  act(world, seed);
  return JSON.stringify(world.step()) + stateOf(world);
}

test('a world restored before and after every command goes on as one that never was', () => {
  forSeeds(5, (_, seed) => {
    const original = own(skirmish(seed, 0));
    let relay = own(skirmish(seed, 0));
    const handOver = () => {
      const next = own(World.restore(relay.snapshot()));
      relay.dispose();
      relay = next;
      expect(stateOf(relay)).toBe(stateOf(original));
    };
    for (let tick = 0; tick < 50; tick++) {
      for (const world of [original, relay]) act(world, seed);
      handOver();
      expect(JSON.stringify(relay.step())).toBe(JSON.stringify(original.step()));
      handOver();
    }
  });
});

test('after a load of any earlier tick, or of another fight, the same commands give the same fight', () => {
  forSeeds(5, (random, seed) => {
    const world = own(skirmish(seed, 0));
    const history = Array.from({ length: 40 }, () => ({
      saved: world.snapshot(),
      outcome: play(world, seed),
    }));
    const stranger = own(skirmish(seed + 1, 9));
    for (let round = 0; round < 8; round++) {
      const [loader, first] = [round % 2 ? stranger : world, random.int(35)];
      loader.load(history[first].saved);
      for (const { outcome } of history.slice(first, first + 5)) expect(play(loader, seed)).toBe(outcome);
    }
  });
});

test('ticks do not depend on what has been asked', () => {
  const [plain, busy] = [own(skirmish(3, 5)), own(skirmish(3, 5))];
  for (let tick = 0; tick < 40; tick++) {
    for (const world of [plain, busy]) act(world, 3);
    busy.visibility(tick % 32);
    busy.isVisible(1 + (tick % 30), 5);
    busy.select(gun(9).shape, { x: 9, y: 9 }, { lineOfSight: true, sort: 'last' });
    busy.grid.fieldOfView({ x: 3, y: 3 });
    busy.advance(0);
    stateOf(busy);
    expect(busy.step()).toEqual(plain.step());
  }
  expect(busy.hash()).toBe(plain.hash());
});

test('the hash tells apart every new setting, and what a fight leaves behind', () => {
  const WEAPON = gun(9, {
    damage: 0,
    projectile: { speed: 1 },
    splash: { radius: 1 },
    effect: { seconds: 1 },
  });
  const withWeapon = (settings) => (world) => world.set(1, { weapon: { ...WEAPON, ...settings } });
  const forATick = (change, undo) => (world) => (change(world), world.step(), undo(world));
  const blind = (world) => (world.set(2, { visionRadius: null }), world.step());
  const changes = [
    () => {},
    ...[
      { footprint: size(1, 2) },
      { footprint: size(2, 1) },
      { maxHealth: 7 },
      { category: 1 },
      { tag: 0 },
      { tag: 1 },
      { visionRadius: 1 },
    ].map((settings) => (world) => world.set(2, settings)),
    ...[
      { priority: 'last' },
      { retarget: true },
      { rangeFrom: 'body' },
      { needsVision: true },
      { damageAgainst: { 31: 2 } },
      { projectile: { speed: 2 } },
      { projectile: { speed: 1, homing: true } },
      { projectile: { speed: 1, lobbed: true } },
      { splash: { radius: 2 } },
      { splash: { radius: 1, falloff: 1 } },
      { effect: { seconds: 2 } },
      { effect: { seconds: 1, speed: 2 } },
      { effect: { seconds: 1, damagePerSecond: 2 } },
      { damage: undefined, heal: 1 },
    ].map(withWeapon),
    (world) => world.setTarget(1, 2),
    (world) => world.guard(1),
    (world) => world.guard(1, { leash: 3 }),
    ...[[0], [0, 0], [1]].map((bytes) => (world) => world.setUserData(Uint8Array.from(bytes))),
    ...[3, 4].map((speed) => forATick(withWeapon({ projectile: { speed } }), withWeapon({}))),
    ...[3, 4].map((seconds) =>
      forATick(withWeapon({ projectile: null, effect: { speed: 0.5, seconds } }), withWeapon({})),
    ),
    ...[1, 2].map((visionRadius) => forATick((world) => world.set(2, { visionRadius }), blind)),
  ];
  const hashes = changes.map((change) => {
    const world = openWorld(9, 9);
    world.add({ x: 1, y: 1, speed: 1, team: 0, weapon: WEAPON });
    world.add({ x: 5, y: 5, team: 1, health: 5 });
    change(world);
    return world.hash();
  });
  expect(hashes.map((hash) => hashes.indexOf(hash))).toEqual([...hashes.keys()]);
});

test('wrong contents under a right checksum give an error or a working world', () => {
  const world = openWorld(7, 5);
  const shot = {
    splash: { radius: 2 },
    effect: { speed: 0.5, damagePerSecond: 1, seconds: 5 },
    damageAgainst: { 1: 2 },
    cooldown: 0.2,
  };
  world.add({
    x: 1,
    y: 1,
    footprint: size(2, 2),
    team: 0,
    visionRadius: 3,
    tag: 4,
    weapon: gun(9, { ...shot, projectile: { speed: 14 } }),
  });
  world.add({
    x: 6,
    y: 4,
    radius: 0.3,
    speed: 1,
    team: 1,
    health: 9,
    category: 1,
    weapon: gun(9, { projectile: { speed: 2, homing: true } }),
  });
  world.guard(2, { leash: 2 });
  world.setTarget(1, 2);
  world.setUserData(Uint8Array.of(1, 2, 3, 4, 5));
  run(world, 16);
  expect([world.projectiles().count > 1, world.get(2).health < 9]).toEqual([true, true]);
  const words = new Uint32Array(world.snapshot().buffer);
  const outcomes = new Set();
  for (let at = 5; at < words.length; at++) {
    for (const value of [0, 3, 0x7f7fffff, 0x7fc00000, 0xffffffff]) {
      let copy;
      try {
        copy = World.restore(sealed(words.with(at, value)));
      } catch (error) {
        outcomes.add(error.code ?? error.stack);
        continue;
      }
      run(copy, 3);
      World.restore(copy.snapshot()).dispose();
      copy.dispose();
      outcomes.add('opened');
    }
  }
  expect(outcomes).toEqual(new Set(['opened', 'invalid-snapshot']));
});
