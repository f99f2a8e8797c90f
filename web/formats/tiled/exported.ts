// What an export keeps in properties of its own, because Tiled has no place for it.
import { describe } from '../../common/check.js';
import { coordinate, parseWith, toBoolean } from '../input/values.js';
import type { Fence, SceneObject } from '../layers/scene.js';
import type { Entity, Level } from '../level.js';
import { plus } from './geometry.js';
import { fromNote } from './notes.js';

/** Of the map. */
export const EXPORT_PROPERTIES = {
  name: 'gridstrikeName',
  x: 'gridstrikeOriginX',
  y: 'gridstrikeOriginY',
} as const;

/** Of the layer whose lines are the level's edges. */
export const FENCES_PROPERTY = 'gridstrikeEdges';

/** Of an object whose walls and costs are already among the tiles, or have since been painted over. */
export const BAKED_PROPERTY = 'gridstrikeBaked';

/** A line that a designer has added to the layer is a thin wall, unless it says otherwise. */
export const fencesOf = (objects: SceneObject[]): Fence[] =>
  objects.flatMap(({ outline, properties }) => {
    const oneWay = toBoolean(properties.oneWay) ?? false;
    const blocked = toBoolean(properties.blocked) ?? !oneWay;
    return outline ? [{ outline, blocked, oneWay, opaque: toBoolean(properties.opaque) ?? blocked }] : [];
  });

function restoreEntity(entity: Entity, place: string): Entity {
  const shown = { ...entity.properties };
  delete shown[BAKED_PROPERTY];
  const { properties, extra } = fromNote(place, shown);
  return { ...entity, properties, ...(extra && { extra: { ...extra, ...entity.extra } }) };
}

export function restoreExported(level: Level, file: string): Level {
  const {
    [EXPORT_PROPERTIES.name]: name,
    [EXPORT_PROPERTIES.x]: x = 0,
    [EXPORT_PROPERTIES.y]: y = 0,
    ...shown
  } = level.properties;
  const place = `${file}, its gridstrikeOrigin`;
  const origin = plus(level.origin, {
    x: parseWith(coordinate, place, x),
    y: parseWith(coordinate, place, y),
  });
  parseWith(coordinate, `${file}, its origin`, Math.max(Math.abs(origin.x), Math.abs(origin.y)));
  const { properties, extra } = fromNote(file, shown);
  return {
    ...level,
    origin,
    entities: level.entities.map((entity) =>
      restoreEntity(entity, `${file}, the object ${describe(entity.name || entity.type)}`),
    ),
    properties,
    ...(extra && { extra }),
    ...(typeof name === 'string' && { name, levels: [name] }),
  };
}
