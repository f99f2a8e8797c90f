// Random fights that use everything, for tests that need no reference.
import { BLOCKED, Grid, World } from 'gridstrike';
import { FIGHT_FEATURES, RandomFighters, TICK_RATE } from './random-fighters.js';
import { seededRandom } from './random.js';
import { at } from './random-grids.js';

/** What a player does before a tick. It depends only on the seed and the tick, so it can be played again. */
export function act(world, seed, most = 30) {
  const random = seededRandom(1000 * seed + world.tick);
  const fighters = new RandomFighters(random, FIGHT_FEATURES);
  const anywhere = () => at(world.grid.width * random() * 0.999, world.grid.height * random() * 0.999);
  while (world.count < most) {
    const unit = { ...anywhere(), ...fighters.unit() };
    world.attackMove(world.add({ ...unit, speed: unit.footprint ? 0 : 1 + random.int(5) }), anywhere());
  }
  const ids = [...world.units().id.subarray(0, world.count)];
  const [id] = ids.splice(random.int(ids.length), 1);
  const [some, leash] = [ids.filter(() => random() < 0.2), fighters.maybe(2, 5)];
  const cell = anywhere();
  random.pick([
    () => world.guard(some, { leash, queue: random() < 0.3 }),
    () => world.attackMove(some, anywhere(), { leash }),
    () => world.follow(some, [anywhere(), anywhere()], { attack: true, loop: true, leash }),
    () => world.chase(some, id),
    () => world.setTarget(some, id),
    () => world.set(id, { weapon: fighters.weapon(), ...fighters.traits() }),
    () => world.set(id, { weapon: null }),
    () => world.remove(id),
    () => world.damage(id, 10),
    () => world.heal(id, 3),
    () => world.grid.setCost(cell.x, cell.y, BLOCKED),
    () => world.setUserData(Uint8Array.from(some)),
  ])();
}

/** A small world after some ticks of that, for the caller to dispose of. */
export function skirmish(seed, ticks, { width = 20, height = 14, most } = {}) {
  const grid = new Grid(width, height);
  const world = new World(grid, { tickRate: TICK_RATE, routeBudget: 300, rerouteBudget: 100 });
  grid.dispose();
  while (world.tick < ticks) {
    act(world, seed, most);
    world.step();
  }
  return world;
}
