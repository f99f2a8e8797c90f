// Terrain and heights, which the engine keeps as a word for each cell.
import * as L from '../../../build/wasm/layout.js';
import { checkCoordinate, checkInteger, checkList, checkObject } from '../../common/check.js';
import { settled } from '../../common/lists.js';
import type { TerrainMap } from '../../common/types.js';
import { heap } from '../engine/module.js';
import { stage, trimStaging } from '../engine/staging.js';
import { outOfMemory } from '../engine/status.js';
import { checkCellCount, type Area } from './cells.js';
import { checkName } from './legend.js';
import type { SharedGrid } from './shared-grid.js';

const bits = new Uint32Array(1);
const float = new Float32Array(bits.buffer);

/** `fill` writes `count` words from a place in the heap. A count of 1 serves the whole area. */
function write(grid: SharedGrid, plane: number, area: Area, count: number, fill: (at: number) => void): void {
  try {
    const address = stage(4 * count);
    fill(address >> 2);
    if (!grid.native.setDetails(plane, area.x, area.y, area.width, area.height, address, count === 1))
      outOfMemory(plane === L.Plane_Terrain ? 'the terrain' : 'the heights');
    grid.noteEdit();
  } finally {
    trimStaging();
  }
}

export function fillTerrain(grid: SharedGrid, area: Area, terrain: string | null): void {
  const legend = terrain === null ? grid.legend : grid.legend.withTerrains([checkName('terrain', terrain)]);
  const number = terrain === null ? 0 : legend.terrains.indexOf(terrain) + 1;
  // All that can fail comes before the name is taken.
  stage(4);
  if (legend !== grid.legend && !grid.native.reservePlane(L.Plane_Terrain)) outOfMemory('the terrain');
  grid.setLegend(legend);
  write(grid, L.Plane_Terrain, area, 1, (at) => (heap().u32[at] = number));
}

export function terrainAt(grid: SharedGrid, x: number, y: number): string | null {
  return grid.legend.terrains[grid.native.detail(L.Plane_Terrain, x, y) - 1] ?? null;
}

/** For a grid that nobody else holds yet. */
export function setTerrainMap(grid: SharedGrid, terrain: TerrainMap): void {
  const { width, height } = grid;
  const { names, cells } = checkObject('terrain', terrain, 'an object with names and cells');
  const checked = Array.from(checkList('terrain.names', names), (name, at) =>
    checkName(`terrain.names[${at}]`, name),
  );
  checkCellCount('terrain.cells', cells, width, height);
  const places = settled(cells, width * height);
  grid.setLegend(grid.legend.withTerrains(checked));
  const numbers = [0, ...checked.map((name) => grid.legend.terrains.indexOf(name) + 1)];
  write(grid, L.Plane_Terrain, { x: 0, y: 0, width, height }, width * height, (at) => {
    const { u32 } = heap();
    for (let cell = 0; cell < width * height; cell++) {
      const place = places[cell];
      u32[at + cell] =
        (typeof place === 'number' ? numbers[place] : undefined) ??
        checkInteger(`terrain.cells[${cell}]`, place, 0, checked.length);
    }
  });
}

/** Reading the heights must run no getter. */
export function setHeights(
  grid: SharedGrid,
  area: Area,
  heights: ArrayLike<number>,
  nameOf: (cell: number) => string,
): void {
  write(grid, L.Plane_Heights, area, heights.length, (at) => {
    const { f32 } = heap();
    for (let cell = 0; cell < heights.length; cell++) {
      const height = heights[cell];
      if (typeof height !== 'number' || !(Math.abs(height) <= L.MAX_HEIGHT))
        checkCoordinate(nameOf(cell), height);
      // Adding 0 turns -0 into the 0 that takes no memory.
      f32[at + cell] = Math.fround(height) + 0;
    }
  });
}

export function heightAt(grid: SharedGrid, x: number, y: number): number {
  bits[0] = grid.native.detail(L.Plane_Heights, x, y);
  return float[0];
}
