import type { Shape } from 'gridstrike';
import type { Entity, PropertyValue } from 'gridstrike/formats';
import { html, nothing, type TemplateResult } from 'lit';
import type { LevelDocument } from '../document/document.js';
import * as entities from '../document/entities.js';
import type { Selection } from '../document/selection.js';
import { numberOf, SPAWN_DEFAULTS, unitFor } from '../rules/units.js';
import {
  checkField,
  iconButton,
  numberField,
  section,
  selectField,
  textField,
  type NumberRange,
} from './fields.js';
import { icon } from './icons.js';
import { moverFields } from './mover.js';

const SIZE = { min: 0, max: 8192 };
const AMOUNT = { min: 0, max: 1e6 };
const TRACKED = { min: 1, max: 1e6, whole: true, empty: 'all' };
/** The engine's own. */
const DEFAULT_TRACKED = 64;
const PRIORITIES = [
  ['nearest', 'Nearest'],
  ['weakest', 'Weakest'],
  ['strongest', 'Strongest'],
  ['first', 'Closest to its goal'],
] as const;

function shapeFields(shape: Shape, change: (shape: Shape) => void): TemplateResult {
  const reach = entities.reachOf(shape);
  const field = (label: string, value: number, range: NumberRange, next: (value: number) => Shape) =>
    numberField(label, value, range, (typed) => change(next(typed!)));
  return html`${field(shape.kind === 'rect' ? 'Length' : 'Radius', reach, SIZE, (size) => entities.withReach(shape, size))}
  ${field('Warning', entities.warnReachOf(shape), { ...SIZE, min: reach }, (size) => entities.withWarnReach(shape, size))}
  ${
    shape.kind === 'rect'
      ? field('Width', 2 * shape.halfWidth, SIZE, (width) => ({ ...shape, halfWidth: width / 2 }))
      : field('Blind within', shape.minRadius ?? 0, { min: 0, max: reach }, (minRadius) => ({
          ...shape,
          minRadius,
        }))
  }
  ${shape.kind === 'sector' ? field('Opening °', shape.degrees, { min: 0, max: 360 }, (degrees) => ({ ...shape, degrees })) : nothing}`;
}

/** Exact values for the selected entity. */
export function inspector(document: LevelDocument, selection: Selection, entity: Entity): TemplateResult {
  const { level, readonly } = document;
  const { shape, properties } = entity;
  const kind = entities.kindOf(entity);
  const unit = unitFor(entity, level);
  const change = (changes: Partial<Entity>) => selection.edit('Edit', () => changes);
  const set = (name: string) => (value: PropertyValue | undefined) => {
    const next = { ...properties, [name]: value ?? null };
    if (value === undefined) delete next[name];
    change({ properties: next });
  };
  const group = (title: string, content: unknown) => section(title, content, readonly);
  const walks = kind === 'spawn' || kind === 'hero' || kind === 'unit';

  const place = html`${textField('Name', entity.name, (name) => selection.rename(name))}
  ${numberField('X', entity.x, { min: 0, max: level.width - 0.001 }, (x) => change({ x }))}
  ${numberField('Y', entity.y, { min: 0, max: level.height - 0.001 }, (y) => change({ y }))}
  ${
    shape && shape.kind !== 'circle'
      ? numberField(
          'Facing °',
          Math.round(entities.degreesOf(entity.forward) * 100) / 100,
          { min: -360, max: 360 },
          (degrees) => change({ forward: entities.directionOf(degrees!) }),
        )
      : nothing
  }`;

  const goals = level.entities.filter((other) => entities.kindOf(other) === 'goal' && other.name !== '');
  const goalChoices = [
    [undefined, 'The nearest'] as const,
    ...goals.map(({ name }) => [name, name] as const),
  ];
  const spawnField = (label: string, name: keyof typeof SPAWN_DEFAULTS, range: NumberRange) =>
    numberField(label, numberOf(entity, name, SPAWN_DEFAULTS[name]), range, set(name));
  const spawn = () =>
    html`${selectField<PropertyValue | undefined>('Goal', properties.goal, goalChoices, set('goal'))}
    ${spawnField('Minions', 'count', { min: 0, max: 100_000, whole: true })}
    ${spawnField('Interval s', 'interval', AMOUNT)} ${spawnField('Spread', 'spread', SIZE)}`;

  const body = () =>
    html`${numberField('Team', unit.team, { min: 0, max: 31, whole: true }, set('team'))}
    ${numberField('Health', unit.health, { ...AMOUNT, min: 0.01, empty: 'endless' }, set('health'))}
    ${
      walks
        ? html`${numberField('Speed', unit.speed, { min: 0, max: 100 }, set('speed'))}
          ${numberField('Body radius', unit.radius, { min: 0, max: 8 }, set('bodyRadius'))}
          ${checkField('Flies', !!unit.flying, set('flying'))}`
        : checkField('Fills its cell', properties.solid !== false, set('solid'))
    }`;

  const turning = (label: string, name: string, min: number) =>
    numberField(label, numberOf(entity, name, 0), { min, max: 3600 }, (speed) =>
      set(name)(speed || undefined),
    );
  const tracked = unit.weapon?.maxTracked ?? DEFAULT_TRACKED;
  const weapon =
    unit.weapon &&
    html`${numberField('Damage', unit.weapon.damage, AMOUNT, set('damage'))}
    ${numberField('Cooldown s', unit.weapon.cooldown, { min: 0.01, max: 3600 }, set('cooldown'))}
    ${shape?.kind === 'sector' ? html`${turning('Turn °/s', 'turnSpeed', 0)} ${turning('Sweep °/s', 'sweep', -3600)}` : nothing}
    ${numberField('Tracks up to', tracked < Infinity ? tracked : undefined, TRACKED, (most) => set('maxTracked')(most ?? 'all'))}
    ${numberField('Shot speed', unit.weapon.projectile?.speed, { min: 0, max: 1000, empty: 'instant' }, (speed) => set('projectileSpeed')(speed ?? 0))}
    ${numberField('Splash radius', unit.weapon.splash?.radius, { ...SIZE, empty: 'none' }, (radius) => set('splashRadius')(radius || undefined))}
    ${selectField('Target', unit.weapon.priority ?? 'nearest', PRIORITIES, set('priority'))}
    ${checkField('Needs line of sight', !!unit.weapon.lineOfSight, set('lineOfSight'))}`;

  return html`<div class="heading">
      ${icon(kind)}<b>${entities.titleOf(entity)}</b>
      ${readonly ? nothing : iconButton('delete', 'Delete', () => selection.delete(), { shortcut: 'Delete' })}
    </div>
    ${group(entities.KIND_NAMES[kind], place)} ${kind === 'spawn' ? group('Sends', spawn()) : nothing}
    ${
      shape &&
      group(
        'Range',
        shapeFields(shape, (next) => change({ shape: next })),
      )
    }
    ${weapon && group('Weapon', weapon)}
    ${walks || entities.isAttacker(entity) ? group('Body', body()) : nothing}
    ${walks && !unit.flying ? group('Terrain', moverFields(document, unit.mover ?? '', set('mover'))) : nothing}`;
}
