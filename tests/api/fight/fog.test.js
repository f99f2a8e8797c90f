import { BLOCKED, circle } from 'gridstrike';
import { expect, test } from 'vitest';
import { at, forSeeds, gun, ofType, openWorld, run, size, told, worldOf } from './support.js';

const fogOf = (world, team = 0) => world.visibility(team).join('');

test('it changes only within a tick, and is a copy', () => {
  const world = openWorld(12, 1);
  const scout = world.add({ x: 1.5, y: 0.5, team: 0, visionRadius: 2 });
  const foe = world.add({ x: 9.5, y: 0.5, team: 1 });
  expect([fogOf(world), world.isVisible(scout, 0)]).toEqual(['000000000000', true]);
  world.step();
  world.visibility(0).fill(1);
  world.set(scout, { x: 8.5 });
  expect([fogOf(world), world.isVisible(foe, 0)]).toEqual(['222200000000', false]);
  world.step();
  expect([fogOf(world), world.isVisible(foe, 0), fogOf(world, 1)]).toEqual([
    '111100222220',
    true,
    '000000000000',
  ]);
  world.remove(scout);
  expect([fogOf(world), world.isVisible(scout, 0)]).toEqual(['111100222220', false]);
  world.step();
  const out = new Uint8Array(12);
  expect(world.visibility(0, out)).toBe(out);
  expect(out.join('')).toBe('111100111110');
});

test('a building sees through itself, is seen by any cell, and opens the view in the tick that it falls', () => {
  const world = openWorld(14, 1);
  world.add({
    x: 2.5,
    y: 0.5,
    footprint: size(5, 1),
    team: 0,
    visionRadius: 9,
    weapon: gun(9, { damage: 1, needsVision: true, cooldown: 0 }),
  });
  const wall = world.add({ x: 8.5, y: 0.5, footprint: size(3, 1), team: 1, health: 2 });
  world.step();
  expect([fogOf(world), world.isVisible(wall, 0)]).toEqual(['22222222000000', true]);
  expect(ofType(world.step(), 'death').length).toBe(1);
  expect(fogOf(world)).toBe('22222222222200');
});

test('artillery fires over a wall just while a spotter lives', () => {
  const world = worldOf(['...#......']);
  world.add({
    x: 0.5,
    y: 0.5,
    team: 0,
    flying: true,
    visionRadius: 9,
    weapon: gun(9, { cooldown: 0, needsVision: true }),
  });
  world.add({ x: 6.5, y: 0.5, team: 1 });
  expect(told(run(world, 2))).toEqual([]);
  const spotter = world.add({ x: 9.5, y: 0.5, team: 0, visionRadius: 3 });
  expect(told(world.step())).toEqual(['enter 1 2', 'attack 1 2']);
  world.remove(spotter);
  expect(told(world.step())).toEqual(['exit 1 2']);
});

test('a chaser that needs vision goes on until it sees its quarry', () => {
  const world = openWorld(40, 9);
  const weapon = { shape: circle({ radius: 12 }), damage: 1, needsVision: true };
  const hunter = world.add({ x: 2.5, y: 4.5, radius: 0.4, speed: 6, team: 0, visionRadius: 4, weapon });
  world.chase(hunter, world.add({ x: 30.5, y: 4.5, team: 1, health: 2 }));
  expect(ofType(run(world, 200), 'death').length).toBe(1);
});

test('hundreds of viewers of one cell all count', () => {
  const world = openWorld(5, 1);
  const ids = Array.from({ length: 600 }, () => world.add({ x: 0.5, y: 0.5, team: 31, visionRadius: 1 }));
  const fogs = new Set();
  for (const id of ids) {
    world.step();
    fogs.add(fogOf(world, 31));
    world.remove(id);
  }
  world.step();
  expect([...fogs, fogOf(world, 31)]).toEqual(['22000', '11000']);
});

test("walkers' fog is the union of their fields of view, at every radius and under edits", () => {
  forSeeds(4, (random) => {
    const [width, height] = [random.pick([65, 97, 150]), random.pick([33, 100])];
    const world = openWorld(width, height, { tickRate: 5 });
    const { grid } = world;
    const anywhere = () => at(random.int(width) + 0.5, random.int(height) + 0.5);
    const toggle = ({ x, y }) => grid.setCost(x, y, grid.getCost(x, y) === 1 ? BLOCKED : 1);
    for (let left = (width * height) / 40; left > 0; left--) toggle(anywhere());
    const ids = [0, 1, 7.5, 15, 16, 31, 32, 64].map((visionRadius, i) =>
      world.add({ ...anywhere(), speed: random.pick([0, 3, 20]), team: i % 2, visionRadius }),
    );
    const expected = [0, 1].map(() => new Uint8Array(width * height));
    for (let tick = 0; tick < 25; tick++) {
      world.moveTo(random.pick(ids), anywhere());
      toggle(anywhere());
      world.step();
      for (const cells of expected) cells.set(cells.map((state) => Math.min(state, 1)));
      for (const unit of ids.map((id) => world.get(id))) {
        const { xy } = grid.fieldOfView(unit, { radius: unit.visionRadius });
        for (let k = 0; k < xy.length; k += 2) expected[unit.team][xy[k + 1] * width + xy[k]] = 2;
      }
      expected.forEach((cells, team) =>
        expect(world.visibility(team).findIndex((state, k) => state !== cells[k])).toBe(-1),
      );
    }
  });
});
