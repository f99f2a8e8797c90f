// Fighters that are stuck or in step steer seldom, which must not make them slow to stop or to go on.
import { circle } from 'gridstrike';
import { expect, test } from 'vitest';
import { openWorld, ranks, run } from './support.js';

/** A period is two ticks here, and sensing takes one more. */
const PROMPT = 3;

function march(foeX = 30.5) {
  const world = openWorld(60, 20);
  const weapon = { shape: circle({ radius: 9 }), cooldown: 1 };
  const ids = ranks(world, 15, { x: 2.5, y: 8.5, team: 0, weapon });
  const foe = world.add({ x: foeX, y: 9.5, team: 1 });
  world.attackMove(ids, { x: 58.5, y: 9.5 });
  return { world, ids, foe };
}

test.each([30.5, 30.6, 30.7, 30.8])('one that marches in step stops promptly for a target at %d', (x) => {
  const { world, ids } = march(x);
  const ticksLate = new Map();
  let latest = 0;
  run(world, 300, () => {
    for (const { id, target, activity } of ids.map((id) => world.get(id))) {
      // One that is jostled out of range and back is counted afresh.
      ticksLate.set(id, target && activity === 'moving' ? (ticksLate.get(id) ?? 0) + 1 : 0);
      latest = Math.max(latest, ticksLate.get(id));
    }
  });
  expect(ids.filter((id) => world.get(id).target).length).toBeGreaterThan(3);
  expect(latest).toBeLessThan(PROMPT);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7])(
  'one that holds goes on promptly without its target (phase %i)',
  (phase) => {
    const { world, ids, foe } = march();
    run(world, 300 + phase);
    const holding = () => ids.filter((id) => world.get(id).activity === 'holding');
    expect(holding().length).toBeGreaterThan(3);
    world.remove(foe);
    run(world, PROMPT);
    expect(holding()).toEqual([]);
  },
);
