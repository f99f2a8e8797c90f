import { seededRandom } from '../../support/random.js';

/** A world on a square map with a house to every 24 × 24 cells. `near` draws the centre of an open cell. */
export function town({ BLOCKED, Grid, World }, side) {
  const random = seededRandom(side);
  const grid = new Grid(side, side);
  for (let y = 4; y < side - 20; y += 24) {
    for (let x = 4; x < side - 20; x += 24)
      grid.fillRect(x + random.int(8), y + random.int(8), 3 + random.int(10), 3 + random.int(10), BLOCKED);
  }
  const near = (centre, reach) => {
    const [x, y] = [centre.x, centre.y].map((middle) => Math.floor(middle + (2 * random() - 1) * reach));
    return grid.getCost(x, y) > 0 ? { x: x + 0.5, y: y + 0.5 } : near(centre, reach);
  };
  const anywhere = () => near({ x: side / 2, y: side / 2 }, side / 2);
  return { grid, world: new World(grid), near, anywhere };
}
