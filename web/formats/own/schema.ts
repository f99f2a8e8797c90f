import * as v from 'valibot';
import { MAX_UNITS } from '../../common/constants.js';
import type { ErrorCode } from '../../common/error.js';
import type { Shape } from '../../common/types.js';
import { fail } from '../input/problem.js';
import {
  coordinate,
  extent,
  label,
  numeric,
  parseWith,
  pixelSize,
  rawList,
  rawRecord,
} from '../input/values.js';
import type { Entity, Level, Properties } from '../level.js';
import { BOARD_FIELDS } from './board.js';

const point = v.looseObject({ x: coordinate, y: coordinate });
const round = { radius: extent, warnRadius: v.optional(extent), minRadius: v.optional(extent) };
const degrees = v.pipe(numeric, v.minValue(0, 'from 0 to 360'), v.maxValue(360, 'from 0 to 360'));

function isInOrder(shape: Shape): boolean {
  if (shape.kind === 'rect') return (shape.warnLength ?? Infinity) >= shape.length;
  return (shape.warnRadius ?? Infinity) >= shape.radius && (shape.minRadius ?? 0) <= shape.radius;
}

const shapeSchema = v.pipe(
  v.variant('kind', [
    v.looseObject({ kind: v.literal('circle'), ...round }),
    v.looseObject({ kind: v.literal('sector'), ...round, degrees }),
    v.looseObject({
      kind: v.literal('rect'),
      length: extent,
      halfWidth: extent,
      halfHeight: v.optional(extent),
      warnLength: v.optional(extent),
    }),
  ]),
  v.check(
    (shape) => isInOrder(shape),
    'a shape whose warning size is at least, and whose minRadius is at most, its attack size',
  ),
);

const entitySchema = v.object({
  type: label,
  name: label,
  x: coordinate,
  y: coordinate,
  forward: v.pipe(
    v.nullish(point, { x: 1, y: 0 }),
    v.check(({ x, y }) => x !== 0 || y !== 0, 'a direction other than (0, 0)'),
  ),
  shape: v.nullish(shapeSchema),
  size: v.nullish(v.looseObject({ width: extent, height: extent })),
  properties: v.nullish(rawRecord, () => ({})),
});

export const detailsSchema = v.object({
  name: label,
  origin: v.nullish(point, { x: 0, y: 0 }),
  tileSize: v.nullish(v.looseObject({ width: pixelSize, height: pixelSize }), { width: 1, height: 1 }),
  orientation: v.nullish(v.picklist(['orthogonal', 'isometric']), 'orthogonal'),
  properties: v.nullish(rawRecord, () => ({})),
  entities: v.nullish(rawList, () => []),
});

export type Details = Pick<Level, keyof typeof detailsSchema.entries | 'extra'>;

export function checkEntityCount(place: string, entities: number): void {
  if (entities > MAX_UNITS)
    fail(place, `it has ${entities} entities, and the limit is ${MAX_UNITS}`, 'limit');
}

/**
 * Checks everything in a level but its cells, and fills in defaults. Files and callers' objects differ only in
 * where they keep unknown fields, which `extraOf` finds.
 */
export function parseDetails(
  place: string,
  data: object,
  code: ErrorCode,
  extraOf: (owner: object, isEntity: boolean) => Properties | undefined,
): Details {
  const details = parseWith(detailsSchema, place, data, code);
  checkEntityCount(place, details.entities.length);
  const entities = Array.from(details.entities, (item, index): Entity => {
    const { shape, size, properties, ...rest } = parseWith(
      entitySchema,
      `${place}, entities[${index}]`,
      item,
      code,
    );
    const extra = extraOf(item as object, true);
    return {
      ...rest,
      ...(shape && { shape }),
      ...(size && { size }),
      properties: properties as Properties,
      ...(extra && { extra }),
    };
  });
  const extra = extraOf(data, false);
  return { ...details, properties: details.properties as Properties, entities, ...(extra && { extra }) };
}

const ENTITY_FIELDS = Object.keys(entitySchema.entries);
const LEVEL_FIELDS = [
  'format',
  'version',
  'width',
  'height',
  'legend',
  'rows',
  ...Object.keys(detailsSchema.entries),
];

/** The fields of a level or an entity that version 1 does not define. */
export function unknownFields(owner: object, isEntity: boolean): Properties | undefined {
  const known = isEntity ? ENTITY_FIELDS : LEVEL_FIELDS;
  const unknown = Object.entries(owner).filter(([name]) => !known.includes(name));
  return unknown.length > 0 ? Object.fromEntries(unknown) : undefined;
}

/** Version 1 left these names to users. In version 2, a user's fields that have them move into `extra`. */
const ADDED_FIELDS: readonly string[] = [...BOARD_FIELDS, 'extra'];

/** Parts a level's unknown fields into those whose names version 2 has taken, and the rest. */
export function partFields(fields: Properties = {}): { taken: Properties; free: Properties } {
  const where = (isTaken: boolean): Properties =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => ADDED_FIELDS.includes(name) === isTaken));
  return { taken: where(true), free: where(false) };
}

export const FORMAT_NAME = 'gridstrike-level';
export const NEWEST_VERSION = 2;

/** The characters of a terrain's rows: the first for none, and then one for each name. */
export const TERRAIN_SYMBOLS = '.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
