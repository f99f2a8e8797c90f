import { isRecord } from '../input/json.js';
import type { Entity } from '../level.js';
import { roleOf } from './roles.js';

/**
 * Where a `goal` property refers to a goal, by Tiled's object id or LDtk's entity reference, puts that goal's name
 * there. A goal that has no name to itself is given one.
 */
export function nameGoals(entities: Entity[], goalsById: Map<string, Entity>): void {
  const uses = new Map<string, number>();
  for (const { name } of goalsById.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const entity of entities) {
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
