import { Grid, init } from './node_modules/gridstrike/dist/index.js';
import { createPool } from './node_modules/gridstrike/dist/worker.js';

async function costWith(workerUrl) {
  await init();
  const pool = await createPool(new Grid(4, 1), { workers: 2, workerUrl });
  return (await pool.findPath({ x: 0, y: 0 }, { x: 3, y: 0 })).cost;
}

globalThis.played = Promise.all([
  costWith('node_modules/gridstrike/dist/assets/thread.js'),
  costWith('missing.js').catch(({ code }) => code),
]);
