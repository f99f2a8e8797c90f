import { circle, rect, sector } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { Sketch } from './sketch.js';

const tower = (radius: number, damage: number, cooldown: number, priority = 'nearest') => ({
  shape: circle({ radius, warnRadius: radius + 2 }),
  properties: { team: 1, damage, cooldown, priority },
});

export function shapes(): Level {
  const sketch = new Sketch('Three shapes', 64, 44)
    .oval(25, 8, 4.5, 3.2, 3)
    .oval(44, 23, 5.5, 3.4, 3)
    .oval(45, 23, 3, 1.8, 8)
    .oval(26, 39, 5, 2.6, 3)
    .box(17, 0, 2, 5)
    .box(17, 13, 2, 8)
    .box(17, 29, 2, 4)
    .box(0, 32, 10, 2)
    .box(15, 32, 22, 2)
    .box(42, 32, 11, 2)
    .box(58, 32, 6, 2)
    .box(36, 0, 14, 2)
    .box(39, 10, 9, 2)
    .box(46, 12, 2, 5)
    .box(27, 26, 4, 2)
    .box(54, 15, 3, 3)
    .box(44, 38, 2, 6)
    .add('hero', 'Hero', 14, 38, { properties: { team: 0, speed: 7, bodyRadius: 0.45 } })
    .add('lighthouse', 'Lighthouse', 31, 17, {
      forward: { x: -1, y: -1 },
      shape: sector({ radius: 10, warnRadius: 12.5, degrees: 60 }),
      properties: { team: 1, damage: 10, cooldown: 0.1, sweep: 30 },
    })
    .add('electric-wall', 'Electric wall', 43, 1, {
      forward: { x: 0, y: 1 },
      shape: rect({ length: 5, warnLength: 8, halfWidth: 6.5 }),
      properties: { team: 1, damage: 2, cooldown: 0.4, maxTracked: 'all' },
    })
    .add('tower', 'Gate tower', 18, 20, tower(4.5, 10, 0.15))
    .add('tower', 'Keep tower', 55, 16, tower(5, 10, 0.15, 'first'))
    .add('tower', 'Yard tower', 8, 38, tower(4.5, 10, 0.4))
    .add('tower', 'Far tower', 52, 39, tower(3, 10, 0.4));
  const minions = { team: 0, count: 250, interval: 0, spread: 5.5, health: 30, bodyRadius: 0.18 };
  for (const [name, x, y, goal, speed] of [
    ['North camp', 6, 6, 'North exit', 3.2],
    ['Upper camp', 10, 12, 'South exit', 2.4],
    ['Lower camp', 6, 19, 'North exit', 2.7],
    ['South camp', 9, 26, 'South exit', 3.5],
  ] as const) {
    sketch.add('spawn', name, x, y, { properties: { ...minions, goal, speed } });
  }
  return sketch.add('goal', 'North exit', 61, 6).add('goal', 'South exit', 61, 26).finish();
}

export function maze(): Level {
  const sketch = new Sketch('Tower-defence maze', 37, 25).box(0, 0, 37, 25).box(1, 1, 35, 23, 1);
  sketch.box(7, 1, 1, 17).box(14, 5, 1, 19).box(21, 1, 1, 22).box(21, 11, 1, 1, 1).box(28, 4, 1, 20);
  sketch.box(8, 11, 4, 1).box(17, 8, 4, 1).box(24, 16, 4, 1).box(29, 12, 6, 1);
  sketch.box(15, 13, 6, 4, 3).box(29, 5, 4, 3, 3);
  const creeps = { team: 0, count: 60, health: 60, bodyRadius: 0.25 };
  return sketch
    .add('spawn', 'Main gate', 3, 3, { properties: { ...creeps, interval: 0.4, speed: 4 } })
    .add('spawn', 'Cellar', 17, 21, { properties: { ...creeps, count: 20, interval: 1, speed: 2.5 } })
    .add('goal', 'Treasury', 32, 21)
    .add('tower', 'Archer', 7, 17, tower(3, 6, 0.5, 'first'))
    .add('tower', 'Cannon', 14, 5, tower(3, 25, 1.5, 'strongest'))
    .add('tower', 'Last stand', 33, 16, tower(3, 8, 0.4, 'weakest'))
    .add('lighthouse', 'Searchlight', 25, 14, {
      forward: { x: 0, y: -1 },
      shape: sector({ radius: 7, warnRadius: 8, degrees: 50 }),
      properties: { team: 1, damage: 4, cooldown: 0.25, turnSpeed: 90, lineOfSight: true },
    })
    .add('electric-wall', 'Fence', 28, 4, {
      forward: { x: 0, y: -1 },
      shape: rect({ length: 3.5, halfWidth: 2.5 }),
      properties: { team: 1, damage: 3, cooldown: 0.25, maxTracked: 'all' },
    })
    .finish();
}

/** A pocket that lures the heuristic in, and mud that is sometimes worth crossing. */
export const lesson = (): Level =>
  new Sketch('A* lesson', 21, 15)
    .oval(14, 12, 3.2, 2.2, 3)
    .box(11, 3, 1, 8)
    .box(7, 3, 4, 1)
    .box(7, 10, 4, 1)
    .box(15, 0, 1, 6)
    .add('spawn', 'Start', 3, 7)
    .add('goal', 'Goal', 18, 6)
    .finish();
