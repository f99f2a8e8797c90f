// Misuse names the argument and changes nothing.
import { fittingCells } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { expectError } from '../../support/errors.js';
import { at, gun, openWorld, size } from './support.js';

const [WALKER, FLIER, BUILDING] = [1, 2, 3];
const { shape } = gun(5);

function expectRefusal(call, message, code = 'invalid-argument') {
  const world = openWorld(9, 9);
  world.add({ x: 1, y: 1, speed: 2 });
  world.add({ x: 2, y: 1, flying: true });
  world.add({ x: 5, y: 5, footprint: size(2, 2) });
  const state = () => [world.hash(), fittingCells(world.grid, 1).cells.join('')];
  const before = state();
  expectError(() => call(world), code, message);
  expect(state()).toEqual(before);
}

describe('add and set refuse', () => {
  const inWeapon = ([settings, message]) => [{ weapon: gun(3, settings) }, message];
  test.each([
    [{ footprint: size(0, 1) }, /footprint\.width.*0/],
    [{ footprint: size(1, 1.5) }, /footprint\.height.*1\.5/],
    [{ footprint: { width: 2 } }, /footprint\.height/],
    [{ footprint: { ...size(2, 2), depth: 2 } }, /depth/],
    [{ footprint: 3 }, /footprint.*3/],
    [{ footprint: size(1, 1), speed: 1 }, /footprint.*speed|speed.*footprint/],
    [{ footprint: size(1, 1), flying: true }, /footprint.*fly|fly.*footprint/],
    [{ maxHealth: -1 }, /maxHealth.*-1/],
    [{ category: 32 }, /category.*32/],
    [{ category: 0.5 }, /category/],
    [{ tag: 2 ** 32 }, /tag/],
    [{ tag: -1 }, /tag.*-1/],
    [{ visionRadius: -1 }, /visionRadius.*-1/],
    ...[
      [{ priority: 'latest' }, /priority.*'last'|priority.*"last"/],
      [{ retarget: 1 }, /retarget/],
      [{ rangeFrom: 'center' }, /rangeFrom.*centre/],
      [{ damageAgainst: { 32: 1 } }, /damageAgainst.*32/],
      [{ damageAgainst: { tank: 1 } }, /damageAgainst.*tank/],
      [{ damageAgainst: { 1: -1 } }, /damageAgainst.*-1/],
      [{ maxTracked: -Infinity }, /maxTracked/],
      [{ projectile: {} }, /projectile\.speed/],
      [{ projectile: { speed: 0 } }, /projectile\.speed.*0/],
      [{ projectile: { speed: 1, homming: true } }, /homming/],
      [{ projectile: { speed: 1, homing: true, lobbed: true } }, /homing.*lobbed|lobbed.*homing/],
      [{ splash: { falloff: 0.5 } }, /splash\.radius/],
      [{ splash: { radius: 1, falloff: 1.5 } }, /splash\.falloff.*1\.5/],
      [{ effect: { speed: 0.5 } }, /effect\.seconds/],
      [{ effect: { seconds: 1, speed: 11 } }, /effect\.speed.*11/],
      [{ effect: { seconds: 1, damagePerSecond: -1 } }, /damagePerSecond.*-1/],
      [{ heal: -1 }, /heal.*-1/],
      [{ heal: 1, damage: 1 }, /heal.*damage|damage.*heal/],
    ].map(inWeapon),
  ])('%j', (settings, message) => {
    expectRefusal((world) => world.add({ x: 7, y: 7, ...settings }), message);
    expectRefusal((world) => world.set(BUILDING, { x: 7, y: 7, ...settings }), message);
  });

  test.each([
    [{ footprint: size(1025, 1) }, /footprint\.width.*1,?024/],
    [{ visionRadius: 64.5 }, /visionRadius.*64/],
  ])('%j, and give the limit', (settings, message) => {
    expectRefusal((world) => world.add({ x: 7, y: 7, ...settings }), message);
  });
});

test.each([
  ['speed for a building', (world) => world.set(BUILDING, { x: 2, speed: 1 }), /speed/],
  ['flight for a building', (world) => world.set(BUILDING, { flying: true }), /fly/],
  ['a footprint for a walker', (world) => world.set(WALKER, { footprint: size(1, 1) }), /speed/],
  ['a footprint for a flier', (world) => world.set(FLIER, { footprint: size(1, 1) }), /fly/],
  ['a target that never was', (world) => world.setTarget(WALKER, 99), /99/],
  ['no target at all', (world) => world.setTarget(WALKER), /target/],
  ['a bad id after a good one', (world) => world.setTarget([WALKER, 99], FLIER), /99/],
  ['a guard that never was', (world) => world.guard([WALKER, 99]), /99/],
  ['a leash below 0', (world) => world.guard(WALKER, { leash: -1 }), /leash.*-1/],
  ['a misspelt leash', (world) => world.guard(WALKER, { lease: 1 }), /lease/],
  ['a leash on moveTo', (world) => world.moveTo(WALKER, at(3, 3), { leash: 1 }), /leash/],
  ['a leash on follow without attack', (world) => world.follow(WALKER, [at(3, 3)], { leash: 1 }), /leash/],
  ['healing below 0', (world) => world.heal(WALKER, -1), /amount.*-1/],
  ['an unknown sort', (world) => world.select(shape, at(1, 1), { sort: 'best' }), /sort.*best/],
  ['a limit that is not whole', (world) => world.select(shape, at(1, 1), { limit: 1.5 }), /limit.*1\.5/],
  ['a misspelt option of select', (world) => world.select(shape, at(1, 1), { max: 1 }), /max/],
  ['the fog of team 32', (world) => world.visibility(32), /team.*32/],
  ['fog in a plain array', (world) => world.visibility(0, []), /out/],
  ['isVisible with no team', (world) => world.isVisible(WALKER), /team/],
  ['isVisible of a unit that never was', (world) => world.isVisible(99, 0), /99/],
  ['projectiles in the result of units', (world) => world.projectiles(world.units()), /out/],
  ['text as user data', (world) => world.setUserData('gold'), /Uint8Array/],
])('%s is refused', (_, call, message) => expectRefusal(call, message));

test('select needs its attacker on the grid only for sight', () => {
  expectRefusal(
    (world) => {
      expect([...world.select(shape, at(-1, 1)).attack]).toEqual([WALKER, FLIER]);
      world.select(shape, at(-1, 1), { lineOfSight: true });
    },
    /attacker/,
    'out-of-bounds',
  );
});

test('a refused batch of poses moves no building', () => {
  expectRefusal(
    (world) => world.setPoses({ id: [BUILDING, WALKER], xy: [2, 7, 9, 0] }),
    /9/,
    'out-of-bounds',
  );
});

test.each([
  ['guard', 1],
  ['setTarget', 1, null],
  ['heal', 1, 1],
  ['select', shape, at(1, 1)],
  ['projectiles'],
  ['visibility', 0],
  ['isVisible', 1, 0],
  ['setUserData', null],
  ['getUserData'],
])('%s refuses a world that is disposed of', (name, ...args) => {
  const world = openWorld(9, 9);
  world.add(at(1, 1));
  world.dispose();
  expectError(() => world[name](...args), 'disposed');
});
