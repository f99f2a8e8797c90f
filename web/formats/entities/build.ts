import { describe } from '../../common/check.js';
import { MAX_COORDINATE } from '../../common/constants.js';
import type { Point, Shape } from '../../common/types.js';
import { fail, type Warnings } from '../input/problem.js';
import type { Reading } from '../input/reading.js';
import { keyOf, toNumber } from '../input/values.js';
import type { Scene, SceneObject } from '../layers/scene.js';
import type { Entity, Level, Size } from '../level.js';
import { degreesOfWord, tidy, tidyDirection, unitVector } from './direction.js';
import { meaningOf, roleOf } from './roles.js';
import { Settings } from './settings.js';
import { kindImplied, kindNamed, NO_SHAPE, shapeFrom } from './shape.js';

export const FACING_PROPERTIES = ['facing', 'direction', 'rotation'];

const STANDARD_TYPES = ['spawn', 'goal', 'unit', 'hero', 'tower', 'lighthouse', 'electric-wall'];

/** Tiles and layers become entities only under these names: a layer called "Base" is ground, not a goal. */
export const standardTypeOf = (name: string): string | undefined =>
  STANDARD_TYPES.find((type) => keyOf(type) === keyOf(name));

const titleOf = ({ type, name, x, y }: Pick<Entity, 'type' | 'name' | 'x' | 'y'>): string =>
  `The entity ${describe(name || type)} at (${Math.floor(x)}, ${Math.floor(y)})`;

type Described = Pick<Entity, 'type' | 'name' | 'properties'>;

/** The kind of attack shape that an object has, if any. */
function shapeKindOf(object: Described, settings: Settings): Shape['kind'] | undefined {
  if (settings.get('shape') === NO_SHAPE) return undefined;
  const has = (...names: string[]): boolean => settings.get(...names) !== undefined;
  const meaning = meaningOf(object);
  const named = kindNamed(settings.get('shape'));
  if (named && (meaning || has('radius', 'range', 'length'))) return named;
  if (meaning?.shape) return meaning.shape === 'circle' ? kindImplied(settings) : meaning.shape;
  if (meaning) return meaning.role !== 'goal' && has('range') ? kindImplied(settings) : undefined;
  if (keyOf(object.type || object.name) === 'wall' && has('length', 'halfWidth', 'range', 'damage'))
    return 'rect';
  return has('damage') && has('radius', 'range', 'halfWidth') ? kindImplied(settings) : undefined;
}

export const impliesShape = (object: Described): boolean =>
  !!shapeKindOf(object, new Settings(object.properties, ''));

/** Whether an object is something in the game, as opposed to scenery or ground. */
export const isActor = (object: Described): boolean => !!meaningOf(object) || impliesShape(object);

function facingOf(settings: Settings): Point | undefined {
  return settings.read(FACING_PROPERTIES, 'degrees or a word such as up or west', (value) => {
    const degrees =
      typeof value === 'string' && Number.isNaN(toNumber(value))
        ? degreesOfWord(keyOf(value))
        : toNumber(value);
    return Number.isFinite(degrees) ? unitVector(degrees) : undefined;
  });
}

/** An entity from an object of a scene whose cells have size `cell`, with its centre `at`. */
export function buildEntity(
  object: SceneObject,
  at: Point,
  cell: Size,
  { lacksDefaults }: Scene,
  reading: Reading,
): Entity {
  const size = {
    width: tidy(object.size.width / cell.width),
    height: tidy(object.size.height / cell.height),
  };
  const entity: Entity = {
    type: object.type,
    name: object.name,
    x: tidy(at.x),
    y: tidy(at.y),
    forward: tidyDirection({ x: object.forward.x / cell.width, y: object.forward.y / cell.height }),
    ...((size.width > 0 || size.height > 0) && { size }),
    properties: { ...object.properties },
  };
  reading.spendOnText(object.properties, [object.type]);
  if (![at.x, at.y, size.width, size.height].every((value) => Math.abs(value) <= MAX_COORDINATE)) {
    fail(
      reading.file,
      `the object ${describe(object.name || object.type)} reaches past the limit of ${MAX_COORDINATE} cells`,
      'limit',
    );
  }
  const settings = new Settings(object.properties, titleOf(entity), reading.warnings);
  const role = meaningOf(object)?.role;
  const kind = shapeKindOf(object, settings);
  if (!role && !kind) return entity;

  const radiusIsBody = role !== undefined && role !== 'attacker' && !kindNamed(settings.get('shape'));
  Object.assign(entity.properties, settings.standard(radiusIsBody));
  const facing = facingOf(settings);
  if (facing) entity.forward = tidyDirection(facing);
  if (kind) {
    settings.read(['shape'], 'circle, sector or rect', kindNamed);
    const across = Math.abs(facing?.y ?? 0) > Math.abs(facing?.x ?? 1) ? size.width : size.height;
    const drawn = {
      ellipse: object.isEllipse && size.width > 0 ? size : undefined,
      halfWidth: across > 0 ? across / 2 : undefined,
    };
    const note = lacksDefaults && object.type ? '. If its class has one, supply the Tiled project' : '';
    entity.shape = shapeFrom(kind, settings, radiusIsBody ? ['range'] : ['radius', 'range'], drawn, note);
  }
  return entity;
}

/** Points out what is probably a slip: an entity off the map, or a range typed in pixels. */
export function warnOfStrays({ entities, width, height, tileSize }: Level, warnings: Warnings): void {
  for (const entity of entities.filter(roleOf)) {
    const { x, y, shape } = entity;
    if (x < 0 || y < 0 || x >= width || y >= height)
      warnings.add(`${titleOf(entity)} lies outside the map.`, 'outside');
    const reach = shape?.kind === 'rect' ? shape.length : (shape?.radius ?? 0);
    if (reach > Math.max(width, height) && reach >= tileSize.width) {
      warnings.add(
        `${titleOf(entity)} reaches ${reach} cells, past the whole map. Ranges are in cells, not pixels.`,
        'pixels',
      );
    }
  }
}
