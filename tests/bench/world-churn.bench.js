import { circle, Grid, memoryUsage, World } from 'gridstrike';
import { seededRandom } from '../support/random.js';
import { printTable, target } from './report.js';

export default function churn() {
  const grid = new Grid(24, 24);
  const world = new World(grid);
  const random = seededRandom(3);
  for (const x of [8, 16])
    world.add({ x, y: 12, team: 0, weapon: { shape: circle({ radius: 7 }), damage: 1, cooldown: 0 } });
  const rows = [];
  for (let tick = 1, peak = 0, events; tick <= 100_000; tick++) {
    const id = world.add({ x: 0.5, y: random() * 24, radius: 0.3, team: 1, speed: 6, health: 1 });
    world.moveTo(id, { x: 6 + random.int(12), y: 12 });
    events = world.stepBulk(events);
    peak = Math.max(peak, memoryUsage().used);
    if (tick % 20_000 === 0) rows.push({ ticks: tick, units: world.count, 'most bytes so far': peak });
  }
  [world, grid].forEach((object) => object.dispose());
  printTable('Memory while a unit spawns and one dies in every tick', rows);
  target(
    'memory after 100,000 ticks beside 20,000',
    rows.at(-1)['most bytes so far'] / rows[0]['most bytes so far'],
    { atMost: 1.05 },
  );
}
