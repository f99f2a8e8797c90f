// What an entity's object needs, so that the reader's conventions make the same entity of it.
import { FACING_PROPERTIES, impliesShape } from '../entities/build.js';
import { LINK_FIELDS } from '../entities/references.js';
import { meaningOf } from '../entities/roles.js';
import { Settings } from '../entities/settings.js';
import { NO_SHAPE, SHAPE_PROPERTIES } from '../entities/shape.js';
import { keyOf } from '../input/values.js';
import { marksMovement, senseOfName } from '../layers/conventions.js';
import type { Entity, Properties, PropertyValue } from '../level.js';
import { BAKED_PROPERTY } from './exported.js';
import { withNote } from './notes.js';

/** Tiled's ids are 32-bit, and new ones must fit above. */
const MAX_ID = 2 ** 30;
const SHAPE_KEYS = SHAPE_PROPERTIES.map(keyOf);

const isId = (value: unknown): value is number =>
  typeof value === 'number' && Number.isInteger(value) && value > 0 && value <= MAX_ID;

/** The names of an entity's properties that hold another object's id. */
export function linksOf({ properties, extra }: Entity): string[] {
  const names = extra?.[LINK_FIELDS.links];
  return Array.isArray(names) ? names.map(String).filter((name) => isId(properties[name])) : [];
}

export interface Numbering {
  ids: number[];
  /** The first id that is free. */
  next: number;
  /** Those that a property refers to. */
  linked: Set<PropertyValue>;
}

/** An entity that others refer to keeps its id. No other gets one that is referred to, even if its object is gone. */
export function numberEntities(entities: Entity[]): Numbering {
  const linked = new Set(
    entities.flatMap((entity) => linksOf(entity).map((name) => entity.properties[name])),
  );
  const wanted = entities.map(({ extra }) => extra?.[LINK_FIELDS.id]);
  const reserved = [...linked, ...wanted, ...entities.map(({ properties }) => properties.goal)].filter(isId);
  let next = reserved.reduce((most, id) => Math.max(most, id), 0) + 1;
  // A copy of an entity has its id too, and comes after it.
  const free = new Set(wanted);
  const ids = wanted.map((id) => (isId(id) && free.delete(id) ? id : next++));
  return { ids, next, linked };
}

function shapeProperties(entity: Entity): Properties {
  if (!entity.shape) return impliesShape(entity) ? { shape: NO_SHAPE } : {};
  const sizes = Object.entries(entity.shape).filter(([name]) => SHAPE_PROPERTIES.includes(name));
  return { shape: entity.shape.kind, ...Object.fromEntries(sizes) };
}

/** The properties, such as `hp`, from which the reader would bring back a setting that was cleared. */
function revivers({ properties, shape }: Entity, role: string | undefined): string[] {
  const revives = (some: Properties): boolean =>
    Object.keys(new Settings(some, '').standard(!shape && role !== 'attacker')).some(
      (name) => (properties[name] ?? '') === '',
    );
  if (!revives(properties)) return [];
  return Object.keys(properties).filter((name) => revives({ [name]: properties[name] }));
}

export function shownProperties(entity: Entity, id: number, { linked }: Numbering): Properties {
  const { type, name, shape, properties } = entity;
  const role = meaningOf(entity)?.role;
  const acts = !!(role ?? shape);
  const stale = [...(acts ? FACING_PROPERTIES : []), ...(shape ? SHAPE_KEYS : [])];
  const reviving = acts ? revivers(entity, role) : [];
  const marksGround = !!senseOfName(type || name) || Object.keys(properties).some(marksMovement);
  // The reader finds these again from the references themselves.
  const isFound = ([field, value]: [string, PropertyValue]): boolean =>
    field === LINK_FIELDS.links || (field === LINK_FIELDS.id && (value !== id || linked.has(id)));
  return withNote(properties, {
    stated: { ...shapeProperties(entity), ...(marksGround && { [BAKED_PROPERTY]: true }) },
    misleads: (property) =>
      stale.includes(keyOf(property)) || reviving.includes(property) || (property === 'type' && !type),
    extra: Object.fromEntries(Object.entries(entity.extra ?? {}).filter((field) => !isFound(field))),
  });
}
