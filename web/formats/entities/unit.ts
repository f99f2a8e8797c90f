import { checkObject } from '../../common/check.js';
import { MAX_UNITS } from '../../common/constants.js';
import type { Point, Shape } from '../../common/types.js';
import type { Entity, PropertyValue } from '../level.js';
import { roleOf } from './roles.js';

export const PRIORITIES = ['nearest', 'weakest', 'strongest', 'first'] as const;

/** A weapon's `maxTracked` from the property, which is `'all'` for `Infinity` since JSON has none. */
export function maxTrackedOf(value: PropertyValue | undefined): number | undefined {
  if (value === 'all') return Infinity;
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_UNITS
    ? value
    : undefined;
}

/** What `World.add` takes. */
export interface EntityUnit {
  x: number;
  y: number;
  forward: Point;
  radius: number;
  speed: number;
  team?: number;
  health?: number;
  flying?: boolean;
  weapon?: {
    shape: Shape;
    damage: number;
    cooldown: number;
    priority?: (typeof PRIORITIES)[number];
    lineOfSight?: boolean;
    maxTracked?: number;
    turnRate?: number;
    sweep?: number;
    projectile?: { speed: number; homing: boolean };
    splash?: { radius: number };
  };
}

/**
 * An entity as `World.add` takes it; for a spawn, the unit that it sends. Unless its properties say otherwise, a
 * unit or hero has a radius of 0.3 and walks 3 cells a second, and a weapon deals 1 damage a second.
 */
export function unitOf(entity: Entity): EntityUnit {
  const role = roleOf(entity);
  const walks = role === 'unit' || role === 'hero' || role === 'spawn';
  const { x, y, forward, shape } = entity;
  const properties = checkObject('entity.properties', entity.properties);
  const given = (type: string, ...names: string[]): object =>
    Object.fromEntries(
      names.filter((name) => typeof properties[name] === type).map((name) => [name, properties[name]]),
    );
  const priority = PRIORITIES.find((known) => known === properties.priority);
  const maxTracked = maxTrackedOf(properties.maxTracked);
  const [shotSpeed, blast] = [properties.projectileSpeed, properties.splashRadius].map((value) =>
    typeof value === 'number' ? value : 0,
  );
  return {
    x,
    y,
    forward: { x: forward?.x ?? 1, y: forward?.y ?? 0 },
    radius: typeof properties.bodyRadius === 'number' ? properties.bodyRadius : walks ? 0.3 : 0,
    speed: walks ? 3 : 0,
    ...given('number', 'speed', 'team', 'health'),
    ...given('boolean', 'flying'),
    ...(shape && {
      weapon: {
        shape,
        damage: 1,
        cooldown: 1,
        ...given('number', 'damage', 'cooldown', 'sweep'),
        ...(typeof properties.turnSpeed === 'number' && { turnRate: Math.abs(properties.turnSpeed) }),
        ...given('boolean', 'lineOfSight'),
        ...(priority && { priority }),
        ...(maxTracked && { maxTracked }),
        ...(shotSpeed > 0 && { projectile: { speed: shotSpeed, homing: true } }),
        ...(blast > 0 && { splash: { radius: blast } }),
      },
    }),
  };
}
