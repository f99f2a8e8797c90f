import { expect, test } from 'vitest';
import { Battle, FOE, PLAYER } from '../../../web/examples/skirmish/battle.js';
import { Commander } from '../../../web/examples/skirmish/commander.js';
import { own } from './support.js';

function play(battle, seconds) {
  const { world } = battle;
  while (!battle.outcome && world.tick < seconds * world.tickRate) battle.rules(world.step());
  return battle.outcome;
}

test('the skirmish is lost by a player who does nothing', () => {
  expect(play(own(new Battle()), 1800)).toBe('lost');
});

test('the skirmish is won by marching on an undefended keep', () => {
  const battle = own(new Battle());
  const { world, keeps } = battle;
  const { id, team } = world.units();
  id.forEach((unit, at) => team[at] !== PLAYER && unit !== keeps[FOE] && world.remove(unit));
  const commander = new Commander(battle);
  commander.selectKind('army');
  commander.click(world.get(keeps[FOE]), 0, { fight: true, formation: false, queue: false });
  expect(play(battle, 120)).toBe('won');
});
