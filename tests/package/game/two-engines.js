import * as core from 'gridstrike';
import * as formats from 'gridstrike/formats';
import * as paths from 'gridstrike/paths';
import { createPool } from 'gridstrike/worker';

async function refusalOf(call) {
  try {
    await call();
  } catch (error) {
    return error instanceof paths.GridstrikeError && `${error.code}: ${error.message}`;
  }
}

await paths.init();
const grid = paths.Grid.fromLevel(await formats.readLevel('.#.\n...\n', { name: 'a.txt' }));
const unloaded = await refusalOf(() => new core.Grid(1, 1));
await core.init();
const uses = [() => new core.World(grid), () => core.coverage(grid, []), () => createPool(grid)];
const refusals = await Promise.all(uses.map(refusalOf));
const copy = core.Grid.fromCosts(grid.width, grid.height, grid.toCosts());
const costs = [grid, copy].map((each) => each.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost);
console.log(JSON.stringify({ unloaded, refusals, costs }));
