// A level as a grid.
import { BLOCKED, Grid } from 'gridstrike';
import type { SightSource } from 'gridstrike/draw';
import type { Level } from 'gridstrike/formats';
import { cellsOf, type Area } from '../document/cells.js';
import { terrainAt } from '../document/terrain.js';
import { entitiesOn, isBuilding, moversOf } from './units.js';

const buildingsOn = (level: Level) => entitiesOn(level).filter(isBuilding);

function defineMovers(grid: Grid, level: Level): void {
  const used = new Set(level.entities.map(({ properties }) => properties.mover));
  for (const [name, mover] of Object.entries(moversOf(level)))
    if (used.has(name)) grid.defineMover(name, mover);
}

/** With no `buildings` it is the ground for a world, whose units bring their footprints. The caller disposes of it. */
export function gridOf(level: Level, buildings = buildingsOn(level)): Grid {
  const grid = Grid.fromLevel(level);
  try {
    defineMovers(grid, level);
    for (const { x, y } of buildings) grid.setCost(Math.floor(x), Math.floor(y), BLOCKED);
    return grid;
  } catch (error) {
    grid.dispose();
    throw error;
  }
}

/** Brings a grid that was made from `before` up to `level`, whose cells and edges differ only within `area`. */
export function updateGrid(grid: Grid, before: Level, level: Level, area: Area | undefined): void {
  const moversIn = (each: Level) =>
    JSON.stringify([
      each.properties.movers,
      [...new Set(each.entities.map(({ properties }) => properties.mover))],
    ]);
  if (before !== level && moversIn(before) !== moversIn(level)) defineMovers(grid, level);
  if (!area) return;
  const { width, costs } = level;
  const patch = new Float32Array(area.width * area.height);
  for (let row = 0; row < area.height; row++) {
    const first = (area.y + row) * width + area.x;
    patch.set(costs.subarray(first, first + area.width), row * area.width);
  }
  grid.setCosts(area.x, area.y, area.width, area.height, patch);
  for (const { x, y } of before.terrain === level.terrain ? [] : cellsOf(area))
    grid.setTerrain(x, y, terrainAt(level, y * width + x) ?? null);
  if (before.edges === level.edges) return;
  const [old, now] = [new Set(before.edges), new Set(level.edges)];
  for (const edge of old) if (!now.has(edge)) grid.setEdge(edge.from, edge.to, null);
  for (const edge of now) if (!old.has(edge)) grid.setEdge(edge.from, edge.to, edge);
}

/** What stops sight before play starts. It needs no engine, so it can be made for every frame. */
export function sightOf(level: Level): SightSource {
  const { width, height, edges, costs } = level;
  const built = new Set(buildingsOn(level).map(({ x, y }) => Math.floor(y) * width + Math.floor(x)));
  const isOpaque = (x: number, y: number) => costs[y * width + x] === BLOCKED || built.has(y * width + x);
  return { width, height, edges, isOpaque };
}
