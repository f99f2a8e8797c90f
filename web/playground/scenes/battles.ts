import { circle } from 'gridstrike';
import type { Level } from 'gridstrike/formats';
import { Sketch } from './sketch.js';

const SIDES = ['West', 'East'];

export function lanes(): Level {
  const width = 67;
  const sketch = new Sketch('Three-lane battle', width, 45).box(32, 0, 3, 45, 2);
  const mirrored = (team: number, x: number, across = 1) => (team === 0 ? x : width - x - across);
  for (const [team, side] of SIDES.entries()) {
    for (const y of [12, 28]) sketch.box(mirrored(team, 9, 9), y, 9, 5).box(mirrored(team, 21, 9), y, 9, 5);
    for (const [lane, y] of [
      ['top', 6],
      ['middle', 22],
      ['bottom', 38],
    ] as const) {
      const soldiers = { team, goal: `${SIDES[1 - team]} ${lane} gate`, bodyRadius: 0.3, speed: 3 };
      sketch
        .add('goal', `${side} ${lane} gate`, mirrored(team, 1), y)
        .add('spawn', `${side} ${lane} swords`, mirrored(team, 6), y - 1, {
          shape: circle({ radius: 1, warnRadius: 4 }),
          properties: {
            ...soldiers,
            count: 30,
            interval: 0.35,
            spread: 2,
            health: 60,
            damage: 8,
            cooldown: 0.8,
          },
        })
        .add('spawn', `${side} ${lane} bows`, mirrored(team, 4), y + 1, {
          shape: circle({ radius: 4.5, warnRadius: 6 }),
          properties: {
            ...soldiers,
            count: 12,
            interval: 1,
            spread: 2,
            health: 25,
            damage: 6,
            cooldown: 1.2,
          },
        })
        .add('tower', `${side} ${lane} tower`, mirrored(team, 23), y + (lane === 'top' ? -3 : 3), {
          shape: circle({ radius: 5, warnRadius: 7 }),
          properties: { team, health: 3000, damage: 30, cooldown: 0.8, lineOfSight: true },
        });
    }
  }
  return sketch
    .add('hero', 'Hero', 19, 20, {
      shape: circle({ radius: 3 }),
      properties: { team: 0, speed: 6, bodyRadius: 0.45, damage: 20, cooldown: 0.4 },
    })
    .finish();
}

export function armies(): Level {
  const [width, height] = [200, 140];
  const sketch = new Sketch('10,000 units', width, height);
  for (const [x, y, radius] of [
    [100, 28, 5],
    [100, 112, 5],
    [100, 56, 3],
    [100, 84, 3],
    [78, 42, 4],
    [122, 42, 4],
    [78, 98, 4],
    [122, 98, 4],
    [84, 70, 3],
    [116, 70, 3],
  ]) {
    sketch.oval(x, y, radius + 0.4, radius + 0.4);
  }
  for (const [team, side] of SIDES.entries()) {
    const mirrored = (x: number) => (team === 0 ? x : width - 1 - x);
    for (let rank = 1; rank <= 5; rank++) {
      const y = 28 * rank - 14;
      const troops = { team, count: 1000, interval: 0, spread: 14, bodyRadius: 0.3, speed: 5 + (rank % 2) };
      sketch
        .add('goal', `${side} flag ${rank}`, mirrored(3), y)
        .add('spawn', `${side} army ${rank}`, mirrored(rank % 2 ? 48 : 30), y, {
          shape: circle({ radius: 1.5 }),
          properties: {
            ...troops,
            goal: `${SIDES[1 - team]} flag ${rank}`,
            health: 30,
            damage: 6,
            cooldown: 0.6,
          },
        });
    }
  }
  return sketch.finish();
}
