import type { Point, Shape } from 'gridstrike';
import type { MarkerKind } from 'gridstrike/draw';
import { roleOf, type Entity } from 'gridstrike/formats';
import { fingerprintOf } from './check.js';

const keys = new WeakMap<Entity, object>();

/** What stays the same through an entity's edits, each of which makes a new object. */
export function keyOf(entity: Entity): object {
  if (!keys.has(entity)) keys.set(entity, {});
  return keys.get(entity)!;
}

export const inheritKey = (next: Entity, previous: Entity): void => void keys.set(next, keyOf(previous));

/**
 * A host's copies of the entities, known again, so that a battle in play changes only what was edited. Those that
 * are as they were stay the same objects, and any other takes the key of the one whose place it has.
 */
export function matched(copies: readonly Entity[], before: readonly Entity[]): Entity[] {
  const byText = new Map<string, Entity[]>();
  for (const entity of [...before].reverse()) {
    const text = fingerprintOf(entity);
    if (!byText.get(text)?.push(entity)) byText.set(text, [entity]);
  }
  const entities = copies.map((copy) => byText.get(fingerprintOf(copy))?.pop() ?? copy);
  const kept = new Set(entities);
  for (const [at, old] of before.entries())
    if (!kept.has(old) && entities[at] === copies[at] && copies[at]?.type === old.type)
      inheritKey(copies[at], old);
  return entities;
}

const ATTACKER_KINDS = { circle: 'tower', sector: 'lighthouse', rect: 'wall' } as const;
const kinds = new WeakMap<Entity, MarkerKind>();

export function kindOf(entity: Entity): MarkerKind {
  if (!kinds.has(entity)) {
    const role = roleOf(entity) ?? 'other';
    kinds.set(entity, role === 'attacker' ? ATTACKER_KINDS[entity.shape?.kind ?? 'circle'] : role);
  }
  return kinds.get(entity)!;
}

export const isAttacker = (entity: Entity): boolean =>
  ['tower', 'lighthouse', 'wall'].includes(kindOf(entity));

export const KIND_NAMES: Record<MarkerKind, string> = {
  tower: 'Tower',
  lighthouse: 'Lighthouse',
  wall: 'Electric wall',
  spawn: 'Spawn',
  goal: 'Goal',
  hero: 'Hero',
  unit: 'Unit',
  other: 'Object',
};

export const titleOf = (entity: Entity): string =>
  entity.name || (kindOf(entity) === 'other' && entity.type) || KIND_NAMES[kindOf(entity)];

const TEMPLATES = {
  tower: {
    type: 'tower',
    shape: { kind: 'circle', radius: 4, warnRadius: 6 },
    properties: { team: 1, damage: 10, cooldown: 0.5 },
  },
  lighthouse: {
    type: 'lighthouse',
    shape: { kind: 'sector', radius: 7, warnRadius: 9, degrees: 70 },
    properties: { team: 1, damage: 5, cooldown: 0.25, lineOfSight: true },
  },
  wall: {
    type: 'electric-wall',
    shape: { kind: 'rect', length: 3, warnLength: 5, halfWidth: 2.5 },
    properties: { team: 1, damage: 4, cooldown: 0.5, maxTracked: 'all' },
  },
  spawn: { type: 'spawn', properties: { team: 0, count: 30, interval: 0.5, speed: 3, health: 40 } },
  goal: { type: 'goal', properties: {} },
  hero: { type: 'hero', properties: { team: 0, speed: 6, bodyRadius: 0.45 } },
} satisfies Record<string, Pick<Entity, 'type' | 'shape' | 'properties'>>;

export type PlacedKind = keyof typeof TEMPLATES;

/** A new entity, with a name that none of `others` has. */
export function createEntity(kind: PlacedKind, { x, y }: Point, others: readonly Entity[]): Entity {
  const names = new Set(others.map(({ name }) => name));
  let number = 1;
  while (names.has(`${KIND_NAMES[kind]} ${number}`)) number++;
  const name = kind === 'hero' ? 'Hero' : `${KIND_NAMES[kind]} ${number}`;
  return { ...structuredClone(TEMPLATES[kind]), name, x, y, forward: { x: 1, y: 0 } };
}

/** Clockwise from east, since y points down. */
export const degreesOf = ({ x, y }: Point): number => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360;

/** Multiples of 45° come out exact, so a shape's edges run exactly along cells. */
export function directionOf(degrees: number): Point {
  const [x, y] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const round = (value: number) => Math.round(value * 1e6) / 1e6 + 0;
  return { x: round(x), y: round(y) };
}

export const reachOf = (shape: Shape): number => (shape.kind === 'rect' ? shape.length : shape.radius);

export const warnReachOf = (shape: Shape): number =>
  (shape.kind === 'rect' ? shape.warnLength : shape.warnRadius) ?? reachOf(shape);

/** The shape with another reach. Its warning zone keeps its depth. */
export function withReach(shape: Shape, reach: number): Shape {
  const depth = Math.round((warnReachOf(shape) - reachOf(shape)) * 1000) / 1000;
  const resized =
    shape.kind === 'rect'
      ? { ...shape, length: reach }
      : { ...shape, radius: reach, ...(shape.minRadius && { minRadius: Math.min(shape.minRadius, reach) }) };
  return withWarnReach(resized, reach + depth);
}

export function withWarnReach(shape: Shape, warnReach: number): Shape {
  const size = Math.max(warnReach, reachOf(shape));
  return shape.kind === 'rect' ? { ...shape, warnLength: size } : { ...shape, warnRadius: size };
}
