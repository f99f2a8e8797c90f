import { checkObject } from '../../common/check.js';
import type { Shape } from '../../common/types.js';
import { keyOf } from '../input/values.js';
import type { Entity } from '../level.js';

/** What an entity is to the game. */
export type Role = 'spawn' | 'goal' | 'unit' | 'hero' | 'attacker';

interface Meaning {
  role: Role;
  shape?: Shape['kind'];
}

const TYPES: [string, Meaning][] = [
  ['spawn spawner spawnpoint enemyspawn enemyspawner start startpoint entrance', { role: 'spawn' }],
  ['goal exit end endpoint finish target destination base', { role: 'goal' }],
  ['unit enemy creep minion monster mob npc', { role: 'unit' }],
  ['hero player playerstart playerspawn', { role: 'hero' }],
  ['tower turret attacker', { role: 'attacker', shape: 'circle' }],
  ['lighthouse', { role: 'attacker', shape: 'sector' }],
  ['electricwall electricfence', { role: 'attacker', shape: 'rect' }],
];

const MEANINGS = new Map(
  TYPES.flatMap(([names, meaning]) => names.split(' ').map((name) => [name, meaning])),
);

/** The convention that an entity's type follows or, if it has no type, its name. 'Spawn 2' is a spawn. */
export function meaningOf({ type, name }: { type: string; name?: string }): Meaning | undefined {
  return MEANINGS.get(keyOf(String(type || name)).replace(/\d{1,9}$/, ''));
}

/** An entity's role, from its type. Any other entity with a shape is an attacker; the rest have none. */
export function roleOf(entity: Pick<Entity, 'type'> & Partial<Entity>): Role | undefined {
  return meaningOf(checkObject('entity', entity))?.role ?? (entity.shape ? 'attacker' : undefined);
}
