// How the editor reads entities as units. Playing and analysis both go by this folder, so they agree.
import type { MoverSettings, UnitSettings } from 'gridstrike';
import { unitOf, type Entity, type Level } from 'gridstrike/formats';
import { contains } from '../document/cells.js';
import { isAttacker, kindOf, reachOf } from '../document/entities.js';

export const SPAWN_DEFAULTS = { count: 30, interval: 0.5, spread: 0 };

/** A weapon that reaches farther than this shoots, unless it has a `projectileSpeed` of 0. */
const ARMS_LENGTH = 2;
const SHOT_SPEED = 25;

export function numberOf(entity: Entity, property: string, fallback: number): number {
  const value = entity.properties[property];
  return typeof value === 'number' ? value : fallback;
}

/** Without teams, attackers would shoot each other. */
export const teamOf = (entity: Entity): number => numberOf(entity, 'team', isAttacker(entity) ? 1 : 0);

export const isBuilding = (entity: Entity): boolean =>
  isAttacker(entity) && entity.properties.solid !== false;

/** What takes part: things off the map are kept in the level, but do nothing. */
export const entitiesOn = (level: Level): Entity[] =>
  level.entities.filter((entity) => contains(level, entity));

/** A level's movers are in its `movers` property, each as `defineMover` takes it. */
export function moversOf({ properties: { movers } }: Level): Record<string, MoverSettings> {
  let value = movers;
  try {
    // A Tiled file holds them as text.
    if (typeof movers === 'string') value = JSON.parse(movers);
  } catch {
    // Then the property means something else.
  }
  const entries = value?.constructor === Object ? Object.entries(value) : [];
  return Object.fromEntries(entries.filter(([, mover]) => mover?.constructor === Object));
}

export type Unit = UnitSettings & { [Key in 'radius' | 'speed' | 'team' | 'health']: number };

/** Every setting is stated, so that `World.set` can change one unit into another. */
export function unitFor(entity: Entity, level: Level): Unit {
  const { shape, properties } = entity;
  const isWall = kindOf(entity) === 'wall';
  const projectileSpeed = shape && !isWall && reachOf(shape) > ARMS_LENGTH ? SHOT_SPEED : 0;
  const { weapon, ...unit } = unitOf({ ...entity, properties: { projectileSpeed, ...properties } });
  const { mover } = properties;
  return {
    health: Infinity,
    flying: false,
    footprint: null,
    ...unit,
    ...(isBuilding(entity) && { footprint: { width: 1, height: 1 }, speed: 0, flying: false }),
    team: teamOf(entity),
    mover: typeof mover === 'string' && Object.hasOwn(moversOf(level), mover) ? mover : null,
    // An electric wall shocks all that it reaches, where the others pick one target.
    weapon: weapon ? { ...(isWall && { area: true, maxTracked: Infinity }), ...weapon } : null,
  };
}

const goalLists = new WeakMap<Entity[], Entity[]>();

/** The goal that a walker names or, failing that, all of them. The hero has none, nor has a unit that names none. */
export function goalsOf(walker: Entity, level: Level): Entity[] {
  const { goal } = walker.properties;
  if (!(kindOf(walker) === 'spawn' || (kindOf(walker) === 'unit' && goal))) return [];
  if (!goalLists.has(level.entities))
    goalLists.set(
      level.entities,
      level.entities.filter((entity) => kindOf(entity) === 'goal'),
    );
  const goals = goalLists.get(level.entities)!.filter((entity) => contains(level, entity));
  const named = goals.filter(({ name }) => name === goal);
  return named.length > 0 ? named : goals;
}
