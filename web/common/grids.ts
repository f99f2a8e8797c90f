// gridstrike/paths has an engine and a Grid class of its own, and shares only web/common with the other entries.
import { reject } from './check.js';
import { GridstrikeError } from './error.js';

export const gridsOfAnyEngine = new WeakSet<object>();

/** Refuses an argument that is not a Grid of the caller's engine. */
export function rejectGrid(name: string, grid: object): never {
  if (!gridsOfAnyEngine.has(grid)) reject(name, grid, 'a Grid');
  throw new GridstrikeError(
    'invalid-argument',
    `${name} is a Grid of gridstrike/paths, which has an engine of its own. Import init and Grid from gridstrike.`,
  );
}
