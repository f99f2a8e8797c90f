import { MAZE, play } from './play.js';

/** Uses each entry that needs no page. The pool takes the core's grid, which works only if they share an engine. */
export async function playWithEverything(core, { readLevel }, { createPool }) {
  await core.init();
  const level = await readLevel('type octile\nheight 1\nwidth 3\nmap\n.@.\n', { name: 'a.map' });
  const pool = await createPool(core.Grid.fromRows(MAZE, { blocked: [1] }), { workers: 1 });
  const { cost } = await pool.findPath({ x: 0, y: 0 }, { x: 2, y: 0 });
  pool.dispose();
  return { ...play(core), levelWidth: level.width, pooledCost: cost };
}
