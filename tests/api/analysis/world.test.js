import { coverage, exposure, Grid, init, World } from 'gridstrike';
import { readLevel, roleOf, unitOf } from 'gridstrike/formats';
import { beforeAll, expect, it } from 'vitest';
import { fixture } from '../formats/support.js';

beforeAll(() => init());

it('foretells the time and the damage of a walk in a world', () => {
  const grid = new Grid(30, 1);
  grid.fillRect(10, 0, 4, 1, 3);
  const weapon = { shape: { kind: 'circle', radius: 5.5 }, damage: 1, cooldown: 0.1 };
  const tower = { x: 15.5, y: 0.5, team: 1, weapon };
  const [start, goal] = [0.5, 29.5].map((x) => ({ x, y: 0.5 }));
  const expected = exposure(grid, grid.findPath(start, goal), coverage(grid, [tower], { team: 0 }), {
    speed: 2,
  });

  const world = new World(grid, { tickRate: 30 });
  world.add(tower);
  const walker = world.add({ ...start, team: 0, speed: 2, health: 1000 });
  world.moveTo(walker, goal);
  let ticks = 1;
  while (ticks < 2000 && ![...world.step()].some(({ type }) => type === 'arrive')) ticks++;
  expect(ticks / 30 / expected.seconds).toBeCloseTo(1, 1);
  expect((1000 - world.get(walker).health) / expected.damage).toBeCloseTo(1, 1);
});

it("takes a level's entities as a world does", async () => {
  const level = await readLevel(fixture('version-1.level.json'));
  const grid = Grid.fromCosts(level.width, level.height, level.costs);
  const world = new World(grid);
  const attackers = level.entities.filter((entity) => roleOf(entity) === 'attacker').map(unitOf);
  const direct = coverage(grid, attackers);
  expect(Math.max(...direct.attackers)).toBeGreaterThan(1);
  expect(
    coverage(
      grid,
      attackers.map((attacker) => world.get(world.add(attacker))),
    ),
  ).toEqual(direct);
});
