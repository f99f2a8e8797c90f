// Analysis is held to what happens when the level is played.
import { circle, sector } from 'gridstrike';
import { expect, test } from 'vitest';
import { analyse } from '../../../web/editor/analysis/analyse.js';
import { seededRandom } from '../../support/random.js';
import { at, levelOf, play } from './support.js';

const routeOf = (level) => analyse(level, { overlay: 'none', exposure: true }).routes[0];

/** Whether the first minion gets to its goal, and so leaves. */
function arrives(level) {
  const game = play(level);
  const first = game.units().find(({ radius }) => radius > 0);
  return !!first && !game.run(300).some(({ id }) => id === first.id);
}

const GAP = ['....#....', '....#....', '.........', '....#....', '....#....'];
const RIVER = Array(5).fill('....~....');
const movers = { tank: { terrain: { water: -1 } }, duck: { terrain: { water: 0.5 } } };

test.each([
  ['a small body at a gap', GAP, {}, true],
  ['a body too wide for the gap', GAP, { bodyRadius: 0.8 }, false],
  ['a wide flier', GAP, { bodyRadius: 0.8, flying: true }, true],
  ['a wall on the spawn', GAP.with(2, '.#.......'), {}, true],
  ['a mover that water stops', RIVER, { mover: 'tank' }, false],
  ['a mover that swims', RIVER, { mover: 'duck' }, true],
])('%s', (_, rows, minion, expected) => {
  const level = levelOf(rows, [at('spawn', 1, 2, { count: 1, ...minion }), at('goal', 7, 2)], {
    properties: { movers },
  });
  expect([routeOf(level).found, arrives(level)]).toEqual([expected, expected]);
});

function randomMaze(seed) {
  const random = seededRandom(seed);
  const below = random.int;
  const cell = () => (random() < 0.16 ? '#' : random() < 0.1 ? '~' : '.');
  const rows = Array.from({ length: 7 }, () => Array.from({ length: 10 }, cell).join(''));
  const minion = {
    count: 1,
    speed: 6,
    bodyRadius: random.pick([0.3, 0.5, 0.8]),
    mover: random.pick(['tank', 'duck']),
  };
  const tower = at('tower', 4 + below(2), below(7), { damage: 0 }, { shape: circle({ radius: 1 }) });
  return levelOf(rows, [at('spawn', below(3), below(7), minion), at('goal', 9 - below(3), below(7)), tower], {
    properties: { movers },
  });
}

test('on random mazes there is a route exactly where a minion arrives', () => {
  const seeds = Array.from({ length: 150 }, (_, seed) => seed + 1);
  const found = seeds.map((seed) => routeOf(randomMaze(seed)).found);
  expect(new Set(found).size).toBe(2);
  expect(seeds.filter((seed, i) => arrives(randomMaze(seed)) !== found[i])).toEqual([]);
});

test('a cell is marked as blocking exactly where a tower would leave no route', () => {
  for (let seed = 1; seed <= 25; seed++) {
    const level = randomMaze(seed);
    if (!routeOf(level).found) continue;
    const { cells } = analyse(level, { overlay: 'blocking' }).layer.data;
    const blocks = (_, cell) =>
      +!analyse(level, { overlay: 'none', tower: { x: cell % 10, y: Math.floor(cell / 10) } }).routes[0]
        .found;
    expect(cells, `seed ${seed}`).toEqual(cells.map(blocks));
  }
});

test('the time under a sweeping beam is what a walker spends in it', () => {
  const beam = { shape: sector({ radius: 9, degrees: 45 }) };
  const lighthouse = at(
    'lighthouse',
    15,
    0,
    { sweep: 360, damage: 1, cooldown: 0, projectileSpeed: 0 },
    beam,
  );
  const minion = { count: 1, speed: 1, health: 1000, bodyRadius: 0 };
  const level = levelOf(Array(7).fill('.'.repeat(31)), [
    lighthouse,
    at('spawn', 0, 5, minion),
    at('goal', 30, 5),
  ]);
  const played = (1000 - play(level).run(27 * 30)[1].health) / 30;
  expect(played).toBeGreaterThan(1);
  expect(Math.abs(routeOf(level).exposure.secondsUnderFire / played - 1)).toBeLessThan(0.15);
});
