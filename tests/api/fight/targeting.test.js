// Choices of target that involve walking and orders, which the plain reference lacks.
import { BLOCKED, circle } from 'gridstrike';
import { expect, test } from 'vitest';
import { at, gun, ofType, openWorld, run } from './support.js';

const victims = (events) => ofType(events, 'attack').map(({ target }) => target);

/** Walkers 1, 2 and 3, with 24, 18 and 28 cells to go. */
function parade() {
  const world = openWorld(40, 10);
  for (const [i, x] of [12, 18, 8].entries())
    world.moveTo(world.add({ x, y: 2 + i, speed: 1, team: 1 }), at(36, 2 + i));
  return world;
}

test.each([
  ['first', [2, 1, 3]],
  ['last', [3, 1, 2]],
])("'%s' goes by the way left, in a weapon and in select", (priority, order) => {
  const world = parade();
  world.add({ x: 12, y: 8, team: 0, weapon: gun(20, { cooldown: 1, priority }) });
  expect(victims(world.step())).toEqual([order[0]]);
  const { attack } = world.select(circle({ radius: 20 }), { x: 12, y: 8, team: 0 }, { sort: priority });
  expect([...attack]).toEqual(order);
});

test.each([
  [false, [1, 1, 1]],
  [true, [1, 2, 2]],
])('with retarget %s, a runner that overtakes draws the shots %j', (retarget, expected) => {
  const world = openWorld(40, 10);
  world.moveTo(world.add({ x: 10, y: 2, speed: 1, team: 1 }), at(39, 2));
  world.moveTo(world.add({ x: 8, y: 4, speed: 6, team: 1 }), at(39, 4));
  const tower = world.add({
    x: 15,
    y: 8,
    team: 0,
    weapon: gun(20, { cooldown: 1, priority: 'first', retarget }),
  });
  const events = run(world, 29);
  expect(world.get(tower).target).toBe(1);
  expect(victims([...events, ...run(world, 40)])).toEqual(expected);
});

test('setTarget beats a quarry, lasts through orders and moves nobody', () => {
  const world = openWorld(40, 10);
  const unit = world.add({ x: 5, y: 5, speed: 3, team: 0, weapon: gun(6, { cooldown: 0 }) });
  const [near, quarry, chosen, far] = [6, 7, 8, 30].map((x) => world.add({ x, y: 5, team: 1 }));
  world.setTarget(unit, far);
  expect(new Set(victims(run(world, 20)))).toEqual(new Set([near]));
  expect(world.get(unit)).toMatchObject({ x: 5, y: 5 });
  world.setTarget([unit], chosen);
  for (const order of [
    () => world.stop(unit),
    () => world.holdPosition(unit),
    () => world.chase(unit, quarry),
  ]) {
    order();
    expect(victims(run(world, 2))).toEqual([chosen, chosen]);
  }
  world.setTarget(unit, null);
  expect(victims(world.step())).toEqual([quarry]);
});

test('the chosen one and the quarry are tracked before any that are nearer', () => {
  const world = openWorld(40, 10);
  const unit = world.add({ x: 5, y: 5, team: 0, weapon: gun(9, { maxTracked: 3 }) });
  const ids = [5, 6, 7, 8, 9].map((x) => world.add({ x, y: 5, team: 1 }));
  world.setTarget(unit, ids[4]);
  world.chase(unit, ids[3]);
  expect(ofType(world.step(), 'enter').map(({ target }) => target)).toEqual([ids[0], ids[3], ids[4]]);
});

test('a choice survives the closing up of many units that are gone', () => {
  const world = openWorld(40, 10);
  const others = Array.from({ length: 200 }, () => world.add({ x: 39, y: 0 }));
  const unit = world.add({ x: 5, y: 5, team: 0, weapon: gun(6, { cooldown: 0 }) });
  const [, chosen] = [6, 20].map((x) => world.add({ x, y: 5, team: 1 }));
  world.setTarget(unit, chosen);
  for (const id of others) world.remove(id);
  run(world, 2);
  world.set(chosen, { x: 9 });
  expect(victims(world.step())).toEqual([chosen]);
});

test.each([0, 600])('those out of sight do not saturate a weapon, among %d more', (more) => {
  const world = openWorld(20, 10);
  world.grid.fillRect(6, 0, 1, 10, BLOCKED);
  const weapon = gun(9, { lineOfSight: true, maxTracked: 2 });
  // So many weapons in a heap take another way to their nearest.
  const towers = Array.from({ length: 40 }, () => world.add({ x: 5.5, y: 5.5, team: 0, weapon }));
  for (let i = 0; i < 3 + more; i++) world.add({ x: 7.5, y: 5.5, team: 1 });
  const saturations = [0, 1, 2].map((y) => {
    world.add({ x: 0.5, y, team: 1 });
    world.step();
    return [...new Set(towers.map((id) => world.get(id).saturated))];
  });
  expect(saturations).toEqual([[false], [false], [true]]);
});

test('an attack-move walks past a category that it cannot hurt', () => {
  const world = openWorld(30, 10);
  const unit = world.add({
    x: 2,
    y: 5,
    speed: 6,
    team: 0,
    weapon: gun(3, { damage: 1, damageAgainst: { 3: 0 } }),
  });
  world.add({ x: 12, y: 6, team: 1, category: 3 });
  world.attackMove(unit, at(26, 5));
  expect(run(world, 125).map(({ type }) => type)).toEqual(['arrive']);
});

test('a healer on an attack-move stops for the wounded, and goes on when they are well', () => {
  const world = openWorld(30, 10);
  const medic = world.add({ x: 2, y: 5, speed: 6, team: 0, weapon: gun(2, { heal: 4 }) });
  const hurt = world.add({ x: 12, y: 6, team: 0, health: 1, maxHealth: 11 });
  world.attackMove(medic, at(26, 5));
  const events = run(world, 240);
  expect(ofType(events, 'hit').map(({ amount }) => amount)).toEqual([4, 4, 2]);
  expect([world.get(hurt).health, events.at(-1).type]).toEqual([11, 'arrive']);
});
