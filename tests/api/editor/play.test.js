import { circle } from 'gridstrike';
import { describe, expect, test } from 'vitest';
import { at, levelOf, play } from './support.js';

const open = (width, height) => Array(height).fill('.'.repeat(width));
const gun = (radius) => ({ shape: circle({ radius }) });
const idsOf = (units) => units.map(({ id }) => id);

describe('the nearest goal', () => {
  test('is another for minions that are cut off from one, wherever they stand', () => {
    const minions = { count: 6, interval: 0.5, speed: 3 };
    const game = play(
      levelOf(open(30, 1), [at('spawn', 10, 0, minions), at('goal', 0, 0), at('goal', 29, 0)]),
    );
    const before = game.run(80);
    expect(before.map(({ x }) => x <= 10.5)).toEqual(Array(6).fill(true));
    game.wall(1, 0);
    expect(idsOf(game.run(400)).filter((id) => idsOf(before).includes(id))).toEqual([]);
  });

  test("is each unit's own", () => {
    const minions = { count: 40, interval: 0, spread: 5, bodyRadius: 0.1 };
    const game = play(
      levelOf(open(41, 11), [at('spawn', 20, 5, minions), at('goal', 0, 5), at('goal', 40, 5)]),
    );
    const sides = (units) => units.map(({ x }) => Math.sign(x - 20.5));
    const before = game.units();
    const isClear = (_, i) => Math.abs(before[i].x - 20.5) > 1;
    expect(new Set(sides(before))).toEqual(new Set([-1, 1]));
    expect(sides(game.run(90)).filter(isClear)).toEqual(sides(before).filter(isClear));
  });
});

describe('an edit in play changes only its value, everywhere', () => {
  test('minions that are out take it, stuck ones too', () => {
    const rows = ['......#....', '......#....', '...........', '......#....', '......#....'];
    const game = play(levelOf(rows, [at('spawn', 2, 2, { count: 1, bodyRadius: 0.9 }), at('goal', 9, 2)]));
    const [stuck] = game.run(150);
    expect(stuck.x).toBeLessThan(6);
    game.edit(0, { bodyRadius: 0.25 });
    expect(game.units()).toMatchObject([{ id: stuck.id, radius: 0.25 }]);
    expect(idsOf(game.run(150))).not.toContain(stuck.id);
  });

  test('the hero keeps its place, its wounds and its order', () => {
    const tower = at('tower', 3, 0, { damage: 10, cooldown: 99 }, gun(2));
    const game = play(levelOf(open(30, 3), [at('hero', 0, 1, { health: 50 }), tower]));
    game.battle.sendHero({ x: 25.5, y: 1.5 });
    const [hero] = game.run(60);
    game.edit(0, { speed: 9 });
    expect(game.units()[0]).toMatchObject({ id: hero.id, health: 40, x: expect.closeTo(hero.x, 0) });
    expect([hero.x > 5, game.run(90)[0].x]).toEqual([true, 25.5]);
  });

  test('a fallen tower stays so, and its cell is free', () => {
    const entities = [
      at('tower', 3, 0, { health: 1, damage: 0 }, gun(1)),
      at('hero', 2, 0, { damage: 5 }, gun(2)),
    ];
    const game = play(levelOf(open(8, 1), entities));
    expect(game.run(30)).toHaveLength(1);
    game.edit(0, { damage: 7, health: 99 });
    game.battle.sendHero({ x: 7.5, y: 0.5 });
    expect(game.run(90)).toMatchObject([{ x: 7.5 }]);
  });

  test('thin walls, terrain and movers reach the world', () => {
    const level = levelOf(open(12, 1), [at('hero', 0, 0, { mover: 'tank' })], {
      properties: { movers: { tank: {} } },
    });
    const game = play(level);
    const reaches = (x) => (game.battle.sendHero({ x, y: 0.5 }), game.run(150)[0].x === x);
    game.document.setEdges([{ from: { x: 8, y: 0 }, to: { x: 9, y: 0 } }], 'wall');
    game.document.paint([{ x: 4, y: 0, width: 1, height: 1 }], { terrain: 'water' });
    expect([reaches(10.5), reaches(7.5)]).toEqual([false, true]);
    game.document.update({ properties: { movers: { tank: { terrain: { water: -1 } } } } });
    expect(reaches(1.5)).toBe(false);
    expect(game.told).toEqual(Array(2).fill('The hero has no route to that place.'));
  });
});

test("a tower's shot takes time, and its splash hurts those beside the target", () => {
  const tower = at(
    'tower',
    0,
    1,
    { damage: 10, cooldown: 99, projectileSpeed: 5, splashRadius: 1.5 },
    gun(8),
  );
  const game = play(
    levelOf(open(14, 3), [tower, ...[6, 7, 11].map((x) => at('unit', x, 1, { health: 20 }))]),
  );
  const healths = (ticks) =>
    game
      .run(ticks)
      .slice(1)
      .map(({ health }) => health);
  expect([healths(10), game.battle.projectiles.count]).toEqual([[20, 20, 20], 1]);
  expect(healths(60)).toEqual([10, 10, 20]);
});
