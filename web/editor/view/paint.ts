import * as draw from 'gridstrike/draw';
import type { Entity, Level } from 'gridstrike/formats';
import type { Analyst } from '../analysis/analyst.js';
import { drawLayer } from '../analysis/overlays.js';
import { centreOf, contains } from '../document/cells.js';
import { isAttacker, kindOf } from '../document/entities.js';
import type { Battle } from '../play/battle.js';
import type { Lesson } from '../play/lesson.js';
import { sightOf } from '../rules/ground.js';
import { teamOf } from '../rules/units.js';
import { paintCursor, paintHandles, ring, type Guides, type Options } from './guides.js';

/** All that is drawn. */
export interface Picture extends Guides {
  readonly document: { readonly level: Level };
  readonly selection: { readonly entity?: Entity };
  readonly player: { readonly battle?: Battle; readonly playing: boolean };
  readonly analyst: Analyst;
  readonly lesson: Lesson;
}

type Context = CanvasRenderingContext2D;

export function paintGround(
  context: Context,
  { document: { level }, analyst, viewport }: Picture,
  options: Options,
): void {
  draw.drawGrid(context, level, options);
  const layer = analyst.findings?.layer;
  if (layer) drawLayer(context, layer, options);
  if (level.topology) return;
  context.strokeStyle = options.theme.wallEdge;
  context.lineWidth = 1 / viewport.zoom;
  context.strokeRect(0, 0, level.width, level.height);
}

function paintRanges(context: Context, picture: Picture, options: Options): void {
  const { level } = picture.document;
  const { battle } = picture.player;
  const { theme } = options;
  let sight: draw.SightSource | undefined = battle?.grid;
  const paint = (entity: Entity, pose: Pick<Entity, 'x' | 'y' | 'forward'>, look: draw.ShapeOptions) => {
    const isClipped = entity.properties.lineOfSight === true && !level.topology && contains(level, pose);
    const clip = isClipped ? { sight: (sight ??= sightOf(level)) } : {};
    if (entity.shape) draw.drawShape(context, entity.shape, pose, { ...options, ...look, ...clip });
  };
  for (const entity of picture.analyst.settings.ranges ? level.entities : []) {
    if (!entity.shape || kindOf(entity) === 'spawn') continue;
    const actor = battle?.actorOf(entity);
    if (!battle || actor) paint(entity, actor ?? entity, { state: actor?.state });
  }
  // In play a range may be elsewhere or turned, but its handles belong to the one in the level.
  const selected = picture.selection.entity;
  if (selected) paint(selected, selected, { theme: { ...theme, idle: theme.path } });
}

function paintRoutes(context: Context, { findings, preview, settings }: Analyst, options: Options): void {
  context.globalAlpha = preview ? 0.25 : 0.6;
  for (const { points } of settings.routes ? (findings?.routes ?? []) : [])
    draw.drawPath(context, points, options);
  context.globalAlpha = 1;
  for (const { safest } of findings?.routes ?? []) {
    if (safest && settings.safest)
      draw.drawPath(context, safest.points, { ...options, color: options.theme.safe, dashed: true });
  }
  for (const { points } of preview?.routes ?? [])
    draw.drawPath(context, points, { ...options, dashed: true });
}

function paintEntity(context: Context, picture: Picture, entity: Entity, options: Options): void {
  const battle = picture.lesson.shown ? undefined : picture.player.battle;
  const { theme } = options;
  const kind = kindOf(entity);
  // A crowd's thousand starting places would cost more to draw than the crowd.
  if (battle && kind === 'unit' && entity !== picture.selection.entity) return;
  const actor = battle?.actorOf(entity);
  const teamColor = theme.teams[teamOf(entity) % theme.teams.length];
  const state = actor?.state ?? 'idle';
  const color =
    state !== 'idle' && isAttacker(entity)
      ? theme[state]
      : kind === 'spawn' || kind === 'unit' || isAttacker(entity)
        ? teamColor
        : theme.ink;
  const walks = kind === 'hero' || kind === 'unit';
  // What has walked off or fallen leaves a faint marker, which is still the thing to edit.
  if (battle && (actor ? walks : walks || isAttacker(entity))) context.globalAlpha = 0.25;
  draw.drawMarker(context, kind, actor && !walks ? actor : entity, { ...options, color });
  context.globalAlpha = 1;
  if (kind !== 'hero' || !actor) return;
  const danger = battle?.dangerTo(actor);
  if (danger) ring(context, picture.viewport, actor, theme[danger], danger === 'warn');
  draw.drawMarker(context, kind, actor, { ...options, color });
}

function paintLesson(context: Context, { view, search, settings }: Lesson, options: Options): void {
  if (view) draw.drawSearch(context, view, options);
  if (search?.path) draw.drawPath(context, search.path, { ...options, color: options.theme.ink, width: 3 });
  draw.drawMarker(context, 'spawn', centreOf(settings.start), options);
  draw.drawMarker(context, 'goal', centreOf(settings.goal), options);
}

/** Everything over the ground. */
export function paintScene(context: Context, picture: Picture, options: Options): void {
  const { entities } = picture.document.level;
  const { battle } = picture.player;
  if (picture.lesson.shown) {
    paintLesson(context, picture.lesson, options);
    // The search has ends of its own.
    for (const entity of entities.filter(isAttacker)) paintEntity(context, picture, entity, options);
    return paintCursor(context, picture, options);
  }
  paintRanges(context, picture, options);
  paintRoutes(context, picture.analyst, options);
  // Where walkers start and end must not hide them.
  const isUnderfoot = (entity: Entity) => kindOf(entity) === 'goal' || kindOf(entity) === 'unit';
  for (const entity of entities) if (isUnderfoot(entity)) paintEntity(context, picture, entity, options);
  if (battle) {
    draw.drawUnits(context, battle.units, options);
    if (battle.projectiles) draw.drawProjectiles(context, battle.projectiles, options);
    draw.drawPath(context, battle.heroRoute, { ...options, color: options.theme.ink, dashed: true });
  }
  for (const entity of entities) if (!isUnderfoot(entity)) paintEntity(context, picture, entity, options);
  if (battle) draw.drawHealth(context, battle.units, options);
  if (picture.selection.entity) ring(context, picture.viewport, picture.selection.entity, options.theme.path);
  paintHandles(context, picture, options);
  paintCursor(context, picture, options);
}
