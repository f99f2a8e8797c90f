import { checkList, checkObject } from '../../common/check.js';
import type { EdgeOptions, Point, TerrainMap, Topology } from '../../common/types.js';
import { setTerrainMap } from './details.js';
import { checkEdge, setEdge } from './edges.js';
import type { SharedGrid } from './shared-grid.js';

/** The part of a level that makes a grid. */
export interface GridLevel {
  width: number;
  height: number;
  costs: ArrayLike<number>;
  topology?: Topology;
  terrain?: TerrainMap;
  edges?: readonly (EdgeOptions & { from: Point; to: Point })[];
}

/** For a grid that nobody else holds yet. */
export function addDetails(grid: SharedGrid, { terrain, edges = [] }: GridLevel): void {
  if (terrain !== undefined) setTerrainMap(grid, terrain);
  for (let index = 0, { length } = checkList('edges', edges); index < length; index++) {
    const edge = checkObject(`edges[${index}]`, edges[index], 'an object with from and to');
    setEdge(checkEdge(grid, edge.from, edge.to, edge, `edges[${index}].`), grid);
  }
}
