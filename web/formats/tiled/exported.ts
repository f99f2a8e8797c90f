// What an export keeps in properties of its own, because Tiled has no place for it.
import { coordinate, parseWith, toBoolean } from '../input/values.js';
import type { Fence, SceneObject } from '../layers/scene.js';
import type { Level } from '../level.js';
import { plus } from './geometry.js';

/** Of the map. */
export const EXPORT_PROPERTIES = {
  name: 'gridstrikeName',
  x: 'gridstrikeOriginX',
  y: 'gridstrikeOriginY',
} as const;

/** Of the layer whose lines are the level's edges. */
export const FENCES_PROPERTY = 'gridstrikeEdges';

/** A line that a designer has added to the layer is a thin wall, unless it says otherwise. */
export const fencesOf = (objects: SceneObject[]): Fence[] =>
  objects.flatMap(({ outline, properties }) => {
    const oneWay = toBoolean(properties.oneWay) ?? false;
    const blocked = toBoolean(properties.blocked) ?? !oneWay;
    return outline ? [{ outline, blocked, oneWay, opaque: toBoolean(properties.opaque) ?? blocked }] : [];
  });

export function restoreExported(level: Level, file: string): Level {
  const {
    [EXPORT_PROPERTIES.name]: name,
    [EXPORT_PROPERTIES.x]: x = 0,
    [EXPORT_PROPERTIES.y]: y = 0,
    ...properties
  } = level.properties;
  const place = `${file}, its gridstrikeOrigin`;
  const origin = plus(level.origin, {
    x: parseWith(coordinate, place, x),
    y: parseWith(coordinate, place, y),
  });
  parseWith(coordinate, `${file}, its origin`, Math.max(Math.abs(origin.x), Math.abs(origin.y)));
  return { ...level, origin, properties, ...(typeof name === 'string' && { name, levels: [name] }) };
}
