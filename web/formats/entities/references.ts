import { isRecord } from '../input/json.js';
import type { SceneObject } from '../layers/scene.js';
import type { Entity } from '../level.js';
import { meaningOf, roleOf } from './roles.js';

/** The fields of `extra` that keep Tiled's references: an entity's own id, and which of its properties hold ids. */
export const LINK_FIELDS = { id: 'tiledId', links: 'tiledLinks' } as const;

export interface Placed extends Pick<SceneObject, 'id' | 'links'> {
  entity: Entity;
}

/**
 * Where a `goal` property refers to a goal, by Tiled's object id or LDtk's entity reference, puts that goal's name
 * there. A goal that has no name to itself is given one.
 */
function nameGoals(placed: Placed[]): void {
  const goalsById = new Map(
    placed.flatMap(({ id, entity }) => (id && meaningOf(entity)?.role === 'goal' ? [[id, entity]] : [])),
  );
  const uses = new Map<string, number>();
  for (const { name } of goalsById.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const { entity } of placed) {
    const { goal: reference } = entity.properties;
    const id = isRecord(reference) ? reference.entityIid : typeof reference === 'number' && String(reference);
    const goal = typeof id === 'string' && roleOf(entity) ? goalsById.get(id) : undefined;
    if (!goal) continue;
    if (!goal.name || (uses.get(goal.name) ?? 0) > 1) {
      // A goal without a type has its role from its name.
      goal.type ||= 'goal';
      goal.name = `${goal.name || goal.type} ${id}`;
    }
    entity.properties.goal = goal.name;
  }
}

/** Any other reference stays a number, which means nothing unless the entity that it names keeps its id. */
function keepLinks(placed: Placed[]): void {
  const linked = new Set<number>();
  for (const { entity, links } of placed) {
    if (!links) continue;
    const open = [...links].filter(([name]) => typeof entity.properties[name] !== 'string');
    for (const id of open.flatMap(([, ids]) => ids)) linked.add(id);
    const direct = open.map(([name]) => name).filter((name) => typeof entity.properties[name] === 'number');
    if (direct.length > 0) entity.extra = { [LINK_FIELDS.links]: direct };
  }
  for (const { entity, id } of placed)
    if (linked.has(Number(id))) entity.extra = { ...entity.extra, [LINK_FIELDS.id]: Number(id) };
}

export function resolveReferences(placed: Placed[]): void {
  nameGoals(placed);
  keepLinks(placed);
}
