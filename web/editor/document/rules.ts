// How the editor reads a level as a game. Playing and analysis both go by these, so they agree.
import { BLOCKED, Grid, type Weapon } from 'gridstrike';
import { unitOf, type Entity, type EntityUnit, type Level } from 'gridstrike/formats';
import { contains } from './cells.js';
import { isAttacker, kindOf } from './entities.js';

export const MOVES = { diagonals: 'no-corners' } as const;

export function numberOf(entity: Entity, property: string, fallback: number): number {
  const value = entity.properties[property];
  return typeof value === 'number' ? value : fallback;
}

/** Without teams, attackers would shoot each other. */
export const teamOf = (entity: Entity): number => numberOf(entity, 'team', isAttacker(entity) ? 1 : 0);

export function unitFor(entity: Entity): EntityUnit & { team: number; weapon?: Weapon } {
  const { weapon, ...unit } = unitOf(entity);
  const sweep = numberOf(entity, 'sweep', 0);
  const turning = sweep ? { sweep } : { turnRate: numberOf(entity, 'turnSpeed', 0) };
  // An electric wall shocks all that it reaches, where the others pick one target.
  const reach = kindOf(entity) === 'wall' ? { area: true, maxTracked: weapon?.maxTracked ?? Infinity } : {};
  return {
    ...unit,
    team: teamOf(entity),
    weapon: weapon && { ...weapon, ...turning, ...reach },
  };
}

export const SPAWN_DEFAULTS = { count: 30, interval: 0.5, spread: 0 };

/** What takes part: things off the map are kept in the level, but do nothing. */
export const entitiesOn = (level: Level): Entity[] =>
  level.entities.filter((entity) => contains(level, entity));

/** The goal that a spawn names or, failing that, all of them. */
export function goalsOf(spawn: Entity, level: Level): Entity[] {
  const goals = entitiesOn(level).filter((entity) => kindOf(entity) === 'goal');
  const named = goals.filter(({ name }) => name === spawn.properties.goal);
  return named.length > 0 ? named : goals;
}

/** An attacker fills its cell, unless it is marked as not `solid`. */
export const solidsOf = (level: Level): Entity[] =>
  entitiesOn(level).filter((entity) => isAttacker(entity) && entity.properties.solid !== false);

/** The ground that units walk on. The caller disposes of it. */
export function gridOf(level: Level): Grid {
  const grid = Grid.fromLevel(level);
  for (const { x, y } of solidsOf(level)) grid.setCost(Math.floor(x), Math.floor(y), BLOCKED);
  return grid;
}
