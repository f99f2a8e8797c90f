import { createLevel, readLevel, unitOf, writeLevel } from 'gridstrike/formats';
import { expect, test } from 'vitest';
import { Battle } from '../../../web/editor/play/battle.js';
import { shapes } from '../../../web/playground/scenes/defences.js';
import { own } from '../world/support.js';

const wallOf = (level) => level.entities.find(({ type }) => type === 'electric-wall');

function countShocked(wall) {
  const walker = (type, x, y) => ({ type, x, y, properties: { health: 30, bodyRadius: 0.18 } });
  const minions = Array.from({ length: 88 }, (_, at) =>
    walker('unit', 38 + (at % 11), 2.5 + Math.floor(at / 11) / 2),
  );
  const entities = [wall, ...minions, walker('hero', 49.5, 6.3)];
  const battle = own(new Battle(createLevel({ width: 64, height: 44, entities })));
  for (let tick = 0; tick < 3; tick++) battle.step();
  return battle.units.health.slice(0, battle.units.count).filter((health) => health < 30).length;
}

test.each(['gridstrike', 'tiled'])(
  "the opening scene's wall shocks 88 minions and the hero, also from a %s file",
  async (format) => {
    const wall = wallOf(await readLevel(writeLevel(shapes(), { format })));
    expect(unitOf(wall).weapon.maxTracked).toBe(Infinity);
    expect(countShocked(wall)).toBe(89);
  },
);

test.each([
  [undefined, 89],
  ['lots', 89],
  [10, 10],
])('a stored wall whose maxTracked is %s shocks %d', (maxTracked, count) => {
  const properties = { damage: 2, ...(maxTracked && { maxTracked }) };
  expect(countShocked({ ...wallOf(shapes()), properties })).toBe(count);
});
